"""Opens a whole Zotero library: a data folder, or an RDF export, bare or with its files."""

import os
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, cast
from urllib.parse import unquote

from postil.formats.archives import check_expansion, open_expanded, peek
from postil.formats.decoding import Encoding, open_text
from postil.formats.workbooks import ZIP_MAGIC
from postil.formats.zotero.folder import DATABASE, is_data_folder, read_folder
from postil.formats.zotero.library import ZoteroLibrary
from postil.formats.zotero.rdf import NOT_IN_EXPORT, is_rdf_export, read_rdf
from postil.records.problems import MAX_EXPANDED_BYTES, MEGABYTE, FormatError, Item, UnusableError
from postil.records.record import ListRecord, Opener, Skipped

# What reading a damaged member of a zip may raise. One that has a password is a RuntimeError.
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, LZMAError)


class ParsedLibrary:
    def __init__(
        self,
        format_name: str,
        name: str,
        libraries: list[ZoteroLibrary],
        encoding: Encoding | None = None,
    ) -> None:
        self.format = format_name
        self.name = name
        self.encoding = encoding
        self._libraries = [(library, library.lists()) for library in libraries]
        self.lists: list[ListRecord | Skipped] = [
            one for _, lists in self._libraries for one in lists.values()
        ]
        self._size = sum(not item.parent_key for one in libraries for item in one.items)
        self._read = 0

    def records(self, *, lone_notes: bool = False) -> Iterator[Item]:
        for library, lists in self._libraries:
            for record in library.records(lists, lone_notes=lone_notes):
                self._read += 1
                yield record

    def progress(self) -> float:
        return min(self._read / self._size, 1.0) if self._size else 1.0


def is_library_folder(path: Path) -> bool:
    return is_data_folder(path) or _export_in(path) is not None


def read_library(
    path: Path, name: str, head: str, encoding: str | None, linked_files: Path | None = None
) -> ParsedLibrary | None:
    """None for anything else. `head` is the start of the file, if it is text."""
    try:
        folder = path.parent if path.name == DATABASE else path
        if is_data_folder(folder):
            return ParsedLibrary("Zotero data folder", name, read_folder(folder, linked_files))
        if export := path if is_rdf_export(head) else _export_in(path):
            with ExitStack() as cleanup:
                file = open_expanded(export, cleanup)
                return _read_export(file, name, encoding, partial(_file_beside, export))
        return _read_zip(path, name, encoding) if _is_zip(path) else None
    except UnusableError as error:
        raise FormatError(f"Cannot import {name}: {error}.") from None


def _export_in(folder: Path) -> Path | None:
    exports = list(folder.glob("[!.]*.[rR][dD][fF]")) if os.path.isdir(folder) else []  # noqa: PTH112
    return exports[0] if len(exports) == 1 else None


def _read_export(
    file: IO[bytes], name: str, encoding: str | None, find_file: Callable[[str], Opener | str]
) -> ParsedLibrary:
    text, head, used = open_text(file, encoding)
    with text:
        if not is_rdf_export(head):
            raise UnusableError("its RDF is not Zotero's, so export the library as Zotero RDF")
        return ParsedLibrary("Zotero RDF", name, [read_rdf(text, find_file)], used)


def _file_beside(export: Path, written: str) -> Opener | str:
    """An export may be anyone's, so it leads to no file outside its own folder."""
    folder = os.path.realpath(export.parent)
    for spelling in (written, unquote(written).replace("\0", "")):
        for form in ("NFC", "NFD"):
            path = Path(os.path.realpath(Path(folder, unicodedata.normalize(form, spelling))))
            if path.is_relative_to(folder) and os.path.isfile(path):  # noqa: PTH113
                return cast(Opener, partial(path.open, "rb"))
    return NOT_IN_EXPORT


def _is_zip(path: Path) -> bool:
    """Whatever keeps a file from being opened, the other readers will name it."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return peek(file, len(ZIP_MAGIC)) == ZIP_MAGIC
    except OSError:
        return False


def _read_zip(path: Path, name: str, encoding: str | None) -> ParsedLibrary | None:
    try:
        # It stays open for as long as any of its files may be asked for.
        archive = zipfile.ZipFile(path)
    except (*READ_ERRORS, ValueError):
        raise UnusableError("the zip archive or workbook is damaged or cut short") from None
    members = {
        place: member
        for member in archive.infolist()
        if not (place := PurePosixPath(member.filename.replace("\\", "/"))).name.startswith("._")
        and not member.filename.endswith(("/", "\\"))
    }
    exports = [place for place in members if place.suffix.lower() == ".rdf"]
    if any(place.name == DATABASE for place in members):
        raise UnusableError(
            "it holds Zotero's data folder, which only the command `postil import` reads, unzipped."
            " Here, use an export in the format Zotero RDF"
        )
    if not exports:
        return None
    nearest = min(len(place.parts) for place in exports)
    export, *others = (place for place in exports if len(place.parts) == nearest)
    if others:
        raise UnusableError("it holds several RDF files, so zip each export by itself")
    if any(member.flag_bits & 1 for member in members.values()):
        raise UnusableError("the zip archive has a password, so make one without")
    # zipfile never yields more than the size that a member declares.
    size, expanded = path.stat().st_size, sum(member.file_size for member in members.values())
    check_expansion(size, expanded, max(MAX_EXPANDED_BYTES, 2 * size))
    check_expansion(size, members[export].file_size, 256 * MEGABYTE)
    by_folder: dict[PurePosixPath, dict[str, zipfile.ZipInfo]] = defaultdict(dict)
    for place, member in members.items():
        by_folder[place.parent][unicodedata.normalize("NFC", place.name)] = member

    def find_file(written: str) -> Opener | str:
        place = export.parent / unicodedata.normalize("NFC", written)
        beside = by_folder.get(place.parent, {})
        member = beside.get(place.name) or beside.get(unquote(place.name))
        # Zip programs garble accents. Each attachment has a numbered folder, which still tells.
        alike = [one for name, one in beside.items() if name.endswith(place.suffix)]
        if member is None and len(alike) == 1 and place.parent.name.isdecimal():
            member = alike[0]
        return partial(archive.open, member) if member else NOT_IN_EXPORT

    try:
        with archive.open(members[export]) as file:
            return _read_export(file, name, encoding, find_file)
    except READ_ERRORS:
        raise UnusableError("the zip archive is damaged or cut short") from None
