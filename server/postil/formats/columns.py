"""Reads a flat record: a row of a table, or a JSON object with the usual field names."""

import re
from collections.abc import Mapping
from functools import lru_cache

from postil.formats.markup import as_markdown
from postil.records import values
from postil.records.csl import clean_csl, set_authors
from postil.records.identifiers import identify
from postil.records.item_types import item_type
from postil.records.names import names_of
from postil.records.record import Csl, NoteRecord, PaperRecord
from postil.records.values import line_of, list_of, object_of, text_of, web_address
from postil.records.venues import venue_of

# Where a record has several names for one field, the earliest here wins.
NAMES = {
    "title": "title papertitle articletitle documenttitle itemtitle primarytitle titel titre paper",
    "authors": "authors author authornames authorfullnames creators creator",
    "abstract": "abstract abstractnote paperabstract abstracttext summary",
    "venue": "venue publicationtitle journal journaltitle journalname booktitle sourcetitle"
    " publication conference conferencename proceedingstitle journalbook",
    "year": "year publicationyear pubyear yearpublished date publicationdate published",
    "url": "url link paperurl paperlink articleurl uri website",
    "pdf_url": "pdfurl pdf pdflink",
    "doi": "doi doilink doiurl",
    "arxiv": "arxivid arxiv arxivurl arxivlink eprint",
    "openreview": "openreviewid openreview openreviewurl",
    "pmid": "pmid pubmedid",
    "identifiers": "identifiers identifier",
    "key": "citationkey citekey bibtexkey",
    "type": "itemtype entrytype type documenttype",
    "tags": "tags manualtags keywords authorkeywords labels",
    "automatic_tags": "automatictags",
    "notes": "notes note comments comment remark",
    "added": "dateadded",
    "extra": "extra",
    "editor": "editor editors",
    "volume": "volume",
    "number": "issue number",
    "pages": "pages",
    "first_page": "startpage pagestart",
    "last_page": "endpage pageend",
    "publisher": "publisher",
    "address": "place address",
    "series": "series",
    "isbn": "isbn",
    "issn": "issn",
}
FIELDS = {
    name: (rank, field) for field, names in NAMES.items() for rank, name in enumerate(names.split())
}
ID_SCHEMES = ("doi", "arxiv", "openreview", "pmid")
IDENTIFYING = {"title", "abstract", "url", "pdf_url", "identifiers", *ID_SCHEMES}
CITATION_FIELDS = {
    "volume": "volume",
    "number": "issue",
    "pages": "page",
    "publisher": "publisher",
    "address": "publisher-place",
    "series": "collection-title",
    "isbn": "ISBN",
    "issn": "ISSN",
    "editor": "editor",
}
DETAILS = {"key", "type", "tags", "automatic_tags", "notes", "extra", *CITATION_FIELDS}
DETAILS |= {"first_page"}
# Zotero joins an item's notes with "; ", and each but arXiv's comment is an HTML block.
NOTE_BOUNDARY = re.compile(r"(?<=</div>); |(?<=</p>); |; (?=<div|<p>|Comment: )")


def field_named(name: str) -> str | None:
    """The field that a column holds, however its name is spaced or capitalised."""
    return FIELDS.get(_folded(name), (0, None))[1]


def _folded(name: str) -> str:
    return re.sub(r"\(s\)|[\W_]", "", name.lower())


@lru_cache(maxsize=256)
def _plan(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each known column with its field, the best last. Worked out once for a file's rows."""
    known = [(*FIELDS[_folded(name)], name) for name in names if _folded(name) in FIELDS]
    return [(name, field) for _, field, name in sorted(known, reverse=True)]


def fields_of(row: Mapping[str, object]) -> dict[str, object]:
    return {field: value for name, field in _plan(tuple(row)) if (value := row[name])}


def flat_record(fields: Mapping[str, object]) -> PaperRecord:
    record = PaperRecord(
        title=line_of(fields.get("title")),
        abstract=text_of(fields.get("abstract")),
        venue=venue_of(fields.get("venue")),
        year=values.year_of(fields.get("year")),
        url=web_address(fields.get("url")),
        pdf_url=web_address(fields.get("pdf_url")),
        links=_links(fields),
    )
    set_authors(record, names_of(_authors_among(fields.get("authors"))))
    if not fields.keys().isdisjoint(DETAILS):
        _add_details(record, fields)
    return record


def _authors_among(creators: object) -> object:
    """Zotero's JSON lists editors and translators too. They stand in only if nobody wrote it."""
    if not (isinstance(creators, list) and isinstance(creators[0], dict)):
        return creators
    authors = [one for one in creators if object_of(one).get("creatorType", "author") == "author"]
    return authors or creators


def _texts(value: object, key: str) -> object:
    """Zotero's JSON has each tag and each note as an object."""
    if not isinstance(value, list):
        return value
    return [one.get(key) if isinstance(one, dict) else one for one in value]


def _links(fields: Mapping[str, object]) -> list[str]:
    links = [
        link
        for scheme in ID_SCHEMES
        if scheme in fields
        for link in values.id_links(scheme, fields[scheme])
    ]
    if listed := fields.get("identifiers"):
        links += values.tags_of(listed)
    if "url" in fields and not web_address(fields["url"]):
        # A column of links often holds bare ids too.
        link = text_of(fields["url"])
        links += values.doi_links(link) or ([link] if identify(link) else [])
    return links


def _add_details(record: PaperRecord, fields: Mapping[str, object]) -> None:
    extra = text_of(fields.get("extra"))
    # Not only at the start of a line: Zotero's CSV turns line breaks into spaces.
    key = re.search(r"\bCitation Key: *(\S+)", extra, re.IGNORECASE)
    record.citation_key = key[1] if key else line_of(fields.get("key"))
    record.links += values.labelled_links(extra)
    record.csl |= _csl(fields)
    record.tags = values.distinct(
        values.tags_of(_texts(fields.get("tags"), "tag"))
        + values.tags_of(fields.get("automatic_tags"))
    )
    added = values.time_of(fields.get("added"))
    record.notes = [
        NoteRecord(body, created_at=added)
        for notes in list_of(_texts(fields.get("notes"), "note"))
        for note in NOTE_BOUNDARY.split(text_of(notes))
        if (body := as_markdown(note))
    ]


def _csl(fields: Mapping[str, object]) -> Csl:
    kind = item_type(text_of(fields.get("type")))
    ends = filter(None, (text_of(fields.get(name)) for name in ("first_page", "last_page")))
    fields = {"pages": "-".join(ends), **fields}
    variables = {variable: fields.get(name) for name, variable in CITATION_FIELDS.items()}
    container = {"container-title": fields.get("venue"), "issued": fields.get("year")}
    return clean_csl({"type": kind, **variables, **(container if kind else {})})
