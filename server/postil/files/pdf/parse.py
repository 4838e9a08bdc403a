"""Everything that the server wants from a new file, in one pass."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium

from postil.files.pdf.document import DAMAGED, PdfProblemError, open_document
from postil.files.pdf.first_page import FirstPage, read_first_page
from postil.files.pdf.hyphens import Spelling
from postil.files.pdf.lines import Line, PageText
from postil.files.pdf.margins import without_margins
from postil.files.pdf.read_annotations import Annotation, read_annotations
from postil.files.pdf.references import Reference, find_references


@dataclass
class Parsed:
    pages: list[str]
    first_page: FirstPage
    references: list[Reference]
    annotations: list[Annotation]


def parse(path: Path) -> Parsed:
    document = open_document(path)
    read = [_lines_of(document, index) for index in range(len(document))]
    if all(lines is None for lines in read):
        raise PdfProblemError(DAMAGED)
    pages = without_margins([lines or [] for lines in read])
    lines = [line for page in pages for line in page]
    spelling = Spelling(line.text for line in lines)
    first_page = FirstPage()
    if read[0]:
        printed = PageText(document[0], 1)
        first_page = read_first_page(read[0], printed, spelling, _stated_title(document))
    texts = [spelling.join(line.text for line in page) for page in pages]
    return Parsed(texts, first_page, find_references(lines, spelling), read_annotations(document))


def _lines_of(document: pdfium.PdfDocument, index: int) -> list[Line] | None:
    try:
        with closing(document[index]) as page:
            return PageText(page, index + 1).lines()
    except pdfium.PdfiumError:
        return None


def _stated_title(document: pdfium.PdfDocument) -> str:
    try:
        return str(document.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""
