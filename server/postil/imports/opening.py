"""Tells what kind of thing is to be imported, and runs the right import for it."""

import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from pathlib import Path

from postil.formats import FormatError, ParsedFile, read
from postil.formats.archives import GZIP_MAGIC, XZ_MAGIC
from postil.formats.decoding import open_text
from postil.formats.zotero.reading import ParsedLibrary, read_library
from postil.imports.account import AccountImporter
from postil.imports.account_archive import is_account_archive
from postil.imports.account_reader import OPENING, AccountExport, read_export
from postil.imports.importer import Importer
from postil.imports.whole_library import LibraryImporter
from postil.records.problems import UnusableError

_HEAD_BYTES = 16_384

Opened = ParsedFile | AccountExport | ParsedLibrary


def open_file(
    path: Path, name: str, encoding: str | None = None, linked_files: Path | None = None
) -> Opened:
    head = _head(path, encoding)
    if OPENING.match(head) or is_account_archive(path):
        return read_export(path, name, encoding)
    return read_library(path, name, head, encoding, linked_files) or read(path, name, encoding)


def _head(path: Path, encoding: str | None) -> str:
    """Whatever is wrong with a file, `read` will name it."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if head.startswith((GZIP_MAGIC, XZ_MAGIC)):
            with lzma.open(path) if head.startswith(XZ_MAGIC) else gzip.open(path) as archive:
                head = archive.read(_HEAD_BYTES)
        return open_text(io.BytesIO(head), encoding).head
    except (OSError, EOFError, lzma.LZMAError, zlib.error, UnusableError):
        return ""


def run_reading(importer: Importer, reading: Opened, place: str = "") -> Iterator[int]:
    """An account's export goes into its owner's library, whatever the target."""
    if reading.encoding:
        importer.report.name_encoding(reading.name, reading.encoding)
    if isinstance(reading, ParsedFile):
        return importer.run(reading.records, place)
    if isinstance(reading, ParsedLibrary):
        if importer.library is None:
            raise FormatError(
                "A Zotero library's lists, notes and PDFs need an account to go into: name it with"
                " --user NAME. `postil user add NAME` makes one."
            )
        return LibraryImporter(importer, importer.library).run(reading, place)
    if importer.history is None:
        raise FormatError("An account's export needs an account to go into: name it with --user.")
    return AccountImporter(importer.batch_import, importer.history).run(reading, place)
