"""Names the values in known fields that gave nothing, so that none is dropped in silence."""

from collections.abc import Mapping

from postil.records import values
from postil.records.identifiers import identify
from postil.records.record import PaperRecord

ID_SCHEMES = ("doi", "arxiv", "openreview", "pmid")
UNREAD = {
    "year": "year could not be read",
    "url": "link is not a web address",
    "pdf_url": "PDF is not a web address",
    "doi": "DOI is not valid",
    "arxiv": "arXiv id is not valid",
    "openreview": "OpenReview id is not valid",
    "pmid": "PubMed id is not valid",
    "added": "date added is incomplete or ambiguous (write it as YYYY-MM-DD)",
}


def warn_of_unread(record: PaperRecord, given: Mapping[str, object]) -> None:
    """`given` has what the source says, under the names in UNREAD."""
    record.warnings += [
        f"its {problem}: “{values.line_of(value)[:100] or str(value)[:100]}”"
        for field, problem in UNREAD.items()
        if (value := given.get(field)) and not _was_read(record, field, value)
    ]


def _was_read(record: PaperRecord, field: str, value: object) -> bool:
    if field in ID_SCHEMES:
        return any(map(identify, values.id_links(field, value)))
    if field == "url":
        return bool(values.web_address(value) or bare_links(value))
    if field == "year":
        return bool(record.year or record.csl.get("issued"))
    return bool(record.added_at if field == "added" else record.pdf_url)


def bare_links(value: object) -> list[str]:
    """A field for links often holds a bare id."""
    link = values.text_of(value)
    if not link or values.web_address(link):
        return []
    return values.doi_links(link) or ([link] if identify(link) else [])
