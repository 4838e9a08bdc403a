"""Reads arXiv's XML: the Atom of its API, its daily feeds in Atom and RSS, and its OAI records."""

import re
from collections.abc import Iterator
from typing import TextIO
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from postil.formats.latex import latex_to_text
from postil.formats.markup import plain_line
from postil.records import values
from postil.records.csl import clean_csl, set_authors
from postil.records.dates import year_in
from postil.records.identifiers import address_of, identify
from postil.records.names import Name, name_from_parts, names_of, real_names
from postil.records.problems import MAX_DEPTH, TOO_DEEP, Item, Malformed, UnusableError
from postil.records.record import PaperRecord, Skipped
from postil.records.values import line_of, web_address

# The element that holds a paper, by the document's root.
ENTRIES = {"feed": "entry", "entry": "entry", "rss": "item", "OAI-PMH": "arXiv"}
FEED_START = re.compile(rf"<(?:\w+:)?(?:{'|'.join(ENTRIES)})[\s>]")
ANNOUNCEMENT = re.compile(r"^arXiv:\S+ Announce Type: \S+ (?:Abstract: )?")
MONTH_IN_ID = re.compile(r"[:/](\d\d)(\d\d)(?:\.\d+|\d{3})$")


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
    """Whatever has been read is dropped from the tree, so a long feed takes little memory."""
    path: list[Element] = []
    wanted = ""
    entry: Element | None = None
    for event, element in iterparse(text, events=("start", "end")):
        if event == "start":
            name = element.tag.rpartition("}")[2]
            wanted = wanted or ENTRIES.get(name, "entry")
            if entry is None and name == wanted:
                entry = element
            path.append(element)
            if len(path) > MAX_DEPTH:
                raise UnusableError(TOO_DEEP)
            continue
        path.pop()
        if entry is not None and element is entry:
            yield entry
            entry = None
        if path and entry is None:
            path[-1].remove(element)


def _text(parent: Element, *names: str) -> str:
    """Of the first of these children that has any."""
    children = (child for name in names for child in parent.iterfind(f"{{*}}{name}"))
    return next(filter(None, (line_of("".join(child.itertext())) for child in children)), "")


def _record(entry: Element) -> PaperRecord:
    identifier = identify(_text(entry, "id", "guid").replace("oai:arXiv.org:", "arxiv:")) or ""
    on_arxiv = identifier.startswith("arxiv:")
    links = {
        link.get("title") or link.get("rel", "alternate"): web_address(link.get("href", link.text))
        for link in entry.iterfind("{*}link")
    }
    abstract = _text(entry, "summary", "abstract", "description")
    # An erratum's DOI may follow the paper's.
    doi = re.split(r"[,;]\s*(?=10\.)", _text(entry, "doi", "DOI"))[0]
    csl = clean_csl(
        {
            "type": "article" if on_arxiv else None,
            "issued": _issued(entry, identifier),
            "note": _text(entry, "journal_ref", "journal_reference", "journal-ref"),
            "custom": {"primaryclass": _category(entry) if on_arxiv else None},
        }
    )
    record = PaperRecord(
        title=_text(entry, "title"),
        abstract=ANNOUNCEMENT.sub("", abstract) if on_arxiv else plain_line(abstract),
        venue="arXiv" if on_arxiv else None,
        year=year_in(csl.get("issued")),
        url=address_of(identifier) if on_arxiv else links.get("alternate"),
        pdf_url=links.get("pdf"),
        links=values.distinct([identifier, *values.doi_links(doi)]),
        csl=csl,
    )
    set_authors(record, _authors(entry))
    return record


def _issued(entry: Element, identifier: str) -> str:
    """A daily feed gives the day of its own issue, also for a paper that is years old."""
    if _text(entry, "announce_type") and (found := MONTH_IN_ID.search(identifier)):
        return f"{19 if found[1] > '90' else 20}{found[1]}-{found[2]}"
    return _text(entry, "published", "created", "pubDate", "updated")


def _category(entry: Element) -> str | None:
    for name in ("primary_category", "category", "categories"):
        if (category := entry.find(f"{{*}}{name}")) is not None:
            return line_of(category.get("term", category.text)).partition(" ")[0]
    return None


def _authors(entry: Element) -> list[Name | str]:
    if creators := [line_of(one.text) for one in entry.iterfind("{*}creator")]:
        listed = [re.sub(r" ?\([^()]*\)", "", latex_to_text(one)) for one in creators]
        is_arxiv_list = len(listed) == 1 and _text(entry, "announce_type")
        return names_of(re.split(", (?![JS]r)| and ", listed[0]) if is_arxiv_list else listed)
    parts = {"family": "keyname", "given": "forenames", "suffix": "suffix"}
    return real_names(
        _text(author, "name")
        or name_from_parts({part: _text(author, name) for part, name in parts.items()})
        for author in entry.iterfind(".//{*}author")
    )
