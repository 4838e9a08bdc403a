"""Reads the Atom feeds of arXiv's API."""

from collections.abc import Iterator
from typing import TextIO
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from postil.records import values
from postil.records.csl import clean_csl
from postil.records.identifiers import address_of, identify
from postil.records.names import authors_of
from postil.records.problems import MAX_DEPTH, TOO_DEEP, Item, Malformed, UnusableError
from postil.records.record import PaperRecord, Skipped
from postil.records.values import line_of, web_address


def read_atom(text: TextIO) -> Iterator[Item]:
    number = 0
    try:
        for number, entry in enumerate(_entries(text), 1):
            if "/api/errors" in _text(entry, "id"):
                reason = f"it is an error from arXiv: {_text(entry, 'summary')}"
                yield Skipped(f"entry {number}", reason)
            else:
                yield values.checked(_record(entry), f"entry {number}")
    except DefusedXmlException:
        raise UnusableError("it defines XML entities, which are not allowed") from None
    except ParseError as error:
        yield Malformed(f"entry {number + 1}", f"it is not valid XML ({error})")


def _entries(text: TextIO) -> Iterator[Element]:
    path: list[Element] = []
    for event, element in iterparse(text, events=("start", "end")):
        if event == "start":
            path.append(element)
            if len(path) > MAX_DEPTH:
                raise UnusableError(TOO_DEEP)
            continue
        path.pop()
        if len(path) <= 1 and element.tag.rpartition("}")[2] == "entry":
            yield element
        if len(path) == 1 and path[0].tag.endswith("feed"):
            path[0].remove(element)


def _text(parent: Element, name: str) -> str:
    child = parent.find(f"{{*}}{name}")
    return "" if child is None else line_of("".join(child.itertext()))


def _record(entry: Element) -> PaperRecord:
    identifier = identify(_text(entry, "id")) or ""
    on_arxiv = identifier.startswith("arxiv:")
    links = {
        link.get("title") or link.get("rel", "alternate"): web_address(link.get("href"))
        for link in entry.iterfind("{*}link")
    }
    category = entry.find("{*}primary_category")
    return PaperRecord(
        title=_text(entry, "title"),
        authors=authors_of([_text(author, "name") for author in entry.iterfind("{*}author")]),
        abstract=_text(entry, "summary"),
        venue="arXiv" if on_arxiv else None,
        year=values.year_of(_text(entry, "published") or _text(entry, "updated")),
        url=address_of(identifier) if on_arxiv else links.get("alternate"),
        pdf_url=links.get("pdf"),
        links=values.distinct([identifier, *values.doi_links(_text(entry, "doi"))]),
        csl=clean_csl(
            {
                "type": "article",
                "note": _text(entry, "journal_ref"),
                "custom": {"primaryclass": None if category is None else category.get("term")},
            }
        ),
    )
