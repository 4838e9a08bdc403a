"""Opens a PDF, or says why it cannot. PDFium is built without scripts, so none ever runs."""

from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from postil.core.limits import PDF_PAGES

DAMAGED = "This PDF is damaged, and cannot be read. Download it again."
_ENCRYPTED = {
    raw.FPDF_ERR_PASSWORD: "This PDF is encrypted with a password. Save a copy without one.",
    raw.FPDF_ERR_SECURITY: "This PDF is encrypted for one program (DRM), and cannot be read.",
}


class PdfProblemError(Exception):
    """Its message is a sentence for the file's owner."""


def is_pdf(start: bytes) -> bool:
    """Readers allow a kilobyte of anything before the header."""
    return b"%PDF-" in start[:1029]


def open_document(path: Path) -> pdfium.PdfDocument:
    with path.open("rb") as file:
        start = file.read(2048)
    if not is_pdf(start):
        if b"<html" in start.lower() or b"<!doctype html" in start.lower():
            raise PdfProblemError("This is a web page, not a PDF. The site may want a sign-in.")
        raise PdfProblemError("This file is not a PDF.")
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        raise PdfProblemError(_ENCRYPTED.get(error.err_code, DAMAGED)) from error
    if len(document) > PDF_PAGES:
        raise PdfProblemError(
            f"This PDF has {len(document):,} pages, over the limit of {PDF_PAGES:,} pages."
        )
    return document
