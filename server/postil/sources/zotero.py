"""Zotero's Web API, version 3. It has no method that deletes, and a write names its version."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import requests

from postil.core.db import db
from postil.core.ids import digest
from postil.core.settings import current_settings
from postil.records.values import Json, list_of, object_of, text_of
from postil.sources.client import FOR_A_CLICK, Patience, SourceClient
from postil.sources.errors import RefusedError, SourceError

HOST = "api.zotero.org"
# Zotero's limit, both for the keys in one query and for the objects in one write.
BATCH = 50
KEY_PATTERN = re.compile(r"[A-Z0-9]{8}")
# Fifty notes may be large. A longer wait is left to the next round, and holds no thread.
FOR_A_SYNC = Patience(attempts=2, longest_wait=30, longest_download=120, most_bytes=64 * 2**20)
_PAGE = 100
_MOST_RESULTS = 20_000
_LISTING_ATTEMPTS = 3
_KEY_LETTERS = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"


class Changes(NamedTuple):
    keys: list[str]  # oldest item first
    version: int


class Refusal(NamedTuple):
    status: int
    message: str


def object_key(*sources: str) -> str:
    """Sent with version 0, a key of our own keeps a repeated write from making a second object."""
    chosen = bytes.fromhex(digest("/".join(sources)))[:8]
    return "".join(_KEY_LETTERS[byte % len(_KEY_LETTERS)] for byte in chosen)


class ZoteroClient(SourceClient):
    """A library is named by its path, as in "groups/77"."""

    def __init__(self, key: str, patience: Patience = FOR_A_CLICK) -> None:
        super().__init__(current_settings(), patience)
        self._sent_headers = {"Zotero-API-Version": "3", "Authorization": f"Bearer {key}"}
        self._received_headers: Mapping[str, str] = {}

    def key_owner(self) -> Json | None:
        """The key's user and rights, or None if Zotero does not know the key."""
        try:
            owner = object_of(self._call("keys/current"))
        except RefusedError as error:
            if error.http_status in (403, 404):
                return None
            raise
        if not text_of(owner.get("userID")).isdecimal():
            raise SourceError(f"{HOST} did not say whose key this is.")
        return owner

    def groups(self, user_id: str) -> list[Json]:
        return self._all(f"users/{user_id}/groups")

    def collections(self, library: str) -> list[Json]:
        return self._all(f"{library}/collections")

    def collection(self, library: str, key: str) -> Json | None:
        try:
            return object_of(self._call(f"{library}/collections/{key}"))
        except RefusedError as error:
            if error.http_status == 404:
                return None
            raise

    def keys_in(self, library: str, collection: str) -> Changes:
        """Its items, with their notes and attachments."""
        return self._keys(f"{library}/collections/{collection}/items", {})

    def keys_changed(self, library: str, since: int) -> Changes | None:
        """In the whole library, since a collection's listing has no annotations."""
        query = {"since": since, "includeTrashed": 1}
        try:
            return self._keys(f"{library}/items", query, {"If-Modified-Since-Version": str(since)})
        except RefusedError as error:
            if error.http_status == 304:
                return None
            raise

    def keys_deleted(self, library: str, since: int) -> list[str]:
        deleted = object_of(self._call(f"{library}/deleted", {"since": since}))
        return [text_of(key) for key in list_of(deleted.get("items"))]

    def items(self, library: str, keys: Sequence[str]) -> list[Json]:
        """At most a batch. Those in the bin come too."""
        query = {"itemKey": ",".join(keys), "includeTrashed": 1, "limit": BATCH}
        return _objects(self._call(f"{library}/items", query))

    def children(self, library: str, key: str) -> list[Json]:
        try:
            return self._all(f"{library}/items/{key}/children")
        except RefusedError as error:
            if error.http_status == 404:  # deleted a moment ago
                return []
            raise

    def search(self, library: str, words: Sequence[str]) -> list[Json]:
        query = {"q": " ".join(words), "qmode": "titleCreatorYear", "limit": _PAGE}
        return _objects(self._call(f"{library}/items/top", query))

    def blank_item(self, item_type: str) -> Json:
        """It has each field that the type may have."""
        return object_of(self._call("items/new", {"itemType": item_type}))

    def creator_types(self, item_type: str) -> list[str]:
        roles = _objects(self._call("itemTypeCreatorTypes", {"itemType": item_type}))
        return [text_of(role.get("creatorType")) for role in roles]

    def write(self, library: str, kind: str, objects: list[Json]) -> list[Refusal | None]:
        """Says for each of the "items" or "collections" why Zotero did not take it."""
        assert all("key" in one and "version" in one for one in objects)
        reply = object_of(self._call(f"{library}/{kind}", post=objects))
        taken = object_of(reply.get("success")) | object_of(reply.get("unchanged"))
        refusals: list[Refusal | None] = []
        for place in map(str, range(len(objects))):
            failure = object_of(object_of(reply.get("failed")).get(place))
            if place in taken:
                refusals.append(None)
            elif isinstance(status := failure.get("code"), int):
                refusals.append(Refusal(status, text_of(failure.get("message"))[:300]))
            else:
                raise SourceError(f"{HOST} did not say what became of a write.")
        return refusals

    def _keys(self, path: str, query: Json, headers: Mapping[str, str] | None = None) -> Changes:
        """This format comes whole, so no change can slip between two pages."""
        ordered = query | {"format": "versions", "sort": "dateAdded", "direction": "asc"}
        keys = object_of(self._call(path, ordered, headers))
        version = self._number("Last-Modified-Version")
        return Changes([key for key in keys if KEY_PATTERN.fullmatch(key)], version)

    def _all(self, path: str) -> list[Json]:
        """A change between two pages may have shifted an object out of both, so it starts over."""
        for _ in range(_LISTING_ATTEMPTS):
            found: list[Json] = []
            versions: set[str | None] = set()
            while len(versions) < 2:
                page = _objects(self._call(path, {"limit": _PAGE, "start": len(found)}))
                found += page
                versions.add(self._received_headers.get("Last-Modified-Version"))
                total = self._number("Total-Results")
                if total > _MOST_RESULTS:
                    raise SourceError(f"Postil reads no list of over {_MOST_RESULTS:,} in Zotero.")
                if len(versions) == 1 and (len(found) >= total or not page):
                    return found
        raise SourceError("The Zotero library kept changing while Postil read it.")

    def _number(self, header: str) -> int:
        value = self._received_headers.get(header, "")
        if not (value.isdecimal() and int(value) < 2**31):
            raise SourceError(f"{HOST} answered without a usable {header}.")
        return int(value)

    def _call(
        self,
        path: str,
        query: Json | None = None,
        headers: Mapping[str, str] | None = None,
        post: list[Json] | None = None,
    ) -> Any:
        db.session.rollback()  # A slow reply holds no connection.
        sent = {**self._sent_headers, **(headers or {})}
        return self.json(f"https://{HOST}/{path}", query=query, headers=sent, post=post)

    def _body(self, host: str, reply: requests.Response) -> bytes:
        self._received_headers = reply.headers
        return super()._body(host, reply)


def _objects(reply: object) -> list[Json]:
    if not isinstance(reply, list):
        raise SourceError(f"{HOST} answered with something other than a list.")
    return [object_of(one) for one in reply]
