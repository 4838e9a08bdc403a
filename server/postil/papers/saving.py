"""What a member's page or file says about papers.

It never changes a catalogue record, never joins two papers, and puts nothing personal into a
record that strangers share.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import select

from postil.changes.log import touch
from postil.core.db import db, writing
from postil.core.errors import InvalidError
from postil.core.ids import new_id
from postil.core.sql import rows_where_in, upsert
from postil.models.accounts import Account
from postil.models.papers import Holding, OwnCitation, OwnIdentifier, PaperAlias
from postil.papers import storage
from postil.papers.drafts import Draft, fingerprints
from postil.papers.fingerprint import Fingerprint
from postil.papers.holdings import hold
from postil.papers.matcher import DuplicateMatcher, Match, Outcome, choose_for, look_alikes_for
from postil.papers.version import UnusableRecordError, Version, by_authority, combine, version_of
from postil.records.identifiers import identify
from postil.records.record import PaperRecord

_CITATION_FIELDS = ("citation_key", "csl", "url", "pdf_url")
_OWN_FIELDS = (*_CITATION_FIELDS, "seen_keys")


@dataclass
class SavePlan:
    """What a batch of one account's records would change. Nothing is written until `write`."""

    account_id: str
    outcomes: list[Outcome] = field(default_factory=list)
    changed: dict[Draft, None] = field(default_factory=dict)
    citations: dict[str, dict[str, Any]] = field(default_factory=dict)
    identifiers: set[tuple[str, str]] = field(default_factory=set)  # value, paper's id

    def write(self) -> None:
        """The caller goes on to have a space hold the papers."""
        account = {"account_id": self.account_id}
        with writing():
            storage.store(list(self.changed))
            if self.citations:
                insert = upsert(OwnCitation)
                db.session.execute(
                    insert.on_conflict_do_update(
                        index_elements=["account_id", "paper_id"],
                        set_={name: insert.excluded[name] for name in _OWN_FIELDS},
                    ),
                    [account | {"paper_id": id_} | own for id_, own in self.citations.items()],
                )
            if self.identifiers:
                db.session.execute(
                    upsert(OwnIdentifier).on_conflict_do_nothing(),
                    [account | {"value": one, "paper_id": id_} for one, id_ in self.identifiers],
                )
                held = select(Holding.paper_id).where(Holding.space_id == self.account_id)
                ids = {paper_id for _, paper_id in self.identifiers}
                found = rows_where_in(held, Holding.paper_id, ids)
                touch(self.account_id, "paper", [paper_id for (paper_id,) in found])


def _public_link(link: str | None) -> str | None:
    """A paper site's link. Another may lead to a private drive, or through a library's proxy."""
    return None if (identify(link or "") or "url:").startswith(("url:", "doi:")) else link


def for_the_record(version: Version, *, shared: bool) -> Version:
    # A note may be its owner's remark.
    csl = {name: value for name, value in version.csl.items() if name != "note"}
    version = replace(version, citation_key=None, csl=csl)
    if shared:
        version.url, version.pdf_url = _public_link(version.url), _public_link(version.pdf_url)
        version.identifiers = [one for one in version.identifiers if not one.startswith("url:")]
    return version


class SavePlanner:
    def __init__(
        self, account: Account, known: list[Draft], from_this_file: Container[str]
    ) -> None:
        self.plan = SavePlan(account.id)
        self._account = account
        self._matcher = DuplicateMatcher(known, from_this_file)
        own = select(OwnCitation.paper_id, *(getattr(OwnCitation, name) for name in _OWN_FIELDS))
        own = own.where(OwnCitation.account_id == account.id)
        self._citations = {
            paper_id: dict(zip(_OWN_FIELDS, values, strict=True))
            for paper_id, *values in rows_where_in(own, OwnCitation.paper_id, [d.id for d in known])
        }

    def place(self, record: Fingerprint) -> None:
        matches = self._matches(record)
        draft = choose_for(self._account, record, matches) or self._new_draft(record.record)
        claim = self._claim(record, draft, matches)
        changes = [self._fill_gaps(draft, claim), self._identify(draft, claim)]
        changes.append(self._cite(draft, claim))
        self._settle(draft, changed=any(changes))

    def _matches(self, record: Fingerprint) -> list[Match]:
        return [match for match in self._matcher.matches(record) if _within_reach(record, match)]

    def _claim(self, record: Fingerprint, draft: Draft | None, matches: list[Match]) -> Version:
        """The record, without the identifiers that name other papers."""
        others = {one for match in matches if match.draft is not draft for one in _ids(match.draft)}
        return replace(record.record, identifiers=sorted(record.identifiers - others))

    def _settle(self, draft: Draft, *, changed: bool) -> None:
        # To the account a paper is new if it could not see it, whoever else holds it.
        new = not (draft.catalogue or draft.held_in)
        if new:
            draft.held_in.add(self._account.id)
        outcome = Outcome("added" if new else "merged" if changed else "unchanged", draft)
        self.plan.outcomes.append(outcome)
        self._matcher.settle(outcome)

    def _new_draft(self, claim: Version) -> Draft:
        shared = bool(claim.published_as)
        version = replace(for_the_record(claim, shared=shared), id=new_id())
        draft = Draft(version.id, [Fingerprint(version)], shared=shared)
        self.plan.changed[draft] = None
        return draft

    def _fill_gaps(self, draft: Draft, claim: Version) -> bool:
        """Only where nobody else can read the result, or it is published anyway."""
        present = draft.shown
        published = bool(claim.published_as & present.published_as)
        if draft.catalogue or (not published and (draft.shared or draft.held_by_others)):
            return False
        seen_by_others = draft.shared or draft.held_by_others
        filled = combine([present, for_the_record(claim, shared=seen_by_others)])
        if filled == present:
            return False
        versions = _with_gaps_filled(draft.versions, present, filled)
        draft.prints = fingerprints(versions, draft.identifiers.difference(present.identifiers))
        self.plan.changed[draft] = None
        return True

    def _identify(self, draft: Draft, claim: Version) -> bool:
        unknown = set(claim.identifiers) - draft.identifiers
        if unknown:
            self.plan.identifiers.update((one, draft.id) for one in unknown)
            draft.prints = [Fingerprint(p.record, p.identifiers | unknown) for p in draft.prints]
        return bool(unknown)

    def _cite(self, draft: Draft, claim: Version) -> bool:
        """A key that is new to the paper replaces the citation, unless this file already gave
        one. So importing a file again changes nothing, whatever came between."""
        own = {name: getattr(claim, name) for name in _CITATION_FIELDS}
        key = claim.citation_key
        before = self._citations.get(draft.id)
        if before is None:
            linked = draft.shared and (claim.url or claim.pdf_url)
            after = (
                own | {"seen_keys": [key] if key else []} if key or claim.csl or linked else None
            )
        elif key and key not in before["seen_keys"]:
            settled = before["citation_key"] and self._matcher.is_from_this_file(draft)
            after = (before if settled else own) | {"seen_keys": [*before["seen_keys"], key]}
        else:
            after = before | {"csl": before["csl"] or claim.csl}
        if after is None or after == before:
            return False
        self.plan.citations[draft.id] = self._citations[draft.id] = after
        return True


def _with_gaps_filled(versions: list[Version], before: Version, after: Version) -> list[Version]:
    """The leading version takes what is new. A paper has others if it came with an account."""
    lead = by_authority(versions)[0]
    new = {name: now for name, now in after.columns().items() if now != getattr(before, name)}
    gained = set(after.identifiers).difference(before.identifiers)
    new["identifiers"] = sorted(gained.union(lead.identifiers))
    return [replace(one, **new) if one is lead else one for one in versions]


def _ids(draft: Draft) -> set[str]:
    return draft.identifiers if draft.catalogue or draft.held_in else set()


def _within_reach(record: Fingerprint, match: Match) -> bool:
    draft = match.draft
    return bool(draft.catalogue or draft.held_in or record.record.published_as & draft.identifiers)


def plan_saves(
    account: Account,
    records: Sequence[Fingerprint],
    known: Iterable[Draft],
    from_this_file: Container[str] = (),
) -> SavePlan:
    planner = SavePlanner(account, list(known), from_this_file)
    for record in records:
        planner.place(record)
    return planner.plan


def save(account: Account, alias: str, claim: PaperRecord) -> str:
    """Finds or makes the paper, keeps it in the account's own space, and returns its id."""
    try:
        records = [Fingerprint(version_of(claim))]
    except UnusableRecordError as error:
        raise InvalidError(f"This paper cannot be saved: {error}.") from error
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
