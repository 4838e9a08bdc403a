"""Reads Zotero's RDF export. It has none of Zotero's keys, dates added or annotations."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TextIO
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from postil.formats.zotero.library import ZoteroCollection, ZoteroItem, ZoteroLibrary
from postil.records.problems import MAX_DEPTH, TOO_DEEP, UnusableError
from postil.records.record import Opener
from postil.records.values import UNSTORABLE, Json

_NAMESPACE = "http://www.zotero.org/namespaces/export#"
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE[^\]]*\]>\s*)*<\w+:RDF\b", re.S)
# Everything is held until the end, since any statement may refer to a later one.
MOST_ELEMENTS = 3_000_000
NOT_IN_EXPORT = "is not in the export: tick Export Files, and zip the whole folder"
_LINK_MODES = {"3": "linked_url", "4": "embedded_image"}
# By a property's name without its namespace. Those in Zotero's own have their fields' names.
_FIELDS = {
    "title": "title",
    "abstract": "abstractNote",
    "date": "date",
    "issued": "date",
    "dateSubmitted": "accessDate",
    "description": "extra",
    "pages": "pages",
    "edition": "edition",
    "volume": "volume",
    "number": "number",
    "type": "type",
    "coverage": "archiveLocation",
    "rights": "rights",
    "medium": "medium",
}
_OF_CONTAINER = {
    "title": "publicationTitle",
    "alternative": "journalAbbreviation",
    "volume": "volume",
    "number": "issue",
}
_OF_SERIES = {"title": "series", "alternative": "seriesTitle", "identifier": "seriesNumber"}
_NOT_FIELDS = ("displayTitle", "linkMode", "path")


def is_rdf_export(head: str) -> bool:
    return bool(_START.match(head)) and _NAMESPACE in head


@dataclass(slots=True)
class _Node:
    kind: str
    texts: list[tuple[str, str]] = field(default_factory=list)  # Zotero's own names start "z:"
    # Each leads to a node that stands in place, or to one with that name.
    links: list[tuple[str, "_Node | str"]] = field(default_factory=list)

    def text(self, *names: str) -> str:
        return next((text for name, text in self.texts if name in names), "")


def read_rdf(text: TextIO, find_file: Callable[[str], Opener | str]) -> ZoteroLibrary:
    try:
        return _Graph(text).library(find_file)
    except DefusedXmlException:
        raise UnusableError("it defines XML entities, which are not allowed") from None
    except ParseError as error:
        raise UnusableError(f"its RDF is damaged or cut short ({error})") from None


class _Cleaned(io.TextIOBase):
    """Zotero writes out the control characters of a note, which XML does not allow."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._has_begun = False

    def read(self, size: int | None = -1, /) -> str:
        while chunk := self._text.read(size or -1):
            cleaned = UNSTORABLE.sub("", chunk if self._has_begun else chunk.lstrip())
            if cleaned:
                self._has_begun = True
                return cleaned
        return ""


def _top_elements(text: TextIO) -> Iterator[Element]:
    path: list[Element] = []
    for count, (event, element) in enumerate(iterparse(_Cleaned(text), events=("start", "end"))):
        if event == "start":
            path.append(element)
            if len(path) > MAX_DEPTH:
                raise UnusableError(TOO_DEEP)
            if count > 2 * MOST_ELEMENTS:
                raise UnusableError(f"it has more than {MOST_ELEMENTS:,} XML elements")
            continue
        path.pop()
        if len(path) == 1:
            yield element
            path[0].clear()


def _name_of(element: Element) -> str:
    space, _, name = element.tag.rpartition("}")
    return f"z:{name}" if space[1:] == _NAMESPACE else name


class _Graph:
    def __init__(self, text: TextIO) -> None:
        self._nodes: dict[str, _Node] = {}
        for number, element in enumerate(_top_elements(text)):
            self._add(element, f"_:{number}")

    def _add(self, element: Element, fallback_name: str | None = None) -> _Node | str:
        """The statements about one thing may come in several places."""
        node = _Node(_name_of(element))
        name = element.get(f"{_RDF}about") or element.get(f"{_RDF}nodeID") or fallback_name
        if name:
            node = self._nodes.setdefault(name, node)
        for child in element:
            if target := child.get(f"{_RDF}resource") or child.get(f"{_RDF}nodeID"):
                node.links.append((_name_of(child), target))
            elif len(child):
                node.links.append((_name_of(child), self._add(child[0])))
            elif child.text:
                node.texts.append((_name_of(child), child.text))
        return name or node

    def _linked(self, node: _Node, wanted: str) -> list[_Node]:
        targets = (target for name, target in node.links if name == wanted)
        found = (self._nodes.get(one) if isinstance(one, str) else one for one in targets)
        return [one for one in found if one]

    def library(self, find_file: Callable[[str], Opener | str]) -> ZoteroLibrary:
        library = ZoteroLibrary(has_lasting_keys=False)
        parents: dict[str, str] = {}
        collections_of: dict[str, dict[str, None]] = defaultdict(dict)
        for key, node in self._nodes.items():
            for name, target in node.links:
                if name in ("link", "isReferencedBy") and isinstance(target, str):
                    parents[target] = key
                elif name == "hasPart" and isinstance(target, str):
                    collections_of[target][key] = None
        for key, node in self._nodes.items():
            if node.kind == "z:Collection":
                parent = next(iter(collections_of[key]), None)
                library.collections[key] = ZoteroCollection(node.text("title"), parent)
            elif item := self._item(node, find_file):
                item.data |= {"key": key, "collections": list(collections_of[key])}
                if item.kind in ("note", "attachment"):
                    item.data["parentItem"] = parents.get(key)
                library.items.append(item)
        return library

    def _item(self, node: _Node, find_file: Callable[[str], Opener | str]) -> ZoteroItem | None:
        kind = node.text("z:itemType")
        if node.kind == "Memo" or kind == "note":
            data: Json = {"itemType": "note", "note": node.text("value")}
            return ZoteroItem(data | {"tags": self._tags(node)})
        if not kind:
            return None
        data = self._fields(node)
        if kind != "attachment":
            return ZoteroItem(data | self._related(node))
        paths = (target for name, target in node.links if name in ("z:path", "resource"))
        path = next((one for one in paths if isinstance(one, str)), node.text("z:path"))
        data |= {
            "contentType": node.text("type"),
            "note": node.text("description"),
            "filename": path.rpartition("/")[2],
            "linkMode": _LINK_MODES.get(node.text("z:linkMode")),
        }
        return ZoteroItem(data, file=find_file(path) if path else NOT_IN_EXPORT)

    def _fields(self, node: _Node) -> Json:
        data: Json = {"tags": self._tags(node), **_identifiers(node)}
        for name, text in node.texts:
            if name in _FIELDS:
                data.setdefault(_FIELDS[name], text)
            elif name.startswith("z:") and name[2:] not in _NOT_FIELDS:
                data.setdefault(name[2:], text)
        for address in self._linked(node, "identifier"):
            data["url"] = address.text("value")
        # The export has one property for several of Zotero's fields.
        if data["itemType"] == "preprint" and "number" in data:
            data["archiveID"] = data.pop("number")
        if data["itemType"] == "computerProgram" and "edition" in data:
            data["versionNumber"] = data.pop("edition")
        return data

    def _tags(self, node: _Node) -> list[Json]:
        automatic = (one for one in self._linked(node, "subject") if one.kind == "z:AutomaticTag")
        typed = (text for name, text in node.texts if name == "subject")
        return [{"tag": tag} for tag in (*typed, *(one.text("value") for one in automatic))]

    def _related(self, node: _Node) -> Json:
        """What the export says of an item's people, publisher, conference and containers."""
        data: Json = {"creators": self._creators(node)}
        for publisher in self._linked(node, "publisher"):
            data["publisher"] = publisher.text("name")
            for address in self._linked(publisher, "adr"):
                data["place"] = address.text("locality")
        for conference in self._linked(node, "presentedAt"):
            data["conferenceName"] = conference.text("title")
        containers = self._linked(node, "isPartOf")
        # A section of a journal in a series is the longest chain.
        for _ in range(3):
            for container in containers:
                names = {"Series": _OF_SERIES, "Part": {"title": "section"}}.get(
                    container.kind, _OF_CONTAINER
                )
                data |= {names[name]: text for name, text in container.texts if name in names}
                data |= _identifiers(container)
            containers = [outer for one in containers for outer in self._linked(one, "isPartOf")]
        return data

    def _creators(self, node: _Node) -> list[Json]:
        roles = dict.fromkeys(name for name, _ in node.links if name.endswith("s"))
        creators = []
        for role in sorted(roles, key=lambda role: (role != "authors", role == "contributors")):
            for sequence in self._linked(node, role):
                for person in self._linked(sequence, "li"):
                    family, given = person.text("surname"), person.text("givenName", "givenname")
                    name = {"lastName": family, "firstName": given} if given else {"name": family}
                    creators.append({"creatorType": role.removeprefix("z:")[:-1], **name})
        return creators


def _identifiers(node: _Node) -> Json:
    written = (text.strip().partition(" ") for name, text in node.texts if name == "identifier")
    return {scheme: value for scheme, _, value in written if scheme in ("DOI", "ISSN", "ISBN")}
