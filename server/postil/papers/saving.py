"""What a member's page or file says about papers.

It is kept in their own space, and never joins two papers.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace

from postil import access
from postil.changes.log import touch
from postil.core.db import db, writing
from postil.core.errors import InvalidError
from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.models.papers import Paper, PaperAlias
from postil.papers import storage
from postil.papers.drafts import Draft, draft_of, load_drafts
from postil.papers.fingerprint import Fingerprint
from postil.papers.holdings import hold
from postil.papers.identity import compare
from postil.papers.matcher import (
    DuplicateMatcher,
    IdentityMatch,
    Outcome,
    choose_for,
    limit_to,
    look_alikes_for,
)
from postil.papers.space_records import SpaceDraft
from postil.papers.version import UnusableRecordError, Version, version_of
from postil.records.identifiers import identify
from postil.records.record import PaperRecord


@dataclass
class SavePlan:
    """What a batch of one account's records would change. Nothing is written until `write`."""

    account_id: str
    outcomes: list[Outcome] = field(default_factory=list)
    changed: dict[Draft, None] = field(default_factory=dict)

    def write(self) -> None:
        """The caller goes on to have a space hold the papers."""
        storage.store(list(self.changed), for_space=self.account_id)


class SavePlanner:
    def __init__(
        self, account: Account, known: Iterable[Draft], from_this_file: Container[str] = ()
    ) -> None:
        self.plan = SavePlan(account.id)
        self._account = account
        self._matcher = DuplicateMatcher(known, from_this_file)

    def place(self, record: Fingerprint) -> None:
        matches = self._matches(record)
        draft = self._parted_off(record, matches) or choose_for(self._account, record, matches)
        claim = self._claim(record, draft, matches)
        draft = draft or Draft(new_id(), [])
        changes = [self.add_version(draft, claim), self._cite(draft, claim.citation_key)]
        self._settle(draft, changed=any(changes))

    def add_version(self, draft: Draft, claim: Version) -> bool:
        """Keeps the account's own word. Says whether that tells the account anything new."""
        version = replace(claim, citation_key=None, id=new_id())
        own = self._own(draft)
        for earlier in own.versions:
            # Another spelling of one address, such as with an anchor, is no news.
            if earlier.url and version.url and identify(earlier.url) == identify(version.url):
                version.url = earlier.url
        if not all(map(version.adds_to, [*draft.versions, *own.versions, *own.merged])):
            return False
        is_news = all(version.adds_to(one.record) for one in draft.known)
        self._set_own(draft, own.with_version(version))
        return is_news

    def _own(self, draft: Draft) -> SpaceDraft:
        return draft.record_in(self._account.id, self._account.id)

    def _set_own(self, draft: Draft, record: SpaceDraft) -> None:
        draft.records[self._account.id] = record
        self.plan.changed[draft] = None

    def _matches(self, record: Fingerprint) -> list[IdentityMatch]:
        return [match for match in self._matcher.matches(record) if _within_reach(record, match)]

    def _parted_off(self, record: Fingerprint, matches: list[IdentityMatch]) -> Draft | None:
        """A record that the account took off one paper stays on the one that it became."""
        claim = replace(record.record, citation_key=None)
        for _, draft in matches:
            own = self._own(draft)
            if own.parted and not all(one.adds_to(claim) for one in own.versions):
                return draft
        return None

    def _claim(
        self, record: Fingerprint, draft: Draft | None, matches: list[IdentityMatch]
    ) -> Version:
        """For a paper that exists, without the identifiers that name only other papers."""
        if draft is None:
            return record.record
        others = {
            one for match in matches if _is_visible(match.draft) for one in match.draft.identifiers
        }
        taken = others - draft.identifiers
        return replace(record.record, identifiers=sorted(record.identifiers - taken))

    def _settle(self, draft: Draft, *, changed: bool) -> None:
        # To the account a paper is new if it could not see it, whoever else holds it.
        new = not _is_visible(draft)
        if new:
            draft.held_in.add(self._account.id)
            draft.spaces = {self._account.id}
        outcome = Outcome("added" if new else "merged" if changed else "unchanged", draft)
        self.plan.outcomes.append(outcome)
        self._matcher.settle(outcome)

    def _cite(self, draft: Draft, key: str | None) -> bool:
        """A key that is new to the paper replaces its key, unless this file already gave one.
        So importing a file again changes nothing, whatever came between."""
        own = self._own(draft)
        if not key or key in own.seen_keys:
            return False
        settled = own.citation_key and self._matcher.is_from_this_file(draft)
        chosen = own.citation_key if settled else key
        self._set_own(draft, replace(own, citation_key=chosen, seen_keys=[*own.seen_keys, key]))
        return True


def _is_visible(draft: Draft) -> bool:
    return bool(draft.catalogue or draft.held_in)


def _within_reach(record: Fingerprint, match: IdentityMatch) -> bool:
    """A stranger's paper gives its id, and no text, to all who name its arXiv id or DOI."""
    draft = match.draft
    return _is_visible(draft) or bool(
        not draft.prints and record.record.published_as & draft.identifiers
    )


def plan_saves(
    account: Account,
    records: Sequence[Fingerprint],
    known: Iterable[Draft],
    from_this_file: Container[str] = (),
) -> SavePlan:
    planner = SavePlanner(account, known, from_this_file)
    for record in records:
        planner.place(record)
    return planner.plan


def _checked(claim: PaperRecord) -> Fingerprint:
    try:
        return Fingerprint(version_of(claim))
    except UnusableRecordError as error:
        raise InvalidError(f"This paper cannot be saved: {error}.") from error


def save(account: Account, alias: str, claim: PaperRecord) -> str:
    """Finds or makes the paper, keeps it in the account's own space, and returns its id."""
    records = [_checked(claim)]
    with writing():
        if named := db.session.get(PaperAlias, (alias, account.id)):
            paper_id = named.paper_id  # a device is sending its work again
        else:
            plan = plan_saves(account, records, look_alikes_for(account, records, shared=True))
            plan.write()
            paper_id = plan.outcomes[0].draft.id
            if alias != paper_id:
                db.session.add(PaperAlias(alias=alias, account_id=account.id, paper_id=paper_id))
        hold(account.id, [paper_id])
        touch(account.id, "paper", [paper_id])
        return paper_id


def save_apart(account: Account, claim: PaperRecord) -> str:
    """Makes a new paper whatever others are like it, in the account's own space."""
    with writing():
        plan = plan_saves(account, [_checked(claim)], [])
        plan.write()
        paper_id = plan.outcomes[0].draft.id
        hold(account.id, [paper_id])
        return paper_id


def fill_in(account: Account, paper_id: str, claim: PaperRecord) -> None:
    """Adds what the paper's own page says. Nobody asked for it, so it is never refused: a page
    about another paper, or a paper that is gone, changes nothing."""
    with writing():
        paper = access.find_paper(account, paper_id)
        try:
            record = Fingerprint(version_of(claim))
        except UnusableRecordError:
            return
        if paper is None:
            return
        draft = draft_of(paper.id)
        limit_to(account, [draft])
        planner = SavePlanner(account, [])
        if compare([record], draft.known).same:
            planner.add_version(draft, record.record)
            planner.plan.write()
            hold(account.id, [paper.id])


def add_addresses(account: Account, addresses: Iterable[tuple[str, str]]) -> None:
    """Takes pairs of a paper's id and an identifier that is to lead the account to that paper."""
    by_paper = defaultdict(set)
    for paper_id, address in addresses:
        by_paper[paper_id].add(address)
    planner = SavePlanner(account, [])
    for draft in load_drafts(Paper.id, by_paper):
        planner.add_version(draft, Version(identifiers=sorted(by_paper[draft.id])))
    planner.plan.write()
