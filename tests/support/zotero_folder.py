"""Writes a Zotero data folder, with those of its tables and columns that Postil reads."""

import json
import sqlite3
from itertools import count

_TABLES = {
    "libraries": "libraryID INTEGER PRIMARY KEY, type",
    "groups": "groupID INTEGER PRIMARY KEY, libraryID INT, name",
    "settings": "setting, key, value",
    "users": "userID INTEGER PRIMARY KEY, name",
    "groupItems": "itemID INTEGER PRIMARY KEY, createdByUserID INT",
    "items": "itemID INTEGER PRIMARY KEY, itemTypeID INT, libraryID INT, key, dateAdded,"
    " dateModified",
    "itemTypesCombined": "itemTypeID INTEGER PRIMARY KEY, typeName",
    "fieldsCombined": "fieldID INTEGER PRIMARY KEY, fieldName",
    "itemDataValues": "valueID INTEGER PRIMARY KEY, value",
    "itemData": "itemID INT, fieldID INT, valueID INT",
    "creatorTypes": "creatorTypeID INTEGER PRIMARY KEY, creatorType",
    "creators": "creatorID INTEGER PRIMARY KEY, firstName, lastName, fieldMode",
    "itemCreators": "itemID INT, creatorID INT, creatorTypeID INT, orderIndex",
    "tags": "tagID INTEGER PRIMARY KEY, name",
    "itemTags": "itemID INT, tagID INT, type",
    "collections": "collectionID INTEGER PRIMARY KEY, collectionName, parentCollectionID INT,"
    " libraryID INT, key",
    "collectionItems": "collectionID INT, itemID INT",
    "itemNotes": "itemID INTEGER PRIMARY KEY, parentItemID INT, note",
    "itemAttachments": "itemID INTEGER PRIMARY KEY, parentItemID INT, linkMode, contentType, path",
    "itemAnnotations": "itemID INTEGER PRIMARY KEY, parentItemID INT, type, authorName, text,"
    " comment, color, pageLabel, position, isExternal",
    "deletedItems": "itemID INTEGER PRIMARY KEY",
    "deletedCollections": "collectionID INTEGER PRIMARY KEY",
}
HIGHLIGHT, STICKY_NOTE, IMAGE, INK = 1, 2, 3, 4
ADDED = "2016-03-04 05:06:07"


class ZoteroFolder:
    """Holds the database as a running Zotero does: locked, with its work in the write-ahead log."""

    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.sql = sqlite3.connect(path / "zotero.sqlite")
        self.sql.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;")
        for name, columns in _TABLES.items():
            self.sql.execute(f"CREATE TABLE {name} ({columns})")
        self._known = {}
        self._ids = count(1)
        self.insert("libraries", 1, "user")

    def insert(self, table, *values):
        marks = ",".join("?" * len(values))
        return self.sql.execute(f"INSERT INTO {table} VALUES ({marks})", values).lastrowid

    def _id(self, table, *values):
        if (table, values) not in self._known:
            self._known[table, values] = self.insert(table, None, *values)
        return self._known[table, values]

    def item(self, kind, *, library=1, key=None, creators=(), tags=(), inside=(), **fields):
        """A creator is a role with a given and a family name, or with one name."""
        item = next(self._ids)
        kind_id = self._id("itemTypesCombined", kind)
        self.insert("items", item, kind_id, library, key or key_of(item), ADDED, ADDED)
        for name, value in fields.items():
            ids = self._id("fieldsCombined", name), self._id("itemDataValues", value)
            self.insert("itemData", item, *ids)
        for place, (role, *name) in enumerate(creators):
            creator = self._id("creators", *((*name, 0) if len(name) == 2 else ("", *name, 1)))
            self.insert("itemCreators", item, creator, self._id("creatorTypes", role), place)
        for tag in tags:
            self.insert("itemTags", item, self._id("tags", tag), 0)
        for collection in inside:
            self.insert("collectionItems", collection, item)
        return item

    def collection(self, name, parent=None, library=1):
        number = next(self._ids)
        return self.insert("collections", number, name, parent, library, key_of(number))

    def note(self, parent, html, **details):
        return self.insert("itemNotes", self.item("note", **details), parent, html)

    def attachment(self, parent, content, path="storage:paper.pdf", mode=0, type=None, **details):
        item = self.item("attachment", **{"title": "Full Text"} | details)
        self.insert("itemAttachments", item, parent, mode, type or "application/pdf", path)
        if content is not None:
            (folder := self.path / "storage" / key_of(item)).mkdir(parents=True)
            (folder / path.removeprefix("storage:")).write_bytes(content)
        return item

    def annotation(self, attachment, text, comment=None, *, kind=HIGHLIGHT, colour="#ffd400", **at):
        position = json.dumps({"pageIndex": 0, "rects": [[72, 700, 300, 712]]} | at)
        values = (kind, None, text, comment, colour, "1", position, 0)
        return self.insert("itemAnnotations", self.item("annotation"), attachment, *values)

    def saved(self):
        self.sql.commit()
        return self.path


def key_of(number):
    return f"K{number:07}"
