"""Reads conference lists: Paper Copilot's, and those of icml.cc, neurips.cc and iclr.cc."""

import re

from postil.formats.bibtex import embedded_record
from postil.formats.headings import Group
from postil.formats.markup import decode_entities
from postil.records import values
from postil.records.identifiers import identify
from postil.records.names import authors_of
from postil.records.record import PaperRecord
from postil.records.values import Json, line_of, text_of, web_address
from postil.records.venues import known_venue

HOSTS = {"ICML": "icml.cc", "NeurIPS": "neurips.cc", "ICLR": "iclr.cc"}
EDITION = re.compile(r"\b(icml|neurips|nips|iclr)\.cc/(?:virtual/)?(\d{4})\b", re.IGNORECASE)
NOT_ACCEPTED = re.compile(r"reject|withdraw|^active$", re.IGNORECASE)
# A talk's paper_url may be a placeholder such as "…?id=2025-Oral--1234-abcd".
PLACEHOLDER = re.compile(r"id=\d{4}-[A-Za-z]+-")


def edition_in_name(name: str) -> Group:
    """The venue and year of a file named like "icml2025.json" or "iclr-2026-orals-posters"."""
    found = re.search(r"(?<![A-Za-z])([A-Za-z]+)[-_ ]?((?:19|20)\d\d)", name)
    venue = known_venue(found[1]) if found else None
    return Group(venue, int(found[2])) if found and venue else Group()


def _edition(*addresses: object) -> Group | None:
    found = EDITION.search(" ".join(map(text_of, addresses)))
    return Group(known_venue(found[1]), int(found[2])) if found else None


def is_paper_copilot(row: Json) -> bool:
    return "title" in row and "status" in row and ("site" in row or "track" in row)


def paper_copilot_record(row: Json, hint: Group) -> PaperRecord:
    record = embedded_record(row.get("bibtex"))
    record.title = line_of(decode_entities(text_of(row.get("title"))))
    record.abstract = decode_entities(text_of(row.get("abstract")))
    # Where the names agree, `to_csl` still takes their parts from the citation.
    record.authors = authors_of(
        decode_entities(text_of(row.get("author") or row.get("author_site")))
    )
    record.citation_count = values.count_of(row.get("gs_citation"))
    edition = _edition(row.get("site"))
    if edition:
        record.venue, record.year = edition
    record.venue, record.year = record.venue or hint.venue, record.year or hint.year
    if record.venue and NOT_ACCEPTED.search(text_of(row.get("status"))):
        record.venue = f"Submitted to {record.venue}"
        record.csl = {}
    elif record.venue and row.get("status") == "Workshop":
        record.venue += " Workshop"
    pages = values.distinct(web_address(row.get(name)) for name in ("oa", "site", "openreview"))
    record.links = values.distinct(
        [*record.links, record.url, *pages[1:], *values.id_links("arxiv", row.get("arxiv"))]
    )
    record.links += values.doi_links(row.get("doi"))
    record.url = pages[0] if pages else record.url
    record.pdf_url = web_address(row.get("pdf")) or record.pdf_url
    return record


def is_site_event(row: Json) -> bool:
    return "name" in row and ("virtualsite_url" in row or "eventtype" in row)


def site_event_record(row: Json, hint: Group) -> PaperRecord:
    page = text_of(row.get("virtualsite_url"))
    edition = _edition(page, row.get("sourceurl"), row.get("url"))
    venue = hint.venue or (edition.venue if edition else None)
    year = values.year_of(page.partition("/virtual/")[2][:4]) or (edition or hint).year
    if page.startswith("/") and venue in HOSTS:
        page = f"https://{HOSTS[venue]}{page}"
    paper = web_address(row.get("paper_url"))
    pdf = web_address(row.get("paper_pdf_url"))
    links = [link for link in (paper, pdf) if link and _names_one_paper(link)]
    # A talk is not a second paper, so its own page must not count as another id at the venue.
    is_talk = text_of(row.get("eventtype")).lower() != "poster" and row.get("related_events_ids")
    return PaperRecord(
        title=line_of(decode_entities(text_of(row.get("name")))),
        authors=[line_of(decode_entities(name)) for name in authors_of(row.get("authors"))],
        abstract=decode_entities(text_of(row.get("abstract"))),
        venue=venue,
        year=year,
        url=None if is_talk else web_address(page),
        pdf_url=pdf if pdf and not pdf.endswith(".html") else None,
        links=links,
    )


def _names_one_paper(link: str) -> bool:
    return not PLACEHOLDER.search(link) and not (identify(link) or "url:").startswith("url:")
