"""Works out what kind of publication a paper is, and where it appeared."""

from postil.exports.item import Item
from postil.formats.entry_types import ENTRY_TYPES
from postil.records.venues import VENUES

# BibTeX's styles complain about an entry of these kinds without its field.
REQUIRED = {
    "article": "journal",
    "inproceedings": "booktitle",
    "incollection": "booktitle",
    "phdthesis": "school",
    "mastersthesis": "school",
    "techreport": "institution",
    "unpublished": "note",
}


def publication_of(item: Item) -> tuple[str, dict[str, str]]:
    """The BibTeX entry type and the fields about its publication, with the venue filled in."""
    fields = dict(item.paper.citation)
    kind = fields.pop("type", None)
    venue = item.paper.venue
    if venue and not fields.keys() & {"journal", "booktitle", "howpublished"}:
        kind, container = _container(kind, venue, fields)
        fields = container | fields
    if kind is None:
        kind = "article" if "journal" in fields else "inproceedings"
    if kind not in ENTRY_TYPES or (kind in REQUIRED and REQUIRED[kind] not in fields):
        kind = "misc"
    return kind, fields


def container_of(fields: dict[str, str]) -> str | None:
    return fields.get("journal") or fields.get("booktitle") or fields.get("howpublished")


def _container(kind: str | None, venue: str, fields: dict[str, str]) -> tuple[str, dict[str, str]]:
    known = VENUES.get(venue)
    if kind is None:
        if venue == "arXiv" or venue.startswith("Submitted to"):
            kind = "misc"
        elif known:
            kind = "article" if known.is_journal else "inproceedings"
        else:
            is_journal = "volume" in fields or "journal" in venue.lower()
            kind = "article" if is_journal else "inproceedings"
    name = {"article": "journal", "misc": "howpublished"}.get(kind, "booktitle")
    is_contained = kind in ("article", "misc", "inproceedings", "incollection")
    return kind, {name: known.cited_as if known else venue} if is_contained else {}
