"""Finds the records in JSON, and hands each to the reader for its shape."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from postil.formats import annotations, conferences, csl, openreview
from postil.formats.columns import IDENTIFYING, fields_of, flat_record
from postil.formats.headings import Group
from postil.formats.json_values import WRAPPERS, Value, is_keyed_record
from postil.formats.zotero.library import ZoteroItem, ZoteroLibrary, is_zotero
from postil.records.identifiers import identify
from postil.records.problems import Item, Malformed
from postil.records.record import PaperRecord, Skipped
from postil.records.values import Json, checked, text_of, web_address

_HEADLESS_EXPORT = 'it is part of an account export whose first line, {"format": …}, is missing'


class Shape(NamedTuple):
    name: str
    fits: Callable[[Json], bool]
    read: Callable[[Json], PaperRecord | str]  # a string is the reason for skipping


def _shapes(hint: Group) -> list[Shape]:
    return [
        Shape("Web Annotations", annotations.is_web_annotation, annotations.web_annotation_record),
        Shape("Hypothesis", annotations.is_hypothesis, annotations.hypothesis_record),
        Shape("OpenReview", openreview.is_openreview, openreview.openreview_record),
        Shape("Crossref", csl.is_crossref, csl.csl_record),
        Shape(
            "Paper Copilot",
            conferences.is_paper_copilot,
            partial(conferences.paper_copilot_record, hint=hint),
        ),
        Shape(
            "conference site",
            conferences.is_site_event,
            partial(conferences.site_event_record, hint=hint),
        ),
        Shape("CSL-JSON", csl.is_csl, csl.csl_record),
    ]


class JsonRecords:
    """The records among some JSON values. `shape` names the first one's kind, once it is read."""

    def __init__(self, values: Iterable[Value | Malformed], name: str, *, in_lines: bool) -> None:
        self._in_lines = in_lines
        self._shapes = _shapes(conferences.edition_in_name(name))
        self._values = values
        self._count = 0
        self._zotero = ZoteroLibrary()
        self.shape: str | None = None

    def __iter__(self) -> Iterator[Item]:
        for entry in self._values:
            if isinstance(entry, Malformed):
                self._count += 1
                yield entry
            else:
                yield from self._records(entry.value, entry.where)
        yield from self._zotero.records()

    def _records(self, value: object, line: str) -> Iterator[Item]:
        if isinstance(value, list):
            for member in value:
                yield from self._records(member, line)
            return
        if isinstance(value, dict) and is_zotero(value):
            self.shape = self.shape or "Zotero JSON"
            self._zotero.items.append(ZoteroItem(value, self._next_place(line)))
            return
        found = self._read(value) if isinstance(value, dict) else _read_link(value)
        if isinstance(found, list):
            yield from self._records(found, line)
            return
        where = self._next_place(line)
        yield Skipped(where, found) if isinstance(found, str) else checked(found, where)

    def _next_place(self, line: str) -> str:
        self._count += 1
        # In a document, many records may share a line.
        return line if self._in_lines else f"record {self._count} ({line})"

    def _read(self, value: Json) -> PaperRecord | str | list[object]:
        """The record that an object is, or else the values that it wraps."""
        for shape in self._shapes:
            if shape.fits(value):
                self.shape = self.shape or shape.name
                return _read_noting_unused(shape, value)
        fields = fields_of(value)
        if IDENTIFYING.isdisjoint(fields) and "kind" in value and {"paper_id", "team"} & set(value):
            return _HEADLESS_EXPORT
        if IDENTIFYING.isdisjoint(fields) or _wraps_records(value):
            wrapped = [value[key] for key in WRAPPERS if isinstance(value.get(key), dict | list)]
            if wrapped:
                return wrapped
            if any(map(is_keyed_record, value.values())):
                return list(value.values())
        return flat_record(fields)


class _Watched(dict[str, Any]):
    """An object that notes which of its fields a reader asks for."""

    def __init__(self, value: Json) -> None:
        super().__init__(value)
        self.asked = {"@context", "@type", "type"}  # These say only what kind of object it is.

    def get(self, key: str, default: Any = None, /) -> Any:
        self.asked.add(key)
        return super().get(key, default)


def _read_noting_unused(shape: Shape, value: Json) -> PaperRecord | str:
    if shape.read is csl.csl_record:  # It takes an item whole, and names the rest itself.
        return shape.read(value)
    record = shape.read(watched := _Watched(value))
    if isinstance(record, PaperRecord):
        record.unused += [name for name, it in value.items() if it and name not in watched.asked]
    return record


def _wraps_records(value: Json) -> bool:
    """Whether an object with a title of its own is a named list of papers."""
    members = value.get("papers") or value.get("items")
    return isinstance(members, list) and is_keyed_record(members[0])


def _read_link(value: object) -> PaperRecord | str:
    link = text_of(value) if isinstance(value, str) else ""
    if link and identify(link):
        return PaperRecord(url=web_address(link), links=[link])
    return "it is not an object, a URL or an id"
