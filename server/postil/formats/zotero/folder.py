"""Reads Zotero's data folder. Its databases are copied first, so nothing in it is ever written,
and the lock of a running Zotero does not matter."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from postil.formats.zotero.library import ZoteroCollection, ZoteroItem, ZoteroLibrary
from postil.records.problems import UnusableError
from postil.records.record import Opener
from postil.records.values import text_of

DATABASE = "zotero.sqlite"
_BETTER_BIBTEX = "better-bibtex.sqlite"
# Recent work may be only in the write-ahead log, and unfinished work is undone from the journal.
_SUFFIXES = ("", "-wal", "-journal")
_COPY_ATTEMPTS = 5
_LINK_MODES = dict(
    enumerate(("imported_file", "imported_url", "linked_file", "linked_url", "embedded_image"))
)
_ANNOTATION_TYPES = dict(enumerate(("highlight", "note", "image", "ink", "underline", "text"), 1))
# The date as Zotero understood it, and then as it was typed.
_STORED_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d) (.*)", re.DOTALL)
_DATES = ("date", "dateDecided", "issueDate", "dateEnacted")

# From an attachment's key and its stored path.
_FileFinder = Callable[[str, str], Opener | str]


def is_data_folder(path: Path) -> bool:
    return os.path.lexists(path / DATABASE)


def read_folder(folder: Path, linked_files: Path | None = None) -> list[ZoteroLibrary]:
    """The personal library and each group's. `linked_files` is Zotero's base folder for those."""
    try:
        with _copy_of(folder / DATABASE) as connection:
            reader = _Reader(connection)
            libraries = reader.read(partial(_file, folder, linked_files))
    except sqlite3.OperationalError as error:
        raise UnusableError(f"its {DATABASE} is not Zotero's, or too old ({error})") from None
    except sqlite3.DatabaseError:
        raise UnusableError(f"its {DATABASE} is damaged, or is no database") from None
    if (folder / _BETTER_BIBTEX).is_file():
        try:
            with _copy_of(folder / _BETTER_BIBTEX) as connection:
                reader.add_citation_keys(connection)
        except sqlite3.DatabaseError:
            raise UnusableError(
                f"its {_BETTER_BIBTEX}, which has the citation keys, is damaged"
            ) from None
    return libraries


@contextmanager
def _copy_of(database: Path) -> Iterator[sqlite3.Connection]:
    if not database.is_file():
        raise UnusableError(f"its {database.name} is not a file")
    for attempt in range(_COPY_ATTEMPTS):
        time.sleep(attempt / 2)
        with TemporaryDirectory(prefix="postil-zotero-") as scratch:
            try:
                before = _marks(database)
                for suffix in before:
                    shutil.copyfile(f"{database}{suffix}", Path(scratch, f"copy{suffix}"))
                if _marks(database) != before:
                    continue
            except FileNotFoundError:
                continue
            except OSError as error:
                reason = f"its {database.name} could not be copied ({error.strerror})"
                raise UnusableError(reason) from None
            with closing(sqlite3.connect(Path(scratch, "copy"))) as connection:
                connection.text_factory = partial(str, encoding="utf-8", errors="replace")
                if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError
                yield connection
                return
    raise UnusableError("Zotero keeps writing to it, so let it finish syncing, or close it")


def _marks(database: Path) -> dict[str, tuple[int, int]]:
    """They differ if Zotero wrote during the copy, which may then be torn."""
    paths = {suffix: Path(f"{database}{suffix}") for suffix in _SUFFIXES}
    found = {suffix: path.stat() for suffix, path in paths.items() if path.is_file()}
    return {suffix: (stat.st_size, stat.st_mtime_ns) for suffix, stat in found.items()}


def _file(folder: Path, linked_files: Path | None, key: str, stored: str) -> Opener | str:
    if stored.startswith("storage:"):
        name = stored.removeprefix("storage:").lstrip("/")
        path = Path(os.path.normpath(folder / "storage" / key / name))
        if not path.is_relative_to(os.path.normpath(folder / "storage")):
            return "is not in the folder"
        missing = "is not in the folder: Zotero may not have downloaded it"
    elif stored.startswith("attachments:"):
        if linked_files is None:
            return "is in Zotero's base folder for linked files: name that with --linked-files"
        path = linked_files / stored.removeprefix("attachments:")
        missing = f"is not in {linked_files}"
    else:
        path, missing = folder / stored, f"is linked to {stored}, which is not there"
    return (lambda: path.open("rb")) if os.path.isfile(path) else missing  # noqa: PTH113


def _as_typed(stored: str) -> str:
    """Zotero settled the order of day and month by its user's language, so its reading wins."""
    found = _STORED_DATE.fullmatch(stored)
    if not found:
        return stored
    return "-".join(found.groups()[:3]) if "00" not in found.groups()[1:3] else found[4]


class _Reader:
    """Each query names its columns, since Zotero's releases add some."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._libraries: dict[int, ZoteroLibrary] = {}
        self._items: dict[int, ZoteroItem] = {}

    def read(self, find_file: _FileFinder) -> list[ZoteroLibrary]:
        self._read_items()
        self._read_fields()
        self._read_collections()
        self._read_children(find_file)
        if _has_table(self._connection, "itemAnnotations"):
            self._read_annotations()
        if _has_table(self._connection, "groupItems") and _has_table(self._connection, "users"):
            self._read_authors()
        return list(self._libraries.values())

    def add_citation_keys(self, better_bibtex: sqlite3.Connection) -> None:
        """For a Zotero that has no field for them. A key in the item itself wins."""
        if _has_table(better_bibtex, "citationkey"):
            for item_id, key in better_bibtex.execute(
                "SELECT itemID, citationKey FROM citationkey"
            ):
                if item := self._items.get(item_id):
                    item.data.setdefault("citationKey", key)

    def _rows(self, query: str) -> Iterator[Any]:
        """With the item in place of the id that starts each row. Feeds' items are left out."""
        for item_id, *rest in self._connection.execute(query):
            if item := self._items.get(item_id):
                yield item, *rest

    def _key_of(self, item_id: int | None) -> str | None:
        return self._items[item_id].key if item_id in self._items else None

    def _read_items(self) -> None:
        for library_id, group_id, name in self._connection.execute(
            "SELECT libraryID, groupID, name FROM libraries LEFT JOIN groups USING (libraryID)"
            " WHERE type IN ('user', 'group') ORDER BY libraryID"
        ):
            self._libraries[library_id] = ZoteroLibrary(text_of(group_id), text_of(name))
        for item_id, library_id, *values in self._connection.execute(
            "SELECT itemID, libraryID, key, typeName, dateAdded, dateModified"
            " FROM items JOIN itemTypesCombined USING (itemTypeID) ORDER BY dateAdded, itemID"
        ):
            if library := self._libraries.get(library_id):
                names = ("key", "itemType", "dateAdded", "dateModified")
                self._items[item_id] = ZoteroItem(dict(zip(names, values, strict=True)))
                library.items.append(self._items[item_id])
        for (item,) in self._rows("SELECT itemID FROM deletedItems"):
            item.data["deleted"] = True

    def _read_fields(self) -> None:
        for item, name, value in self._rows(
            "SELECT itemID, fieldName, value FROM itemData"
            " JOIN fieldsCombined USING (fieldID) JOIN itemDataValues USING (valueID)"
        ):
            item.data[name] = _as_typed(text_of(value)) if name in _DATES else value
        for item, role, given, family, is_one_name in self._rows(
            "SELECT itemID, creatorType, firstName, lastName, fieldMode FROM itemCreators"
            " JOIN creators USING (creatorID) JOIN creatorTypes USING (creatorTypeID)"
            " ORDER BY itemID, orderIndex"
        ):
            name = {"name": family} if is_one_name else {"firstName": given, "lastName": family}
            item.data.setdefault("creators", []).append({"creatorType": role, **name})
        for item, tag in self._rows(
            "SELECT itemID, name FROM itemTags JOIN tags USING (tagID) ORDER BY type, name"
        ):
            item.data.setdefault("tags", []).append({"tag": tag})

    def _read_collections(self) -> None:
        binned = set()
        if _has_table(self._connection, "deletedCollections"):
            binned = {*self._connection.execute("SELECT collectionID FROM deletedCollections")}
        for collection_id, library_id, key, name, parent_key in self._connection.execute(
            "SELECT own.collectionID, own.libraryID, own.key, own.collectionName, parent.key"
            " FROM collections AS own"
            " LEFT JOIN collections AS parent ON parent.collectionID = own.parentCollectionID"
            " ORDER BY own.collectionID"
        ):
            if library := self._libraries.get(library_id):
                library.collections[key] = ZoteroCollection(
                    text_of(name), parent_key, (collection_id,) in binned
                )
        for item, key in self._rows(
            "SELECT itemID, key FROM collectionItems JOIN collections USING (collectionID)"
        ):
            item.data.setdefault("collections", []).append(key)

    def _read_children(self, find_file: _FileFinder) -> None:
        for item, parent_id, html in self._rows("SELECT itemID, parentItemID, note FROM itemNotes"):
            item.data |= {"parentItem": self._key_of(parent_id), "note": html}
        for item, parent_id, mode, content_type, path in self._rows(
            "SELECT itemID, parentItemID, linkMode, contentType, path FROM itemAttachments"
        ):
            item.data |= {
                "parentItem": self._key_of(parent_id),
                "linkMode": _LINK_MODES.get(mode),
                "contentType": content_type,
                "filename": re.split(r"^(?:storage|attachments):|[/\\]", text_of(path))[-1],
            }
            item.file = find_file(item.key, text_of(path))

    def _read_annotations(self) -> None:
        ends = ("Text", "Comment", "Color", "PageLabel", "Position", "AuthorName", "IsExternal")
        names = [f"annotation{end}" for end in ends]
        for item, parent_id, kind, *values in self._rows(
            "SELECT itemID, parentItemID, type, text, comment, color, pageLabel, position,"
            " authorName, isExternal FROM itemAnnotations"
        ):
            item.data |= {"parentItem": self._key_of(parent_id)}
            item.data |= zip(names, values, strict=True)
            item.data["annotationType"] = _ANNOTATION_TYPES.get(kind, "annotation")

    def _read_authors(self) -> None:
        """Who else wrote a group's notes and annotations."""
        for item, name in self._rows(
            "SELECT itemID, name FROM groupItems JOIN users ON userID = createdByUserID"
            " WHERE userID NOT IN"
            " (SELECT value FROM settings WHERE setting = 'account' AND key = 'userID')"
        ):
            if item.kind in ("note", "annotation") and not item.data.get("annotationAuthorName"):
                item.data["annotationAuthorName"] = name


def _has_table(connection: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
    return connection.execute(query, [name]).fetchone() is not None
