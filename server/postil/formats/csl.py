"""Reads CSL-JSON, and Crossref's JSON, which is CSL with lists and JATS in it."""

from postil.formats.markup import as_markdown, plain_line, plain_paragraphs
from postil.records import values
from postil.records.csl import clean_csl
from postil.records.item_types import TYPES, item_type
from postil.records.names import authors_of
from postil.records.record import NoteRecord, PaperRecord
from postil.records.values import Json, line_of, list_of, object_of, text_of, web_address
from postil.records.venues import venue_of

DATES = ("issued", "published", "published-print", "published-online", "created")
CSL_KEYS = {"issued", "container-title", "citation-key", "title-short", "event-title"}


def is_crossref(item: Json) -> bool:
    return "DOI" in item and ("indexed" in item or isinstance(item.get("title"), list))


def is_csl(item: Json) -> bool:
    if not CSL_KEYS.isdisjoint(item):
        return True
    is_described = not {"title", "abstract", "DOI", "URL"}.isdisjoint(item)
    return is_described and {"type", "id"} <= item.keys() and {"authors", "year"}.isdisjoint(item)


def csl_record(item: Json) -> PaperRecord:
    kind = text_of(item.get("type"))
    container = plain_line(item.get("container-title") or item.get("event-title"))
    note = text_of(item.get("note"))
    return PaperRecord(
        title=_title(item),
        authors=[plain_line(name) for name in authors_of(item.get("author"))],
        abstract=plain_paragraphs(item.get("abstract")),
        venue=venue_of(container),
        year=next(filter(None, (_year(item.get(name)) for name in DATES)), None),
        url=web_address(item.get("URL") or item.get("url")),
        pdf_url=_pdf_url(item),
        links=values.distinct(
            values.doi_links(item.get("DOI") or item.get("doi"))
            + values.id_links("pmid", item.get("PMID"))
            + values.id_links("arxiv", object_of(item.get("custom")).get("arxiv"))
            + values.labelled_links(f"{note} {text_of(item.get('number'))}")
        ),
        citation_key=_key(item),
        csl=clean_csl(
            item
            | {"type": kind if kind in TYPES else item_type(kind), "container-title": container}
            | {"title": None, "note": None}
        ),
        tags=values.tags_of(item.get("keyword") or item.get("categories")),
        notes=[NoteRecord(body)] if (body := as_markdown(text_of(item.get("annote")))) else [],
    )


def _title(item: Json) -> str:
    title, subtitle = plain_line(item.get("title")), plain_line(item.get("subtitle"))
    return f"{title}: {subtitle}" if title and subtitle.lower() not in title.lower() else title


def _year(date: object) -> int | None:
    if not isinstance(date, dict):
        return values.year_of(date)
    parts = list_of(date.get("date-parts"))
    return values.year_of(parts[0] if parts else date.get("raw") or date.get("literal"))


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
