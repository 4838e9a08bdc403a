"""Reads CSL-JSON, and Crossref's JSON, which is CSL with lists and JATS in it."""

from postil.formats.markup import as_markdown, plain_line, plain_paragraphs
from postil.formats.remarks import add_remark
from postil.formats.rich_titles import set_title
from postil.formats.unread import bare_links, warn_of_unread
from postil.records import values
from postil.records.csl import NAME_VARIABLES, TEXT_VARIABLES, VARIABLES, from_csl
from postil.records.dates import date_of
from postil.records.item_types import TYPES, item_type
from postil.records.record import NoteRecord, PaperRecord
from postil.records.values import Json, line_of, list_of, object_of, text_of, web_address

DATES = ("issued", "published", "published-print", "published-online", "created")
CSL_KEYS = {"issued", "container-title", "citation-key", "title-short", "event-title"}
# What Crossref and older versions of CSL call some variables.
OTHER_NAMES = {
    "title-short": ("shortTitle",),
    "container-title-short": ("short-container-title", "journalAbbreviation"),
    "event-title": ("event",),
    "publisher": ("institution",),
    "publisher-place": ("publisher-location",),
    "page": ("article-number",),
    "edition": ("edition-number",),
    "genre": ("degree",),
    "DOI": ("doi",),
    "URL": ("url",),
}
READ_APART = {
    "id",
    "citation-key",
    "subtitle",
    "abstract",
    "keyword",
    "categories",
    "annote",
    "PMID",
}
USED = {*VARIABLES, *DATES, *READ_APART, *OTHER_NAMES}.union(*OTHER_NAMES.values())


def is_crossref(item: Json) -> bool:
    return "DOI" in item and ("indexed" in item or isinstance(item.get("title"), list))


def is_csl(item: Json) -> bool:
    if not CSL_KEYS.isdisjoint(item):
        return True
    is_described = not {"title", "abstract", "DOI", "URL"}.isdisjoint(item)
    return is_described and {"type", "id"} <= item.keys() and {"authors", "year"}.isdisjoint(item)


def csl_record(item: Json) -> PaperRecord:
    csl = _as_csl(item)
    record = from_csl(csl)
    set_title(record, _title(item))
    record.abstract = plain_paragraphs(item.get("abstract"))
    record.pdf_url = _pdf_url(item)
    record.links = values.distinct(
        record.links
        + bare_links(csl["URL"])
        + values.labelled_links(text_of(item.get("number")))
        + text_of(object_of(item.get("custom")).get("identifiers")).split()
    )
    record.citation_key = _key(item)
    record.citation_count = values.count_of(item.get("is-referenced-by-count"))
    record.tags = values.tags_of(item.get("keyword") or item.get("categories"))
    record.notes = [NoteRecord(body)] if (body := as_markdown(text_of(item.get("annote")))) else []
    if not is_crossref(item):  # Its replies are full of its own bookkeeping.
        record.unused = [name for name, value in item.items() if value and name not in USED]
        given = {"doi": csl["DOI"], "pmid": item.get("PMID"), "url": csl["URL"]}
        warn_of_unread(record, given | {"year": item.get("issued")})
        if (kind := line_of(item.get("type"))) and kind not in TYPES and not item_type(kind):
            record.warnings.append(f"its type is not one of CSL's: “{kind[:100]}”")
    add_remark(record, text_of(item.get("note")))
    return record


def _as_csl(item: Json) -> Json:
    csl = dict(item)
    for name, others in OTHER_NAMES.items():
        csl[name] = next(filter(None, map(item.get, (name, *others))), None)
    kind = text_of(item.get("type"))
    csl["type"] = kind if kind in TYPES else item_type(kind) or "document"
    if is_crossref(item):
        # It names the archives that keep a copy, and a chapter's series before its book.
        *series, container = list_of(item.get("container-title")) or [None]
        is_in_book = series and csl["type"] in ("chapter", "paper-conference")
        csl |= {"container-title": container, "collection-title": series} if is_in_book else {}
        csl["archive"] = None
        if csl["type"] in ("article", "thesis"):  # The server or school, not who registered it.
            csl["publisher"] = item.get("institution") or csl["publisher"]
    csl |= {name: _line(csl[name]) for name in TEXT_VARIABLES if csl.get(name)}
    for name in NAME_VARIABLES:
        if isinstance(csl.get(name), list):
            csl[name] = [_without_markup(person) for person in csl[name]]
    dates = (date_of(item.get(name)) for name in DATES)
    return csl | {"title": None, "note": None, "issued": next(filter(None, dates), None)}


def _line(value: object) -> str:
    """Some services give an object with a name, or a list, where CSL has text."""
    first = next(iter(list_of(value)), None)
    return plain_line(object_of(first).get("name") or first)


def _without_markup(person: object) -> object:
    if not isinstance(person, dict):
        return plain_line(person)
    return {part: plain_line(text) for part, text in person.items()}


def _title(item: Json) -> str:
    title, subtitle = text_of(item.get("title")), text_of(item.get("subtitle"))
    is_whole = plain_line(subtitle).lower() in plain_line(title).lower()
    return title if is_whole or not title else f"{title}: {subtitle}"


def _pdf_url(item: Json) -> str | None:
    links = map(object_of, list_of(item.get("link")))
    pdfs = [link.get("URL") for link in links if link.get("content-type") == "application/pdf"]
    return web_address(pdfs)


def _key(item: Json) -> str | None:
    """An item's id is its citation key, unless it is a URL or a row number."""
    if key := line_of(item.get("citation-key")):
        return key
    key = line_of(item.get("id"))
    return None if "/" in key or key.isdigit() else key
