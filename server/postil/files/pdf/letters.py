"""A page's characters with their boxes: from a rectangle to its words, and back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# Left, bottom, right and top, in the PDF's own coordinates.
Box = tuple[float, float, float, float]


class Letter(NamedTuple):
    text: str
    box: Box | None  # None for white space, which PDFium often makes up


def letters_of(page: pdfium.PdfPage, *, with_boxes: bool = True) -> list[Letter]:
    """In reading order. A box is as high as its line, whatever the letter's shape."""
    text_page = page.get_textpage()
    letters = []
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(text_page, index)
        text = chr(code) if code <= 0x10FFFF else ""
        box = text_page.get_charbox(index, loose=True) if with_boxes and text.strip() else None
        letters.append(Letter(text, box))
    text_page.close()
    return letters


def text_of(letters: Iterable[Letter]) -> str:
    """A letter beyond 16 bits, as in formulas, comes as two halves."""
    halves = "".join(letter.text for letter in letters)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def around(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def has_middle_in(box: Box, outer: Box) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return outer[0] <= x <= outer[2] and outer[1] <= y <= outer[3]


def line_boxes(letters: Sequence[Letter]) -> list[Box]:
    """One box for each line that the letters are on."""
    lines: list[Box] = []
    for box in filter(None, (letter.box for letter in letters)):
        if lines and _continues(lines[-1], box):
            lines[-1] = around([lines[-1], box])
        else:
            lines.append(box)
    return lines


def _continues(line: Box, box: Box) -> bool:
    height = min(line[3] - line[1], box[3] - box[1])
    shared = min(line[3], box[3]) - max(line[1], box[1])
    return shared > height / 2 and line[0] - height <= box[0] <= line[2] + 3 * height
