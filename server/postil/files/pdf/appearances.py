"""The drawing of each kind of annotation. Many readers show none that comes without its own."""

from collections.abc import Iterable
from typing import Any

from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
)

from postil.files.pdf.colours import Rgb
from postil.files.pdf.letters import Box

FRAME_WIDTH = 1.5


def pdf_value(value: Any) -> Any:
    """A plain string stands for a name, so that a person's text must be wrapped first."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{key}"): pdf_value(it) for key, it in value.items()})
    if isinstance(value, list | tuple):
        return ArrayObject(map(pdf_value, value))
    if isinstance(value, str):
        return NameObject(f"/{value}")
    return NumberObject(value) if isinstance(value, int) else FloatObject(round(value, 3))


def appearance(kind: str, boxes: list[Box], rect: Box, colour: Rgb) -> DecodedStreamObject:
    # Multiplied, so that the text under a highlight stays black.
    blend = {"ExtGState": {"Blend": {"BM": "Multiply" if kind == "Highlight" else "Normal"}}}
    drawn = "\n".join(_drawing(kind, box) for box in boxes)
    stream = DecodedStreamObject()
    stream.set_data(f"/Blend gs {_numbers(colour)} rg {_numbers(colour)} RG\n{drawn}".encode())
    stream.update(
        pdf_value({"Type": "XObject", "Subtype": "Form", "BBox": rect, "Resources": blend})
    )
    return stream


def _drawing(kind: str, box: Box) -> str:
    left, bottom, right, top = box
    outline = f"{_numbers([left, bottom, right - left, top - bottom])} re"
    if kind == "Highlight":
        return f"{outline} f"
    if kind == "Square":
        return f"{FRAME_WIDTH} w {outline} S"
    if kind == "Text":
        rows = (bottom + (top - bottom) * share for share in (0.3, 0.5, 0.7))
        return f"0.3 G 0.6 w {outline} B " + " ".join(_line(left + 3, right - 3, y) for y in rows)
    return "1 w " + _line(left, right, (bottom + top) / 2 if kind == "StrikeOut" else bottom + 1)


def _line(left: float, right: float, y: float) -> str:
    return f"{_numbers([left, y])} m {_numbers([right, y])} l S"


def _numbers(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:.3f}" for number in numbers)
