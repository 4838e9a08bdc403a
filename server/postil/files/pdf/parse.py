"""Everything that the server wants from a new file, in one pass."""

from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium

from postil.files.pdf.document import DAMAGED, PdfProblemError, open_document
from postil.files.pdf.read_annotations import Annotation, read_annotations
from postil.files.pdf.text import page_text

# Several times a dense page. It bounds what a small hostile file can put in the database.
PAGE_CHARACTERS = 50_000


@dataclass
class Parsed:
    pages: list[str]
    annotations: list[Annotation]


def parse(path: Path) -> Parsed:
    document = open_document(path)
    texts: list[str | None] = []
    for index in range(len(document)):
        try:
            page = document[index]
        except pdfium.PdfiumError:
            texts.append(None)
            continue
        texts.append(page_text(page.get_textpage())[:PAGE_CHARACTERS])
        page.close()
    if all(text is None for text in texts):
        raise PdfProblemError(DAMAGED)
    return Parsed([text or "" for text in texts], read_annotations(document))
