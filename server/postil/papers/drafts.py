"""Papers in memory, where an import or a save works out what it will change."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, select

from postil.core.sql import rows_where_in
from postil.models.papers import Appearance, Identifier, Paper
from postil.papers.fingerprint import Fingerprint, fingerprints
from postil.papers.space_records import SpaceDraft, records_of
from postil.papers.version import (
    STORED_FIELDS,
    VERSION_FIELDS,
    Version,
    agreed,
    by_authority,
    combine,
)
from postil.papers.view import View, view_of

T = TypeVar("T")
_MOST_PARAMETERS = 10_000
_PAPER_FIELDS = (*STORED_FIELDS, "id")
_FLAGS = ("catalogue", "sample", "combined", "number")
_IDENTIFIERS = select(Identifier.value, Identifier.paper_id)
_APPEARANCES = select(
    Appearance.paper_id, *(getattr(Appearance, name) for name in VERSION_FIELDS)
).order_by(Appearance.position)


@dataclass(eq=False)
class Draft:
    id: str
    prints: list[Fingerprint]  # one for each version that is common to all, oldest first
    catalogue: bool = False
    sample: bool = False
    combined: bool = False
    number: int | None = None  # None until it is stored
    records: dict[str, SpaceDraft] = field(default_factory=dict)  # by space
    # The spaces whose records it is matched on. None means all.
    spaces: Collection[str] | None = None
    # The versions of papers that it is about to absorb.
    arriving: list[Fingerprint] = field(default_factory=list)
    # Only when matching for one account: which of its spaces hold a paper outside the catalogue.
    held_in: set[str] = field(default_factory=set)

    @property
    def known(self) -> list[Fingerprint]:
        """All that a record is compared with."""
        if not self.records:
            return self.prints + self.arriving
        counted = (one for one in self.records if self.spaces is None or one in self.spaces)
        return self.prints + self.arriving + [one for id_ in counted for one in self.prints_in(id_)]

    @property
    def versions(self) -> list[Version]:
        return [fingerprint.record for fingerprint in self.prints]

    @property
    def shown(self) -> Version:
        """What everybody who sees the paper may see."""
        if len(self.prints) == 1:
            return self.prints[0].record
        if self.prints:
            return combine(by_authority(self.versions))
        return agreed([self.view_in(space_id).shown for space_id in self.records])

    @property
    def identifiers(self) -> set[str]:
        return {one for fingerprint in self.known for one in fingerprint.identifiers}

    @property
    def keys(self) -> set[int]:
        own = (one for space_id in self.records for one in self.prints_in(space_id))
        return {key for fingerprint in (*self.prints, *own) for key in fingerprint.keys}

    def record_in(self, space_id: str, writer: str) -> SpaceDraft:
        return self.records.get(space_id) or SpaceDraft(writer)

    def view_in(self, space_id: str) -> View:
        return view_of(self.versions, [self.records.get(space_id)])

    def prints_in(self, space_id: str) -> list[Fingerprint]:
        record = self.records[space_id]
        if not record.edit:
            return record.prints
        return fingerprints([*record.all_versions, self.view_in(space_id).shown])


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
    records = records_of(paper.id for paper in papers)
    drafts = []
    for paper in sorted(papers, key=lambda paper: paper.number):
        if not paper.combined:
            text = dict(zip(_PAPER_FIELDS, paper, strict=False))
            versions[paper.id] = [Version(**text, identifiers=identifiers[paper.id])]
        flags = dict(zip(_FLAGS, paper[len(_PAPER_FIELDS) :], strict=True))
        draft = Draft(paper.id, fingerprints(versions[paper.id]), **flags)
        draft.records, draft.spaces = records[paper.id], () if paper.catalogue else None
        drafts.append(draft)
    return drafts


def draft_of(paper_id: str) -> Draft:
    return load_drafts(Paper.id, [paper_id])[0]


def common_versions(papers: Sequence[Paper], *, or_agreed: bool) -> dict[str, list[Version]]:
    """With `or_agreed`, a paper that has none gives what all its spaces say alike."""
    versions = appearances_of([paper.id for paper in papers if paper.combined])
    single = [one for one in papers if not one.combined or (or_agreed and not versions[one.id])]
    identifiers = identifiers_of([paper.id for paper in single])
    for paper in single:
        text = {name: getattr(paper, name) for name in _PAPER_FIELDS}
        versions[paper.id] = [Version(**text, identifiers=identifiers[paper.id])]
    return {paper.id: versions[paper.id] for paper in papers}


def identifiers_of(paper_ids: Sequence[str]) -> defaultdict[str, list[str]]:
    found = defaultdict(list)
    rows = rows_where_in(_IDENTIFIERS, Identifier.paper_id, paper_ids)
    for value, paper_id in sorted(map(tuple, rows)):  # Rows are slow to compare.
        found[paper_id].append(value)
    return found


def appearances_of(paper_ids: Sequence[str]) -> defaultdict[str, list[Version]]:
    found = defaultdict(list)
    for paper_id, *values in rows_where_in(_APPEARANCES, Appearance.paper_id, paper_ids):
        found[paper_id].append(Version(*values))
    return found


def papers_by_id(paper_ids: Iterable[str]) -> dict[str, Paper]:
    return {paper.id: paper for (paper,) in rows_where_in(select(Paper), Paper.id, paper_ids)}
