"""Tells a heading over many papers, such as "ICML 2025 Papers", from the title of one."""

import re
from typing import NamedTuple

from postil.records.venues import known_venue, venue_of

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|(?<=[A-Za-z])\s?['’]\d\d\b")
LIST_WORDS = {
    "papers", "paper", "abstracts", "list", "reading", "accepted", "orals", "posters",
    "spotlights", "bibliography", "references", "links", "library",
}  # fmt: skip
SMALL_WORDS = {
    "of", "the", "from", "at", "in", "for", "to", "my", "our", "all", "and", "selected", "main",
    "track", "part", "read", "oral", "poster", "spotlight", "conference", "proceedings",
}  # fmt: skip


class Group(NamedTuple):
    venue: str | None = None
    year: int | None = None


def group_of(heading: str) -> Group | None:
    """The venue and year that a heading gives, or None if it may be a paper's title."""
    dated = YEAR.search(heading)
    year = None
    if dated:
        year = int(dated[0]) if dated[0].isdigit() else 2000 + int(dated[0][-2:])
    undated = YEAR.sub(" ", heading)
    words = re.findall(r"[A-Za-z][A-Za-z0-9&+-]*", undated)
    rest = [word for word in words if word.lower() not in LIST_WORDS | SMALL_WORDS]
    listing = any(word.lower() in LIST_WORDS for word in words)
    if not rest:
        return Group(None, year) if listing or year else None
    if venue := known_venue(venue_of(" ".join(rest)) or "") or _spelt_out(undated):
        return Group(venue, year)
    is_acronym = sum(map(str.isupper, rest[0])) > 1
    return Group(rest[0], year) if year and len(rest) == 1 and is_acronym else None


def _spelt_out(heading: str) -> str | None:
    words = [word for word in heading.split() if word.lower() not in LIST_WORDS]
    return known_venue(venue_of(" ".join(words)) or "")
