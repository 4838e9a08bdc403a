"""Reads the notes of OpenReview's APIs. Version 2 wraps each field as {"value": ...}."""

import re
from datetime import UTC, datetime

from postil.formats.bibtex import embedded_record
from postil.records import values
from postil.records.names import authors_of
from postil.records.record import PaperRecord
from postil.records.values import Json, line_of, text_of, web_address
from postil.records.venues import known_venue, venue_of

SITE = "https://openreview.net"
VENUE_ID = re.compile(r"([A-Za-z]+)\.(?:cc|org)/(\d{4})/(.+)")
NOT_ACCEPTED = re.compile(r"(?:/|Rejected_|Withdrawn_)Submission$|/Rejected|/Withdrawn")
READ = {"_bibtex", "title", "abstract", "authors", "venue", "venueid", "pdf", "html"}
NOT_IN_PAPER = "it is a review or a comment, not a paper"


def is_openreview(note: Json) -> bool:
    content = note.get("content")
    return isinstance(content, dict) and ("forum" in note or "id" in note or "title" in content)


def fields_of_note(note: Json) -> Json:
    return {
        name: value.get("value") if isinstance(value, dict) else value
        for name, value in values.object_of(note.get("content")).items()
    }


def openreview_record(note: Json) -> PaperRecord | str:
    note_id = text_of(note.get("id"))
    if note.get("replyto") or (note_id and text_of(note.get("forum")) not in ("", note_id)):
        return NOT_IN_PAPER
    content = fields_of_note(note)
    record = embedded_record(content.get("_bibtex"))
    record.title = line_of(content.get("title"))
    record.abstract = text_of(content.get("abstract"))
    record.authors = authors_of(content.get("authors"))
    venue, year = _venue(note, content)
    record.venue = venue or record.venue
    record.year = year or record.year or _year(note.get("pdate") or note.get("cdate"))
    pdf = text_of(content.get("pdf"))
    record.pdf_url = SITE + pdf if pdf.startswith("/") else web_address(pdf)
    record.links = values.distinct([*record.links, record.url, web_address(content.get("html"))])
    if note_id:
        record.url = f"{SITE}/forum?id={note_id}"
    record.unused = [name for name, value in content.items() if value and name not in READ]
    return record


def _venue(note: Json, content: Json) -> tuple[str | None, int | None]:
    label = line_of(content.get("venue"))
    venue_id = text_of(content.get("venueid")) or text_of(note.get("invitation")).split("/-/")[0]
    parts = VENUE_ID.fullmatch(venue_id)
    if not parts:
        return venue_of(label), values.year_of(label)
    name = known_venue(parts[1]) or parts[1]
    if NOT_ACCEPTED.search(venue_id):
        name = f"Submitted to {name}"
    elif parts[3].lower().startswith("workshop"):
        name = f"{name} {parts[3].replace('/', ' ')}"
    return name, int(parts[2])


def _year(milliseconds: object) -> int | None:
    if not isinstance(milliseconds, int) or not 0 < milliseconds < 10**13:
        return None
    return datetime.fromtimestamp(milliseconds / 1000, UTC).year
