"""Writes a copy of a PDF that has notes in it as standard annotations."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, IndirectObject, NameObject, TextStringObject

from postil.files.pdf.appearances import FRAME_WIDTH, appearance, pdf_value
from postil.files.pdf.colours import COLOURS
from postil.files.pdf.document import open_document
from postil.files.pdf.find_quote import QuoteFinder
from postil.files.pdf.letters import Box, around
from postil.files.pdf.read_annotations import OWN_NAME, read_annotations

_ICON = 16  # points
_PRINTED = 4


@dataclass
class NoteToWrite:
    id: str
    parent_id: str | None
    author: str
    body: str
    kind: str
    colour: str
    quote: dict[str, str] | None
    # Only if it was made in this very file.
    page: int | None
    rects: list[dict[str, Any]]
    created_at: str
    updated_at: str


def write_annotations(
    path: Path, target: str, notes: list[dict[str, Any]], note_ids: dict[str, str]
) -> None:
    """`notes` has each reply after its thread's first note. `note_ids` names, by its key, the note
    that each of the file's own annotations has become. Those are brought up to date."""
    document = open_document(path)
    # PDFium has accepted the file, and writes it out mended and decrypted, as pypdf needs it.
    document.save(target, flags=raw.FPDF_REMOVE_SECURITY)
    reader = PdfReader(target)
    reader.trailer.pop("/ID", None)  # PDFium's is random, and ranges need the same bytes each time.
    copy = _Copy(document, PdfWriter(clone_from=reader))
    to_write = [NoteToWrite(**note) for note in notes]
    copy.take_stock({note.id: note for note in to_write}, note_ids)
    for note in to_write:
        copy.add(note)
    copy.writer.write(target)


class _Copy:
    def __init__(self, document: pdfium.PdfDocument, writer: PdfWriter) -> None:
        self._document = document
        self.writer = writer
        # For each note that is in the copy: its page, its annotation and that one's box.
        self._written: dict[str, tuple[int, Any, Box]] = {}
        self._in_margin: dict[int, int] = defaultdict(int)

    @cached_property
    def _finder(self) -> QuoteFinder:
        return QuoteFinder(self._document)

    def take_stock(self, notes: dict[str, NoteToWrite], note_ids: dict[str, str]) -> None:
        """An annotation stays as its reader wrote it, unless its note has changed or gone."""
        outdated = defaultdict(set)
        for found in read_annotations(self._document):
            if found.key not in note_ids:
                continue
            note = notes.get(note_ids[found.key])
            is_current = (
                note is not None
                and note.body.strip() == found.comment
                and (note.colour == found.colour or not (found.quote or found.is_area))
                and (note.parent_id is None or note.parent_id in self._written)
            )
            if note and is_current:
                reference = self._annotations(found.page)[found.indexes[0]]
                self._written[note.id] = (found.page, reference, around(found.boxes))
            else:
                outdated[found.page].update(found.indexes)
        for page, indexes in outdated.items():
            self._remove(page, indexes)

    def _annotations(self, page: int) -> ArrayObject:
        return self.writer.pages[page - 1].annotations or ArrayObject()

    def _remove(self, page: int, indexes: set[int]) -> None:
        listed = self._annotations(page)
        gone = [listed[index].get_object() for index in indexes]
        gone += [one["/Popup"] for one in gone if "/Popup" in one]
        kept = [one for one in listed if not any(one.get_object() is other for other in gone)]
        self.writer.pages[page - 1][NameObject("/Annots")] = ArrayObject(kept)
        for annotation in gone:
            annotation.clear()  # or a deleted comment would still be among the file's bytes

    def add(self, note: NoteToWrite) -> None:
        if note.id in self._written:
            return
        if note.parent_id in self._written:
            page, first, box = self._written[note.parent_id]
            self._write(note, page, "Text", [box], note.body, answers=first)
            return
        places = [(one["page"], one["box"]) for one in note.rects]
        if not places and note.quote and note.kind != "Square":
            places = self._finder.find(note.quote)
        by_page = defaultdict(list)
        for page, box in places:
            if page <= len(self.writer.pages):
                by_page[page].append(box)
        for page, boxes in by_page.items():
            comment = "" if note.id in self._written else note.body
            self._write(note, page, note.kind, boxes, comment)
        if not by_page:
            self._add_in_margin(note)

    def _add_in_margin(self, note: NoteToWrite) -> None:
        page = min(note.page or 1, len(self.writer.pages))
        absent = f"Not found in this version: “{note.quote['exact']}”" if note.quote else ""
        crop = self.writer.pages[page - 1].cropbox
        row = self._in_margin[page] % max(int(crop.height // (_ICON + 4)) - 1, 1)
        self._in_margin[page] += 1
        left, top = float(crop.left) + 6, float(crop.top) - 6 - row * (_ICON + 4)
        comment = f"{absent}\n\n{note.body}".strip()
        self._write(note, page, "Text", [(left, top - _ICON, left + _ICON, top)], comment)

    def _write(
        self,
        note: NoteToWrite,
        page: int,
        kind: str,
        boxes: list[Box],
        comment: str,
        answers: IndirectObject | None = None,
    ) -> None:
        left, bottom, right, top = box = around(boxes)
        if kind == "Text":
            right, bottom = left + _ICON, top - _ICON
            boxes = [(left, bottom, right, top)]
        margin = FRAME_WIDTH / 2 if kind == "Square" else 0
        rect = (left - margin, bottom - margin, right + margin, top + margin)
        colour = COLOURS[note.colour]
        # A reader lists a reply under its thread, and draws nothing for it.
        drawing = appearance(kind, [] if answers else boxes, rect, colour)
        texts = {"Contents": comment, "T": note.author, "NM": OWN_NAME + note.id}
        texts |= {"CreationDate": note.created_at, "M": note.updated_at}
        entries: dict[str, Any] = {name: TextStringObject(text) for name, text in texts.items()}
        entries |= {"Type": "Annot", "Subtype": kind, "Rect": rect, "C": colour, "F": _PRINTED}
        entries["AP"] = {"N": self.writer._add_object(drawing)}
        if answers:
            entries |= {"IRT": answers, "RT": "R"}
        elif kind == "Square":
            entries["BS"] = {"W": FRAME_WIDTH}
        elif kind != "Text":
            entries["QuadPoints"] = [x for a, b, c, d in boxes for x in (a, d, c, d, a, b, c, b)]
        added = self.writer.add_annotation(page - 1, pdf_value(entries))
        self._written.setdefault(note.id, (page, added.indirect_reference, box))
