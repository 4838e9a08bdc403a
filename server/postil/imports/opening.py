"""Tells an account's export from a file of papers, and runs the right import for it."""

import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from pathlib import Path

from postil.formats import FormatError, ParsedFile, read
from postil.formats.archives import GZIP_MAGIC, XZ_MAGIC
from postil.formats.decoding import open_text
from postil.imports.account import AccountImporter
from postil.imports.account_archive import is_account_archive
from postil.imports.account_reader import OPENING, AccountExport, read_export
from postil.imports.importer import Importer
from postil.records.problems import UnusableError

_HEAD_BYTES = 16_384


def open_file(path: Path, name: str, encoding: str | None = None) -> ParsedFile | AccountExport:
    return (read_export if _is_account_export(path, encoding) else read)(path, name, encoding)


def _is_account_export(path: Path, encoding: str | None) -> bool:
    """Whatever is wrong with a file, `read` will name it."""
    try:
        if is_account_archive(path):
            return True
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if head.startswith((GZIP_MAGIC, XZ_MAGIC)):
            with lzma.open(path) if head.startswith(XZ_MAGIC) else gzip.open(path) as archive:
                head = archive.read(_HEAD_BYTES)
        return OPENING.match(open_text(io.BytesIO(head), encoding).head) is not None
    except (OSError, EOFError, lzma.LZMAError, zlib.error, UnusableError):
        return False


def run_reading(
    importer: Importer, reading: ParsedFile | AccountExport, place: str = ""
) -> Iterator[int]:
    """An account's export goes into its owner's library, whatever the target."""
    if reading.encoding:
        importer.report.name_encoding(reading.name, reading.encoding)
    if isinstance(reading, ParsedFile):
        return importer.run(reading.records, place)
    if importer.history is None:
        raise FormatError("An account's export needs an account to go into: name it with --user.")
    return AccountImporter(importer.batch_import, importer.history).run(reading, place)
