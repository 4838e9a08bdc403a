"""What a file, a web page or an outside service says about one paper."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any

Csl = dict[str, Any]  # an item of CSL-JSON
Opener = Callable[[], IO[bytes]]


@dataclass(slots=True)
class NoteRecord:
    """A note that came with a paper, such as a Zotero note or a Hypothesis annotation."""

    body: str
    tags: list[str] = field(default_factory=list)
    quote: dict[str, str] | None = None  # exact, prefix and suffix
    created_at: datetime | None = None
    updated_at: datetime | None = None
    source_id: str | None = None  # its id where it came from, so a second import adds nothing
    is_highlight: bool = False  # it was made in a reader, and the report counts it apart
    colour: str | None = None  # such as "#ffd400"
    source: dict[str, Any] | None = None  # as a note's, but without the file's hash
    made_in: "AttachmentRecord | None" = None


@dataclass(slots=True)
class AttachmentRecord:
    """A file or a saved page that a reference manager keeps with a paper."""

    title: str
    url: str | None = None  # where it was downloaded from
    source_id: str | None = None
    is_pdf: bool = False
    open: Opener | None = None  # for a PDF whose content came along
    sha256: str | None = None  # once that has been read
    size: int = 0
    problem: str | None = None  # a clause, such as "is not a PDF"


@dataclass(frozen=True, slots=True, eq=False)
class ListRecord:
    """A list that a library brings, such as a Zotero collection. Two may have one name."""

    name: str
    source_id: str | None = None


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
    # What the source says beyond the fields above. `records.csl.to_csl` gives the whole item.
    csl: Csl = field(default_factory=dict)
    citation_count: int | None = None  # how often it is cited, if the source says
    tags: list[str] = field(default_factory=list)
    notes: list[NoteRecord] = field(default_factory=list)
    attachments: list[AttachmentRecord] = field(default_factory=list)
    lists: list[ListRecord] = field(default_factory=list)
    added_at: datetime | None = None  # when it entered the library that it comes from
    source_id: str | None = None  # its id there, such as "zotero:ABCD2345"
    # It has only notes and attachments, for the item with this source id in an earlier import.
    parent_id: str | None = None
    is_annotation: bool = False  # it is only the page that a note was written on
    is_private: bool = False  # it never enters the catalogue
    is_saved: bool = False  # it is saved to the importer's library, whatever the target
    unused: list[str] = field(default_factory=list)  # the source's fields that nothing read
    warnings: list[str] = field(default_factory=list)  # clauses about what could not be read
    where: str = ""  # its place in the source, such as "line 12"


@dataclass(frozen=True, slots=True)
class Skipped:
    where: str
    reason: str
