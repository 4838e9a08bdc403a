"""Reads the highlights and comments that other readers have left in a PDF."""

import ctypes
import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from postil.core.ids import derived_id
from postil.files.pdf.colours import nearest_colour
from postil.files.pdf.letters import Box, Letter, around, has_middle_in, letters_of, text_of
from postil.files.pdf.text import tidy

MOST_ANNOTATIONS = 5000
MOST_CHARACTERS = 2_000_000
# Begins the name of an annotation that Postil wrote. The note's id follows.
OWN_NAME = "postil:"
ON_TEXT = ("Highlight", "Underline", "Squiggly", "StrikeOut")
_FRAMES = ("Square", "Circle")
_COMMENTS = ("Text", "FreeText", "Caret")
_DRAWINGS = ("Ink", "Line", "Polygon", "PolyLine", "Stamp")  # notes only if they have a comment
_CONTEXT_LETTERS = 32
_DATE = re.compile(r"(?:D:)?(\d{14})(?:([+-])(\d\d)'?(\d\d)?)?")


@dataclass
class Annotation:
    page: int  # from 1
    # Its places in the page's list of annotations. Those grouped with it follow its own.
    indexes: list[int]
    kind: str
    boxes: list[Box]
    comment: str
    colour: str
    created_at: datetime | None
    note_id: str | None  # if Postil wrote it
    quote: dict[str, str] | None = None
    is_area: bool = False
    # The same in every copy of the file, whatever else has been added to that.
    key: str = ""
    parent_key: str | None = None


@dataclass
class _Page:
    annotations: dict[int, Annotation] = field(default_factory=dict)
    # From an annotation's index to that of the one which it answers, or is grouped with.
    answers: dict[int, int] = field(default_factory=dict)
    groups: dict[int, int] = field(default_factory=dict)


def read_annotations(document: pdfium.PdfDocument) -> list[Annotation]:
    """A reply comes after what it answers. It takes their appearances out of the open document."""
    found: list[Annotation] = []
    for index in range(len(document)):
        try:
            page = document[index]
        except pdfium.PdfiumError:
            continue
        found += _read_page(page, index + 1, MOST_ANNOTATIONS - len(found))
        page.close()
    sizes = accumulate(len(one.comment) + len((one.quote or {}).get("exact", "")) for one in found)
    return found[: sum(size <= MOST_CHARACTERS for size in sizes)]


def _read_page(page: pdfium.PdfPage, number: int, most: int) -> list[Annotation]:
    listed = _list(page, number, most)
    if not listed.annotations:
        return []
    letters = letters_of(page)
    for annotation in listed.annotations.values():
        if annotation.kind in ON_TEXT:
            annotation.quote = _quote(letters, annotation.boxes)
        annotation.is_area = not annotation.quote and annotation.kind not in _COMMENTS
        # Some readers copy the highlighted words into the comment.
        if annotation.quote and _bare(annotation.comment) == _bare(annotation.quote["exact"]) != "":
            annotation.comment = ""
    _join_groups(listed)
    page_key = derived_id(str(number), _bare(text_of(letters)))
    for index, annotation in listed.annotations.items():
        place = [round(edge) for edge in around(annotation.boxes)]
        # Replies share their place, and a scan's pages share their lack of text.
        said = annotation.comment if index in listed.answers or not letters else ""
        annotation.key = derived_id(page_key, annotation.kind, str(place), said)
    return _in_threads(listed)


def _list(page: pdfium.PdfPage, number: int, most: int) -> _Page:
    listed = _Page()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if len(listed.annotations) >= most:
            break
        with _closing(raw.FPDFPage_GetAnnot(page, index)) as handle:
            if not handle or not (annotation := _read(handle, number, index)):
                continue
            listed.annotations[index] = annotation
            with _closing(raw.FPDFAnnot_GetLinkedAnnot(handle, b"IRT")) as other:
                if other:
                    links = listed.groups if _string(handle, "RT") == "Group" else listed.answers
                    links[index] = raw.FPDFPage_GetAnnotIndex(page, other)
    return listed


def _read(handle: Any, page: int, index: int) -> Annotation | None:
    kind = _string(handle, "Subtype")
    if kind not in (*ON_TEXT, *_FRAMES, *_COMMENTS, *_DRAWINGS):
        return None
    # A state, such as "Accepted", is kept as a reply that no reader shows as one.
    is_hidden = raw.FPDFAnnot_GetFlags(handle) & raw.FPDF_ANNOT_FLAG_HIDDEN
    if is_hidden or raw.FPDFAnnot_HasKey(handle, b"StateModel"):
        return None
    comment = _string(handle, "Contents") or _without_markup(_string(handle, "RC"))
    comment = tidy(re.sub(r"\r\n?", "\n", comment)).strip()
    if not comment and kind not in (*ON_TEXT, *_FRAMES):
        return None
    name = _string(handle, "NM")
    return Annotation(
        page=page,
        indexes=[index],
        kind=kind,
        boxes=_boxes(handle),
        comment=comment,
        colour=_colour(handle),
        created_at=_moment(_string(handle, "CreationDate") or _string(handle, "M")),
        note_id=name.removeprefix(OWN_NAME)[:64] if name.startswith(OWN_NAME) else None,
    )


def _join_groups(listed: _Page) -> None:
    """Acrobat writes "replace this text" as a strike-out that is grouped with a caret."""
    for index, first_index in listed.groups.items():
        first = listed.annotations.get(first_index)
        if first is None or first_index in listed.groups:
            continue
        member = listed.annotations.pop(index)
        first.indexes.append(index)
        first.comment = "\n\n".join(dict.fromkeys(filter(None, [first.comment, member.comment])))
        if member.quote and not first.quote:
            first.kind, first.boxes, first.quote = member.kind, member.boxes, member.quote
            first.is_area = False


def _in_threads(listed: _Page) -> list[Annotation]:
    """Threads are one level deep. Two annotations in one place get a key each."""
    annotations, keys = listed.annotations, set()
    for annotation in annotations.values():
        while annotation.key in keys:
            annotation.key = derived_id(annotation.key)
        keys.add(annotation.key)
    for index, annotation in annotations.items():
        first, met = index, set()
        while first not in met and listed.answers.get(first) in annotations:
            met.add(first)
            first = listed.answers[first]
        if met and first not in met:
            annotation.parent_key = annotations[first].key
    return sorted(annotations.values(), key=lambda one: one.parent_key is not None)


def _quote(letters: list[Letter], boxes: list[Box]) -> dict[str, str] | None:
    outer = around(boxes)
    marked = [
        index
        for index, (_, box) in enumerate(letters)
        if box and has_middle_in(box, outer) and any(has_middle_in(box, one) for one in boxes)
    ]
    if not marked:
        return None
    words = [letters[marked[0]]]
    for before, index in pairwise(marked):
        between = letters[before + 1 : index]
        words += [Letter(" ", None)] if any(letter.box for letter in between) else between
        words.append(letters[index])
    exact = _running_text(words).strip()
    prefix = _running_text(letters[max(marked[0] - _CONTEXT_LETTERS, 0) : marked[0]])
    suffix = _running_text(letters[marked[-1] + 1 :][:_CONTEXT_LETTERS])
    return {"exact": exact, "prefix": prefix, "suffix": suffix} if exact else None


def _running_text(letters: list[Letter]) -> str:
    """A hyphen that ends a line goes, unless a capital or a digit shows that it joins two words."""
    text = re.sub(r"(?<=[^\W\d])-\n(?=[a-zß-ÿ])", "", tidy(text_of(letters)))
    return re.sub(r"\s+", " ", text.replace("-\n", "-"))


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text))


@contextmanager
def _closing(handle: Any) -> Iterator[Any]:
    try:
        yield handle
    finally:
        raw.FPDFPage_CloseAnnot(handle)


def _string(handle: Any, key: str) -> str:
    size = raw.FPDFAnnot_GetStringValue(handle, key.encode(), None, 0)
    buffer = ctypes.create_string_buffer(size)
    pointer = ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR))
    raw.FPDFAnnot_GetStringValue(handle, key.encode(), pointer, size)
    return buffer.raw[:-2].decode("utf-16-le", "ignore")


def _without_markup(rich_text: str) -> str:
    lines = re.sub(r"</p>|<br\s*/?>", "\n", rich_text)
    return html.unescape(re.sub(r"<[^<>]*>", "", lines))


def _boxes(handle: Any) -> list[Box]:
    """Readers disagree on the order of a quadrilateral's corners."""
    boxes, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(handle)):
        if raw.FPDFAnnot_GetAttachmentPoints(handle, index, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    if boxes:
        return boxes
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(handle, rect)
    (left, right), (bottom, top) = sorted([rect.left, rect.right]), sorted([rect.bottom, rect.top])
    return [(left, bottom, right, top)]


def _colour(handle: Any) -> str:
    # PDFium gives no colour for an annotation that has an appearance.
    raw.FPDFAnnot_SetAP(handle, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFAnnot_GetColor(handle, raw.FPDFANNOT_COLORTYPE_Color, red, green, blue, alpha)
    return nearest_colour((red.value / 255, green.value / 255, blue.value / 255))


def _moment(text: str) -> datetime | None:
    if not (found := _DATE.match(text)):
        return None
    offset = timedelta(hours=int(found[3] or 0), minutes=int(found[4] or 0))
    try:
        local = datetime.strptime(found[1], "%Y%m%d%H%M%S").replace(tzinfo=UTC)
        return local + offset if found[2] == "-" else local - offset
    except (ValueError, OverflowError):
        return None
