"""Turns bytes into text, whichever way they were saved."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, TextIO

from postil.formats.archives import peek
from postil.records.problems import MAX_RECORD_CHARACTERS, UnusableError, too_long

HEAD_LENGTH = 64 * 1024

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
BINARY_KINDS = {
    b"%PDF-": "a PDF; import the paper's DOI, arXiv id or BibTeX instead",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as xlsx or CSV",
    b"SQLite format 3": "a database; export the library as BibTeX, RIS, CSL-JSON or CSV",
    b"{\\rtf": "rich text; save it as plain text",
    b"BZh9": "a bzip2 archive; expand it, or compress it with gzip or xz",
}
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
STRAY_BYTE = re.compile("[\udc80-\udcff]")
# Western text has an accent here and there. Whole words of high bytes are another script's.
OTHER_SCRIPT = re.compile(rb"[\xa1-\xff]{6}")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Hand-kept files mix encodings, and the first accent may lie far beyond the head.
codecs.register_error("postil-windows-1252", _as_windows_1252)


def open_text(file: IO[bytes]) -> tuple[TextIO, str]:
    """The file as text with Unix line ends, and its opening characters."""
    raw = peek(file, HEAD_LENGTH)
    for magic, kind in BINARY_KINDS.items():
        if raw.startswith(magic):
            raise UnusableError(f"it is {kind}")
    encoding = _encoding_of(raw)
    errors = "postil-windows-1252" if encoding.startswith("utf-8") else "replace"
    text = io.TextIOWrapper(file, encoding, errors)
    head = text.read(HEAD_LENGTH)
    text.seek(0)
    if len(CONTROL_CHARACTER.findall(head)) > len(head) / 100:
        raise UnusableError("it is a binary file, not a bibliography, a table or text")
    if not head.strip() and len(head) < HEAD_LENGTH:
        raise UnusableError("it is empty")
    if encoding == "cp1252" and OTHER_SCRIPT.search(raw):
        raise UnusableError("its encoding is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return text, head


def _encoding_of(head: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(head)
    stray = len(STRAY_BYTE.findall(text))
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    return "cp1252" if stray > sound else "utf-8"


def bounded_lines(text: TextIO, longest: int = MAX_RECORD_CHARACTERS) -> Iterator[str]:
    """The lines with their ends. A file that is one endless line is never held in memory."""
    number = 0
    while line := text.readline(longest + 1):
        number += 1
        if len(line) > longest:
            raise UnusableError(f"line {number}: {too_long(longest)}")
        # Files joined with `cat` keep their byte-order marks, and DOS ends a file with Ctrl-Z.
        yield line.lstrip("\ufeff\x1a")
