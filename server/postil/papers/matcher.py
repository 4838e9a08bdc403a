"""The papers that a batch of records might be, and which of them a record is."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, select

from postil import access
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import Holding, Identifier, MatchKey, Paper, SpaceIdentifier
from postil.papers.drafts import Draft, load_drafts
from postil.papers.fingerprint import Fingerprint
from postil.papers.identity import Evidence, IdentityVerdict, compare

# Two candidates closer than this in likeness, which runs from 0 to 3, cannot be told apart.
MARGIN = 0.1
# A key that more papers share, such as that of a publisher's notice, says nothing. Ignoring it
# keeps an import linear.
CROWDED = 100
_BY_KEY = select(MatchKey.key, MatchKey.paper_number)
_BY_IDENTIFIER = select(Identifier.value, Paper.number).join(Paper)
_BY_SPACES_IDENTIFIER = select(SpaceIdentifier.value, Paper.number).join(Paper)

Change = Literal["added", "merged", "unchanged"]


class IdentityMatch(NamedTuple):
    verdict: IdentityVerdict
    draft: Draft


class Outcome(NamedTuple):
    change: Change
    draft: Draft


class DuplicateMatcher:
    """`from_this_file` has the ids of the papers that a file's earlier batches came to."""

    def __init__(self, drafts: Iterable[Draft], from_this_file: Container[str] = ()) -> None:
        self._from_this_file = from_this_file
        self._from_this_batch: set[str] = set()
        self._by_key: defaultdict[int | str, dict[Draft, None]] = defaultdict(dict)
        self._gone: set[Draft] = set()
        for draft in drafts:
            self.add(draft)

    def add(self, draft: Draft) -> None:
        for fingerprint in draft.known:
            for key in fingerprint.handles:
                self._by_key[key][draft] = None

    def settle(self, outcome: Outcome) -> None:
        self._from_this_batch.add(outcome.draft.id)
        if outcome.change != "unchanged":
            self.add(outcome.draft)

    def is_from_this_file(self, draft: Draft) -> bool:
        return draft.id in self._from_this_file or draft.id in self._from_this_batch

    def remove(self, draft: Draft) -> None:
        self._gone.add(draft)

    def matches(self, record: Fingerprint) -> list[IdentityMatch]:
        """Every paper with some evidence, the best first."""
        candidates: dict[Draft, None] = {}
        for key in record.handles:
            if (sharing := self._by_key.get(key)) and len(sharing) <= CROWDED:
                candidates.update(sharing)
        found = [
            IdentityMatch(verdict, draft)
            for draft in candidates
            if draft not in self._gone and (verdict := self._judge(record, draft)).evidence
        ]
        return sorted(found, key=lambda match: (match.verdict[:2], match.draft.id), reverse=True)

    def _judge(self, record: Fingerprint, draft: Draft) -> IdentityVerdict:
        verdict = compare([record], draft.known)
        # A file lists a paper once, so similar titles in it are sibling papers.
        if verdict.evidence == Evidence.SIMILAR_TITLE and self.is_from_this_file(draft):
            return verdict._replace(evidence=Evidence.DOUBT)
        return verdict


def agreeing(record: Fingerprint, matches: Sequence[IdentityMatch]) -> list[IdentityMatch]:
    """The best match, then the others that are the same paper as it and the record.

    Empty if nothing matches, or if two different papers match equally well.
    """
    same = [match for match in matches if match.verdict.same]
    group = same[:1]
    for rival in same[1:]:
        known = [fingerprint for match in group for fingerprint in match.draft.known]
        # A title that is merely similar is trusted only where there is no better one.
        outranked = rival.verdict.evidence < Evidence.ABSTRACT and any(one.title for one in known)
        if not outranked and compare([*known, record], rival.draft.known).same:
            group.append(rival)
        elif _too_close(group[0].verdict, rival.verdict):
            return []
    return group


def _too_close(best: IdentityVerdict, rival: IdentityVerdict) -> bool:
    tied = best.evidence == rival.evidence != Evidence.IDENTICAL
    return tied and best.likeness - rival.likeness < MARGIN


def look_alikes(
    records: Sequence[Fingerprint],
    *conditions: ColumnElement[bool],
    in_spaces: Collection[str] | None = None,
) -> list[Draft]:
    """The stored papers that share a key or an identifier with any of the records."""
    keys = sorted({key for record in records for key in record.keys})
    identifiers = {one for record in records for one in record.identifiers}
    sharing = defaultdict(set)
    for key, number in (
        *rows_where_in(_BY_KEY, MatchKey.key, keys),
        *rows_where_in(_BY_IDENTIFIER, Identifier.value, identifiers),
        *rows_where_in(_BY_SPACES_IDENTIFIER, SpaceIdentifier.value, identifiers),
    ):
        sharing[key].add(number)
    numbers = {number for found in sharing.values() if len(found) <= CROWDED for number in found}
    drafts = load_drafts(Paper.number, numbers, *conditions)
    for draft in drafts if in_spaces is not None else ():
        draft.spaces = in_spaces
    return drafts


def look_alikes_for(
    account: Account, records: Sequence[Fingerprint], *, shared: bool = False
) -> list[Draft]:
    """Those that the account sees. With `shared`, strangers' too, whose ids it may share."""
    drafts = (
        look_alikes(records) if shared else look_alikes(records, access.paper_is_visible(account))
    )
    limit_to(account, drafts)
    return drafts


def limit_to(account: Account, drafts: Sequence[Draft]) -> None:
    """Has each paper that the account sees matched only on the text that it sees."""
    holders = defaultdict(set)
    holdings = select(Holding.space_id, Holding.paper_id)
    holdings = holdings.where(Holding.space_id.in_(access.spaces_of(account)))
    ids = [draft.id for draft in drafts if draft.records or not draft.catalogue]
    for space_id, paper_id in rows_where_in(holdings, Holding.paper_id, ids):
        holders[paper_id].add(space_id)
    for draft in drafts:
        if not draft.catalogue:
            draft.held_in = set(holders[draft.id])
        if draft.catalogue or draft.held_in:
            draft.spaces = {account.id, *holders[draft.id]}


def choose_for(
    account: Account, record: Fingerprint, matches: Sequence[IdentityMatch]
) -> Draft | None:
    """The catalogue's record, else a team's, else the account's, else a shared one."""
    if matches and matches[0].verdict.evidence >= Evidence.ABSTRACT:
        matches = [match for match in matches if match.verdict.evidence >= Evidence.ABSTRACT]
    standings = defaultdict(list)
    for match in matches:
        held_in = match.draft.held_in
        standings[match.draft.catalogue, bool(held_in - {account.id}), bool(held_in)].append(match)
    for standing in sorted(standings, reverse=True):
        if group := agreeing(record, standings[standing]):
            return group[0].draft
    return None
