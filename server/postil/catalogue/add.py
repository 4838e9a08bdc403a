"""Adds records to the catalogue, one paper for each work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import insert, select

from postil.catalogue import merging
from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.core.sql import rows_where_in, upsert
from postil.models.papers import DuplicateCandidate, Merge
from postil.papers import storage
from postil.papers.drafts import Draft
from postil.papers.fingerprint import Fingerprint
from postil.papers.identity import Evidence, IdentityVerdict, compare
from postil.papers.matcher import DuplicateMatcher, IdentityMatch, Outcome, agreeing

_DOUBTS_FOR_ONE_RECORD = 3
# Others wait while a plan is written. In units of one new paper, which takes about 0.2 ms:
_MOST_EFFORT = 1000
_EFFORT_OF_A_JOIN = 4
_EFFORT_OF_A_MERGE = 100


class _Absorption(NamedTuple):
    kept: Draft
    merged: Draft
    reason: str


@dataclass
class CataloguePlan:
    """What a batch of records would change. Nothing is written until `write`."""

    outcomes: list[Outcome] = field(default_factory=list)
    changed: dict[Draft, None] = field(default_factory=dict)
    absorptions: list[_Absorption] = field(default_factory=list)
    joins: list[tuple[Draft, str, str]] = field(default_factory=list)  # version's id, reason
    doubts: list[tuple[Draft, Draft, IdentityVerdict]] = field(default_factory=list)

    @property
    def effort(self) -> int:
        joins, merges = len(self.joins), len(self.absorptions)
        return len(self.changed) + joins * _EFFORT_OF_A_JOIN + merges * _EFFORT_OF_A_MERGE

    def survivor(self, draft: Draft) -> Draft:
        for absorption in self.absorptions:
            if absorption.merged is draft:
                draft = absorption.kept
        return draft

    def write(self) -> None:
        with writing():
            storage.store(list(self.changed))
            joins = [
                {"paper_id": draft.id, "merged_id": id_, "appearance_ids": [id_], "reason": reason}
                for draft, id_, reason in self.joins
            ]
            doubts = [
                {"paper_id": a.id, "other_id": b.id, "reason": v.reason, "likeness": v.likeness}
                for a, b, v in self.doubts
            ]
            if joins:
                db.session.execute(insert(Merge), joins)
            if doubts:
                db.session.execute(upsert(DuplicateCandidate).on_conflict_do_nothing(), doubts)
            for kept, merged, reason in self.absorptions:
                merging.merge(kept.id, merged.id, reason)


class _Planner:
    def __init__(self, known: Iterable[Draft], from_this_file: set[str]) -> None:
        self.plan = CataloguePlan()
        self._matcher = DuplicateMatcher(known, from_this_file)
        # A batch's ids start alike, which keeps its rows together in every index.
        self._prefix = new_id()[:6]

    def place(self, record: Fingerprint) -> None:
        record.record.id = self._prefix + new_id()[6:]
        found = self._matcher.matches(record)
        matches = [match for match in found if match.draft.catalogue]
        outcome = self._place_among(record, matches)
        self.plan.outcomes.append(outcome)
        self._matcher.settle(outcome)
        if outcome.change != "unchanged":
            self.plan.changed[outcome.draft] = None
            self._absorb_private_copies(record, outcome.draft, found)

    def _place_among(self, record: Fingerprint, matches: list[IdentityMatch]) -> Outcome:
        for verdict, draft in matches:
            if verdict.same and not all(record.record.adds_to(one.record) for one in draft.known):
                return Outcome("unchanged", draft)
        group = agreeing(record, matches)
        if not group:
            added = Draft(record.record.id, [record], catalogue=True, spaces=())
            for verdict, draft in matches[:_DOUBTS_FOR_ONE_RECORD]:
                self.plan.doubts.append((draft, added, verdict))
            return Outcome("added", added)
        verdict, kept = group[0]
        kept.prints.append(record)
        self.plan.joins.append((kept, record.record.id, verdict.reason))
        for verdict, other in group[1:]:
            if not _told_apart(kept, other):
                self._absorb(kept, other, verdict.reason)
        return Outcome("merged", kept)

    def _absorb_private_copies(
        self, record: Fingerprint, kept: Draft, matches: Sequence[IdentityMatch]
    ) -> None:
        for verdict, draft in matches:
            sure = verdict.evidence > Evidence.SIMILAR_TITLE
            if sure and not (
                draft.catalogue or _disputed(record, draft) or _told_apart(kept, draft)
            ):
                self._absorb(kept, draft, verdict.reason)

    def _absorb(self, kept: Draft, merged: Draft, reason: str) -> None:
        self._matcher.remove(merged)
        if merged.catalogue:
            kept.arriving += merged.known
        self.plan.absorptions.append(_Absorption(kept, merged, reason))


def _disputed(record: Fingerprint, draft: Draft) -> bool:
    """One member's wrong text must not move the notes of others who share the paper's id."""
    own = map(draft.prints_in, draft.records)
    titled = [prints for prints in own if any(one.title and not one.stub for one in prints)]
    return not all(compare([record], prints).same for prints in titled)


def _told_apart(a: Draft, b: Draft) -> bool:
    dismissed = select(DuplicateCandidate.id).where(
        DuplicateCandidate.dismissed, DuplicateCandidate.other_id.in_((a.id, b.id))
    )
    return any(rows_where_in(dismissed, DuplicateCandidate.paper_id, (a.id, b.id)))


def plan_additions(
    records: Sequence[Fingerprint], known: Iterable[Draft], from_this_file: set[str]
) -> CataloguePlan:
    """`known` holds the records' look-alikes, and `from_this_file` the ids of the papers that
    earlier batches of the same file came to. The plan may cover only the first records."""
    planner = _Planner((draft for draft in known if not draft.sample), from_this_file)
    for record in records:
        planner.place(record)
        if planner.plan.effort > _MOST_EFFORT:
            break
    return planner.plan
