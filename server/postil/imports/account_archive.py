"""Finds an account's export and its PDFs in a zip file, or in the folder that this unpacks to."""

import lzma
import tempfile
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, is_zipfile

from postil.exports.account_lines import LINES_NAME, PDF_FOLDER
from postil.files.store import CHUNK_BYTES
from postil.formats.archives import check_expansion, open_expanded
from postil.records import problems
from postil.records.problems import UnusableError

_MOST_BYTES = 2**40  # The quota bounds the PDFs, so only the ratio matters here.
# RuntimeError is for a password, and for a kind of compression that Python lacks.
_FAULTS = (BadZipFile, EOFError, RuntimeError, zlib.error, lzma.LZMAError)


def is_account_archive(path: Path) -> bool:
    try:
        if path.is_dir():
            return (path / LINES_NAME).is_file()
        if not path.is_file() or not is_zipfile(path):
            return False
        with ZipFile(path) as archive:
            return _lines_in(archive) is not None
    except (*_FAULTS, OSError, ValueError):
        return False


def _lines_in(archive: ZipFile) -> PurePosixPath | None:
    """Whoever has zipped it again may have put a folder around it."""
    names = map(PurePosixPath, archive.namelist())
    return next((name for name in names if name.name == LINES_NAME), None)


class ExportFolder:
    def __init__(self, path: Path) -> None:
        self._lines = path / LINES_NAME if path.is_dir() else path

    def open_lines(self, cleanup: ExitStack) -> IO[bytes]:
        return open_expanded(self._lines, cleanup)

    def pdf(self, name: str) -> Iterator[bytes]:
        try:
            with (self._lines.parent / PDF_FOLDER / name).open("rb") as file:
                yield from iter(partial(file.read, CHUNK_BYTES), b"")
        except OSError:
            raise _absent(name) from None


class ExportArchive:
    def __init__(self, path: Path) -> None:
        self._archive = ZipFile(path)  # It closes with its last user, which outlasts the lines.
        self._lines = _lines_in(self._archive) or PurePosixPath()
        self._members = {_composed(one.filename): one for one in self._archive.infolist()}
        self._size = path.stat().st_size

    def open_lines(self, cleanup: ExitStack) -> IO[bytes]:
        total = sum(one.file_size for one in self._members.values())
        check_expansion(self._size, total, _MOST_BYTES)
        expanded = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        for chunk in self._chunks(self._lines):
            check_expansion(self._size, expanded.tell() + len(chunk), problems.MAX_EXPANDED_BYTES)
            expanded.write(chunk)
        expanded.seek(0)
        return expanded

    def pdf(self, name: str) -> Iterator[bytes]:
        return self._chunks(self._lines.parent / PDF_FOLDER / name)

    def _chunks(self, path: PurePosixPath) -> Iterator[bytes]:
        member = self._members.get(_composed(str(path)))
        if member is None:
            raise _absent(path.name)
        with _explained(), self._archive.open(member) as file:
            yield from iter(partial(file.read, CHUNK_BYTES), b"")


def open_export(path: Path) -> ExportArchive | ExportFolder:
    is_zip = path.is_file() and is_account_archive(path)
    return ExportArchive(path) if is_zip else ExportFolder(path)


def _composed(name: str) -> str:
    """macOS keeps an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def _absent(name: str) -> UnusableError:
    return UnusableError(f"{PDF_FOLDER}/{name} did not come with it, so upload that by itself")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _FAULTS:
        raise UnusableError("the archive is damaged, or needs a password") from None
