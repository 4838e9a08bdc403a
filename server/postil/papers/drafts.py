"""Papers in memory, where an import or a save works out what it will change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, select

from postil.core.sql import rows_where_in
from postil.models.papers import Appearance, Identifier, Paper
from postil.papers.fingerprint import Fingerprint
from postil.papers.version import STORED_FIELDS, VERSION_FIELDS, Version, by_authority, combine

T = TypeVar("T")
_MOST_PARAMETERS = 10_000
_PAPER_FIELDS = (*STORED_FIELDS, "id")
_FLAGS = ("catalogue", "sample", "shared", "combined", "number")
_IDENTIFIERS = select(Identifier.value, Identifier.paper_id)
_APPEARANCES = select(
    Appearance.paper_id, *(getattr(Appearance, name) for name in VERSION_FIELDS)
).order_by(Appearance.position)


@dataclass(eq=False)
class Draft:
    id: str
    prints: list[Fingerprint]  # one for each version, oldest first
    catalogue: bool = False
    sample: bool = False
    shared: bool = False
    combined: bool = False
    number: int | None = None  # None until it is stored
    # The versions of papers that it is about to absorb.
    arriving: list[Fingerprint] = field(default_factory=list)
    # Only when matching for one account: which of its spaces hold the paper, and whether any
    # space but its personal one does.
    held_in: set[str] = field(default_factory=set)
    held_by_others: bool = False

    @property
    def known(self) -> list[Fingerprint]:
        return self.prints + self.arriving

    @property
    def versions(self) -> list[Version]:
        return [fingerprint.record for fingerprint in self.prints]

    @property
    def shown(self) -> Version:
        if len(self.prints) == 1:
            return self.prints[0].record
        return combine(by_authority(self.versions))

    @property
    def identifiers(self) -> set[str]:
        return {one for fingerprint in self.prints for one in fingerprint.identifiers}

    @property
    def keys(self) -> set[int]:
        return {key for fingerprint in self.prints for key in fingerprint.keys}


def fingerprints(
    versions: Sequence[Version], also_known_as: Iterable[str] = ()
) -> list[Fingerprint]:
    """Of one paper's versions, without the identifiers that an admin struck out."""
    withdrawn = {one for version in versions for one in version.withdrawn}
    return [Fingerprint(one, {*one.identifiers, *also_known_as} - withdrawn) for one in versions]


def chunks(items: Iterable[T], size: int = _MOST_PARAMETERS) -> Iterator[list[T]]:
    listed = list(items)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def load_drafts(
    column: Any, values: Iterable[Any], *conditions: ColumnElement[bool]
) -> list[Draft]:
    """The papers whose `column` is among the values, oldest first."""
    columns = select(*(getattr(Paper, name) for name in (*_PAPER_FIELDS, *_FLAGS)))
    papers = list(rows_where_in(columns.where(*conditions), column, values))
    versions = appearances_of([paper.id for paper in papers if paper.combined])
    identifiers = identifiers_of([paper.id for paper in papers if not paper.combined])
    drafts = []
    for paper in sorted(papers, key=lambda paper: paper.number):
        if not paper.combined:
            text = dict(zip(_PAPER_FIELDS, paper, strict=False))
            versions[paper.id] = [Version(**text, identifiers=identifiers[paper.id])]
        flags = dict(zip(_FLAGS, paper[len(_PAPER_FIELDS) :], strict=True))
        drafts.append(Draft(paper.id, fingerprints(versions[paper.id]), **flags))
    return drafts


def identifiers_of(paper_ids: Sequence[str]) -> defaultdict[str, list[str]]:
    found = defaultdict(list)
    for value, paper_id in sorted(rows_where_in(_IDENTIFIERS, Identifier.paper_id, paper_ids)):
        found[paper_id].append(value)
    return found


def appearances_of(paper_ids: Sequence[str]) -> defaultdict[str, list[Version]]:
    found = defaultdict(list)
    for paper_id, *values in rows_where_in(_APPEARANCES, Appearance.paper_id, paper_ids):
        found[paper_id].append(Version(*values))
    return found


def papers_by_id(paper_ids: Iterable[str]) -> dict[str, Paper]:
    return {paper.id: paper for (paper,) in rows_where_in(select(Paper), Paper.id, paper_ids)}
