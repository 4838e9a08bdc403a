"""What a file, a web page or an outside service says about one paper."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(slots=True)
class NoteRecord:
    """A note that came with a paper, such as a Zotero note or a Hypothesis annotation."""

    body: str
    tags: list[str] = field(default_factory=list)
    quote: dict[str, str] | None = None  # exact, prefix and suffix
    created_at: datetime | None = None
    updated_at: datetime | None = None
    source_id: str | None = None  # its id where it came from, so a second import adds nothing


@dataclass(slots=True)
class PaperRecord:
    title: str | None = None
    authors: list[str] = field(default_factory=list)  # "Given Family"
    abstract: str | None = None
    venue: str | None = None
    year: int | None = None
    url: str | None = None
    pdf_url: str | None = None
    # Further URLs, and ids as "scheme:value". `identifiers.identify` makes them canonical.
    links: list[str] = field(default_factory=list)
    citation_key: str | None = None
    # The rest of the citation under BibTeX's field names, with the entry's kind under "type".
    citation: dict[str, str] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    notes: list[NoteRecord] = field(default_factory=list)
    where: str = ""  # its place in the source, such as "line 12"


@dataclass(frozen=True, slots=True)
class Skipped:
    where: str
    reason: str
