"""A stand-in for Zotero's Web API, which keeps libraries and their versions as Zotero does."""

import json
import re
import threading
from itertools import count

from tests.support.services import Reply

HOST = "api.zotero.org"
KEY = "AbCdEfGh1234567890IjKlMn"
USER = 1
ADDED, EDITED = "2023-07-12T12:59:16Z", "2024-01-02T03:04:05Z"
ALL_RIGHTS = {
    "user": {"library": True, "files": True, "notes": True, "write": True},
    "groups": {"all": {"library": True, "write": True}},
}
_LETTERS = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"
_COMMON = "title abstractNote date shortTitle language url extra"
_FIELDS = {
    "journalArticle": "publicationTitle volume issue pages series journalAbbreviation DOI ISSN",
    "conferencePaper": "proceedingsTitle conferenceName place publisher volume pages series DOI",
    "preprint": "genre repository archiveID place series seriesNumber DOI",
    "book": "series seriesNumber volume edition place publisher numPages ISBN",
    "bookSection": "bookTitle series volume edition place publisher pages ISBN",
    "thesis": "thesisType university place numPages",
    "report": "reportNumber reportType seriesTitle place institution pages",
    "computerProgram": "versionNumber company place ISBN",
    "document": "publisher",
}
_STRUCTURE = {"key", "version", "itemType", "creators", "tags", "collections", "relations"}
_numbers = count(1)


def new_key():
    number = next(_numbers)
    return "".join(_LETTERS[number // 33**place % 33] for place in range(8))


def creator_types(item_type):
    if item_type == "computerProgram":
        return ["programmer", "contributor"]
    return ["author", "contributor", *([] if item_type in ("thesis", "report") else ["editor"])]


def blank_item(item_type):
    creator = {"creatorType": creator_types(item_type)[0], "firstName": "", "lastName": ""}
    fields = dict.fromkeys(f"{_COMMON} {_FIELDS[item_type]}".split(), "")
    return {"itemType": item_type, **fields, "creators": [creator], "tags": [], "collections": []}


class Library:
    """Its methods are what a person does in Zotero. Each object is kept as the API sends it."""

    def __init__(self, path):
        self.path = path
        self.version = 1
        self.items, self.collections, self.deleted = {}, {}, {}

    def _store(self, among, data, meta=None):
        self.version += 3  # Versions have gaps.
        key = data.setdefault("key", new_key())
        data["version"] = self.version
        among[key] = {"key": key, "version": self.version, "meta": meta or {}, "data": data}
        return key

    def replay(self, reply):
        """Takes an object from a recorded reply."""
        among = self.items if "itemType" in reply["data"] else self.collections
        among[reply["key"]] = reply
        self.version = max(self.version, reply["version"])

    def collection(self, name, parent=False, **data):
        return self._store(self.collections, {"name": name, "parentCollection": parent, **data})

    def item(self, kind, by=None, **data):
        data = {"itemType": kind, "dateAdded": ADDED, "dateModified": ADDED, **data}
        return self._store(self.items, data, by and {"createdByUser": by})

    def paper(self, title, *collections, **data):
        creators = [{"creatorType": "author", "firstName": "Ada", "lastName": "Okafor"}]
        described = {"title": title, "creators": creators, "collections": list(collections)}
        return self.item("journalArticle", **described | data)

    def note(self, parent, text, **data):
        return self.item("note", parentItem=parent, note=f"<p>{text}</p>", **data)

    def pdf(self, parent):
        details = {"linkMode": "imported_file", "contentType": "application/pdf", "title": "PDF"}
        return self.item("attachment", parentItem=parent, **details)

    def highlight(self, pdf, text, comment="", colour="#ffd400", **data):
        return self.item(
            "annotation",
            parentItem=pdf,
            annotationType="highlight",
            annotationText=text,
            annotationComment=comment,
            annotationColor=colour,
            annotationPosition='{"pageIndex":2,"rects":[[72,700,300,712]]}',
            **data,
        )

    def edit(self, key, /, **changes):
        among = self.items if key in self.items else self.collections
        self._store(among, among[key]["data"] | changes | {"dateModified": EDITED})

    def erase(self, key):
        self.version += 1
        self.deleted[key] = self.version
        del (self.items if key in self.items else self.collections)[key]

    def data(self, key):
        return self.items[key]["data"]

    def titles_in(self, collection):
        inside = (one["data"] for one in self.items.values())
        return [
            one["title"]
            for one in inside
            if "title" in one and collection in one.get("collections", ())
        ]


class Zotero:
    """`interruptions` are called with each request, and the first to give a reply is used up."""

    def __init__(self, services):
        self.keys = {KEY: ALL_RIGHTS}
        self.own = Library(f"users/{USER}")
        self.libraries = {self.own.path: self.own}
        self.groups = {}
        self.interruptions = []
        self._services = services
        self._lock = threading.Lock()
        services.answer(f"{HOST}/*", self._answer)

    def group(self, number, name):
        self.groups[number] = name
        return self.libraries.setdefault(f"groups/{number}", Library(f"groups/{number}"))

    def take_requests(self):
        """Those since the last call."""
        taken, self._services.requests = self._services.requests, []
        return taken

    def _answer(self, request):
        for interruption in self.interruptions:
            if reply := interruption(request):
                self.interruptions.remove(interruption)
                return reply
        return self.usual_reply(request)

    def usual_reply(self, request):
        path = request.place.removeprefix(f"{HOST}/")
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if request.headers.get("Zotero-API-Version") != "3":
            return Reply("Invalid API version", 400)
        if key not in self.keys:
            return Reply("Invalid key", 403)
        if path == "keys/current":
            return Reply({"key": key, "userID": USER, "username": "ada", "access": self.keys[key]})
        if path == "items/new":
            return Reply(blank_item(request.query["itemType"]))
        if path == "itemTypeCreatorTypes":
            return Reply([{"creatorType": one} for one in creator_types(request.query["itemType"])])
        if path == f"users/{USER}/groups":
            groups = [{"id": id_, "data": {"name": name}} for id_, name in self.groups.items()]
            return _page(groups, request.query)
        kind, number, rest = path.split("/", 2)
        library, in_groups = (
            self.libraries.get(f"{kind}/{number}"),
            self.keys[key].get("groups", {}),
        )
        rights = self.keys[key].get("user") if kind == "users" else in_groups.get("all")
        if not (library and rights) or (request.body and not rights.get("write")):
            return Reply("Forbidden", 403)
        with self._lock:
            if request.body:
                reply = _write(library, rest, json.loads(request.body))
            elif int(request.headers.get("If-Modified-Since-Version", -1)) >= library.version:
                reply = Reply(status=304)
            else:
                reply = _read(library, rest, request.query, kind == "groups" or rights.get("notes"))
            reply.headers["Last-Modified-Version"] = library.version
        return reply


def _page(objects, query):
    start, limit = int(query.get("start", 0)), min(int(query.get("limit", 25)), 100)
    return Reply(objects[start : start + limit], headers={"Total-Results": len(objects)})


def _read(library, path, query, with_notes):
    if path == "deleted":
        since = int(query["since"])
        return Reply({"items": [key for key, at in library.deleted.items() if at > since]})
    if path == "collections":
        return _page([*library.collections.values()], query)
    if found := re.fullmatch(r"collections/(\w+)(/items)?", path):
        if found[1] not in library.collections:
            return Reply("Collection not found", 404)
        if not found[2]:
            return Reply(library.collections[found[1]])
    every = {key: one["data"] for key, one in library.items.items()}
    live = {key: data for key, data in every.items() if not data.get("deleted")}
    items = every if query.get("includeTrashed") else live
    if found:
        tops = {key for key, data in items.items() if found[1] in data.get("collections", ())}
        keys = [key for key, data in items.items() if {key, data.get("parentItem")} & tops]
    elif found := re.fullmatch(r"items/(\w+)/children", path):
        keys = [key for key, data in items.items() if data.get("parentItem") == found[1]]
    elif path == "items/top":
        words = query["q"].lower().split()
        titles = {key: data.get("title", "").lower() for key, data in items.items()}
        keys = [key for key in items if all(word in titles[key] for word in words)]
        keys = [key for key in keys if "parentItem" not in items[key]]
    elif "itemKey" in query:
        keys = [key for key in query["itemKey"].split(",")[:50] if key in items]
    else:
        keys = [key for key, data in items.items() if data["version"] > int(query["since"])]
    keys = [key for key in keys if with_notes or items[key]["itemType"] != "note"]
    if query.get("format") == "versions":
        return Reply({key: items[key]["version"] for key in keys})
    parents = [data.get("parentItem") for data in live.values()]
    replies = [library.items[key] for key in keys]
    return _page(
        [
            one | {"meta": one["meta"] | {"numChildren": parents.count(one["key"])}}
            for one in replies
        ],
        query,
    )


def _write(library, kind, objects):
    if len(objects) > 50:
        return Reply("Only 50 objects can be written at a time", 413)
    among = getattr(library, kind)
    report = {"successful": {}, "success": {}, "unchanged": {}, "failed": {}}
    for place, written in enumerate(objects):
        key = written["key"]
        if failure := _fault(library, kind, written):
            report["failed"][place] = {"key": key, "code": failure[0], "message": failure[1]}
            continue
        if key in among:
            library.edit(key, **written)
        else:
            library._store(among, {"dateAdded": ADDED, "dateModified": ADDED, **written})
        report["success"][place], report["successful"][place] = key, among[key]
    return Reply(report)


def _fault(library, kind, written):
    present = getattr(library, kind).get(written["key"])
    if not re.fullmatch(f"[{_LETTERS}]{{8}}", written["key"]):
        return 400, "The key is not valid"
    if "version" not in written:
        return 428, "A version must be given"
    if present and present["version"] > written["version"]:
        return 412, "The object has been modified since that version"
    if not present and written["version"]:
        return 404, "The object does not exist"
    if "itemType" not in written:
        return None
    if unknown := written.keys() - blank_item(written["itemType"]).keys() - _STRUCTURE:
        return 400, f"{min(unknown)} is not a valid field"
    for creator in written["creators"]:
        if creator["creatorType"] not in creator_types(written["itemType"]):
            return 400, "The creator type is not valid"
        if len(creator.get("name") or creator["lastName"]) > 255:
            return 413, "A creator's name is too long"
    return None
