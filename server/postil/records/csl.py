"""A record as an item of CSL-JSON, the form in which it is cited, edited and sent.

A record's plain fields (title, authors, year and so on) are what is shown and searched. Its `csl`
holds what the source says beyond them, and is empty where that is nothing. `to_csl` joins the two,
and `from_csl` parts them.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from postil.records import values
from postil.records.dates import date_of, year_in
from postil.records.item_types import REQUIRED, TYPES
from postil.records.names import OTHERS, Name, display_name, display_names, names_of, split_name
from postil.records.record import Csl, PaperRecord
from postil.records.values import line_of, object_of
from postil.records.venues import VENUES, venue_of

NAME_VARIABLES = (
    "author", "editor", "translator", "container-author", "collection-editor", "compiler",
    "composer", "contributor", "director", "editorial-director", "illustrator", "interviewer",
    "original-author", "recipient", "reviewed-author", "chair", "curator", "executive-producer",
    "guest", "host", "narrator", "organizer", "performer", "producer", "script-writer",
    "series-creator",
)  # fmt: skip
DATE_VARIABLES = (
    "issued",
    "accessed",
    "event-date",
    "original-date",
    "submitted",
    "available-date",
)
TEXT_VARIABLES = (
    "title", "title-short", "container-title", "container-title-short", "collection-title",
    "collection-number", "volume", "volume-title", "number-of-volumes", "issue", "number", "page",
    "number-of-pages", "chapter-number", "section", "part-number", "part-title", "edition",
    "version", "publisher", "publisher-place", "genre", "medium", "status", "event-title",
    "event-place", "original-title", "original-publisher", "original-publisher-place", "ISBN",
    "ISSN", "PMCID", "language", "note", "archive", "archive_location", "archive-place",
    "archive_collection", "call-number", "authority", "jurisdiction", "dimensions", "scale",
    "references", "reviewed-title", "supplement-number",
)  # fmt: skip
# Under "custom": what BibTeX says and CSL has no variable for.
CUSTOM = ("bibtex-type", "organization", "primaryclass", "keep-case")
IDENTIFIERS = {"DOI": "doi", "PMID": "pmid"}
# The markup that CSL allows in a title.
RICH_TEXT = re.compile(r'</?(?:i|b|sub|sup)>|<span (?:class="nocase"|style="[^"<>]*")>|</span>')

_DASHES = re.compile(r"(?: ?[-‐‑–—−])+ ?")
_PAGE_LABEL = re.compile(r"^(?:pp?\. ?|(?:pp|pages?) )(?=\w)", re.IGNORECASE)
_MEETING = re.compile(
    r"(?i:conference|workshop|symposium|meeting|congress|findings of)"
    r"|^Proc(?:eedings|\.).*\d|\b(?:CoRL|NeurIPS)\b"
)


class Described(Protocol):
    """A record, a version or a stored paper."""

    @property
    def title(self) -> str | None: ...
    @property
    def authors(self) -> list[str]: ...
    @property
    def abstract(self) -> str | None: ...
    @property
    def venue(self) -> str | None: ...
    @property
    def year(self) -> int | None: ...
    @property
    def url(self) -> str | None: ...
    @property
    def csl(self) -> Csl: ...


def clean_csl(item: Mapping[str, object]) -> Csl:
    """The variables that a record keeps in `csl`, each in its one form. Takes any JSON."""
    csl: Csl = {}
    for name, value in item.items():
        if value and (read := _READERS.get(name)) and (cleaned := read(value)):
            csl[name] = cleaned
    return _with_container_in_place(csl)


def _with_container_in_place(csl: Csl) -> Csl:
    if csl.get("type") == "paper-conference" and "event-title" in csl:
        container = csl.setdefault("container-title", csl["event-title"])
        if container == csl["event-title"]:
            del csl["event-title"]
    # A preprint's server is its publisher, though some sources call it the container.
    servers = ("arXiv", csl.get("publisher", "arXiv"))
    if csl.get("type") == "article" and csl.get("container-title") in servers:
        csl["publisher"] = csl.pop("container-title")
    return csl


def _custom(value: object) -> dict[str, str]:
    return {name: text for name in CUSTOM if (text := line_of(object_of(value).get(name)))}


def _pages(value: object) -> str:
    """Without "pp.", which a citation style adds."""
    return _DASHES.sub("-", _PAGE_LABEL.sub("", line_of(value))).strip("-")


_READERS: dict[str, Any] = {
    **dict.fromkeys(TEXT_VARIABLES, line_of),
    **dict.fromkeys(DATE_VARIABLES, date_of),
    **dict.fromkeys(NAME_VARIABLES, lambda value: [*map(split_name, names_of(value))]),
    "type": lambda value: value if isinstance(value, str) and value in TYPES else None,
    "page": _pages,
    "custom": _custom,
}
VARIABLES = _READERS.keys()


def plain_title(title: str) -> str:
    return RICH_TEXT.sub("", title) if "</" in title else title


def set_authors(record: PaperRecord, names: list[Name | str]) -> None:
    """Takes what `names_of` gives. Names that all came as plain strings need nothing in `csl`."""
    record.authors = display_names(names)
    if all(isinstance(name, str) for name in names):
        record.csl.pop("author", None)
    else:
        record.csl["author"] = [split_name(name) for name in names]


def from_csl(item: Mapping[str, object]) -> PaperRecord:
    csl = clean_csl(item)
    title = plain_title(csl.get("title", ""))
    if csl.get("title") == title:
        del csl["title"]
    links = [
        link
        for name, scheme in IDENTIFIERS.items()
        for link in values.id_links(scheme, item.get(name))
    ]
    return PaperRecord(
        title=title or None,
        authors=display_names(csl.get("author", [])),
        abstract=values.text_of(item.get("abstract")) or None,
        venue=venue_in(csl),
        year=year_in(csl.get("issued")),
        url=values.web_address(item.get("URL")),
        links=links + values.id_links("arxiv", object_of(item.get("custom")).get("arxiv")),
        citation_key=line_of(item.get("citation-key")) or None,
        csl=csl,
    )


def venue_in(csl: Csl) -> str | None:
    """A preprint's venue is its server, which CSL calls its publisher."""
    server = csl.get("publisher") if csl.get("type") == "article" else None
    return venue_of(csl.get("container-title") or csl.get("event-title") or server)


def to_csl(paper: Described, identifiers: Iterable[str] = ()) -> Csl:
    """The whole item, but for its id. Where a plain field and `csl` disagree, the field wins."""
    csl = paper.csl
    ids = {
        scheme: value
        for scheme, _, value in (one.partition(":") for one in reversed([*identifiers]))
    }
    title, issued = csl.get("title", ""), csl.get("issued")
    if year_in(issued) != paper.year:
        issued = {"date-parts": [[paper.year]]} if paper.year else None
    kind = csl.get("type") or _likely_type(paper, ids)
    if kind == "document" and "arxiv" in ids:
        kind = "article"
    item = {
        "type": kind,
        **_from_venue(kind, paper.venue, csl),
        **_with_container_in_place(csl | {"type": kind}),
        "title": title if plain_title(title) == paper.title else paper.title,
        "author": _authors(paper.authors, csl.get("author", [])),
        "issued": issued,
        **{name: ids.get(scheme) for name, scheme in IDENTIFIERS.items()},
        "URL": paper.url,
        "abstract": paper.abstract,
    }
    if "arxiv" in ids:
        item["custom"] = csl.get("custom", {}) | {"arxiv": ids["arxiv"]}
    return {name: value for name, value in item.items() if value}


def _authors(authors: list[str], marked: list[Name]) -> list[Name]:
    if display_names(marked) == authors:
        return marked
    known = {display_name(name): name for name in marked if name != OTHERS}
    return [known.get(author) or split_name(author) for author in authors]


def _likely_type(paper: Described, ids: Mapping[str, str]) -> str:
    """For a source that names no type, such as a list of titles and venues."""
    venue = paper.venue or paper.csl.get("container-title")
    if venue == "arXiv" or (not venue and "arxiv" in ids):
        return "article"
    if not venue or venue.startswith("Submitted to"):
        return "document"
    if venue in VENUES:
        return "article-journal" if VENUES[venue].is_journal else "paper-conference"
    is_meeting = _MEETING.search(venue)
    is_acronym = re.fullmatch(r"\w*[A-Z]{2}\S*(?: '?\d+)?", venue) and "volume" not in paper.csl
    return "paper-conference" if is_meeting or is_acronym else "article-journal"


def _from_venue(kind: str, venue: str | None, csl: Csl) -> Csl:
    if not venue or venue == venue_in(csl) or kind in ("book", "thesis", "report"):
        return {}
    name = VENUES[venue].cited_as if venue in VENUES else venue
    return {"publisher" if kind == "article" and venue == "arXiv" else "container-title": name}


def missing_variables(item: Csl) -> list[str]:
    """What a whole item lacks that a citation of its type needs."""
    present = item.keys() | ({"author"} if item["type"] == "book" and "editor" in item else set())
    needed = REQUIRED.get(item["type"], ("title",))
    return [name for name in needed if name not in present]
