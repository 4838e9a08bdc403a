"""What members do to a list's entries. Each action may arrive late, from a device that was
offline, so one that finds its entry gone does the least that loses nothing."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NotRequired, TypedDict, Unpack

from sqlalchemy import select

from postil import access
from postil.accounts.models import Account
from postil.db import db, writing
from postil.errors import InvalidError, NotFoundError
from postil.lists import placing
from postil.lists.models import Entry, ReadingList
from postil.lists.service import editable_list, revive
from postil.lists.texts import edited, joined
from postil.papers.models import Paper
from postil.teams.models import Membership


class Placement(TypedDict):
    paper_id: str
    position: NotRequired[str]


class EntryChanges(TypedDict, total=False):
    position: str
    remark: str
    base_remark: str
    presenter_id: str | None
    date: date | None


def entries_in_order(reading_list: ReadingList) -> list[Entry]:
    entries = db.session.scalars(select(Entry).where(Entry.list_id == reading_list.id))
    return sorted(entries, key=lambda entry: (entry.position, entry.paper_id))


def get_entry(account: Account, list_id: str, paper_id: str) -> Entry:
    entry = _find_entry(account, access.reading_list(account, list_id), paper_id)
    if entry is None:
        raise NotFoundError("That paper is not on this list.")
    return entry


def add_papers(account: Account, list_id: str, paper_ids: Iterable[str]) -> int:
    """Adds them at the end, and says how many were not there yet."""
    return add_entries(account, list_id, [{"paper_id": paper_id} for paper_id in paper_ids])


def add_entries(account: Account, list_id: str, placements: list[Placement]) -> int:
    with writing():
        reading_list = editable_list(account, list_id)
        known = _resolve(account, [placement["paper_id"] for placement in placements])
        if any(placement["paper_id"] not in known for placement in placements):
            raise NotFoundError("There is no such paper in your library.")
        positions = {known[each["paper_id"]]: each.get("position") for each in placements}
        added = placing.put_on(reading_list, positions, account.id)
        if added:
            revive(reading_list)
    return len(added)


def edit_entry(
    account: Account, list_id: str, paper_id: str, **changes: Unpack[EntryChanges]
) -> None:
    with writing():
        reading_list = editable_list(account, list_id)
        entry = _find_entry(account, reading_list, paper_id)
        base = changes.get("base_remark")
        # Words, a presenter or a date beat a concurrent removal. A mere move does not.
        if changes.get("remark") or changes.get("presenter_id") or changes.get("date"):
            revive(reading_list)
            if entry is None:
                paper = access.paper(account, paper_id)
                (entry,) = placing.put_on(reading_list, {paper.id: None}, account.id)
                base = None
        if entry is None:
            return
        if "remark" in changes:
            entry.remark = edited(entry.remark, changes["remark"], base)
        if "presenter_id" in changes:
            entry.presenter_id = _presenter(reading_list, changes["presenter_id"])
        entry.date = changes.get("date", entry.date)
        entry.position = changes.get("position", entry.position)
        placing.announce(reading_list, [entry])


def remove_entries(
    account: Account,
    list_id: str,
    paper_ids: list[str],
    base_remarks: Mapping[str, str] | None = None,
) -> None:
    """Given the remarks that the remover saw, an entry with any other remark stays."""
    with writing():
        reading_list = editable_list(account, list_id)
        known = _resolve(account, paper_ids)
        entries = list(placing.entries_for(reading_list, list(known.values())).values())
        if base_remarks is not None:
            seen = {known.get(paper_id): remark for paper_id, remark in base_remarks.items()}
            entries = [entry for entry in entries if entry.remark in ("", seen.get(entry.paper_id))]
        placing.take_off(reading_list, entries)


def transfer_entries(
    account: Account, list_id: str, to_list_id: str, placements: list[Placement]
) -> None:
    """The remark goes along. Votes, presenter and date do too, if the members are the same."""
    with writing():
        source, target = editable_list(account, list_id), editable_list(account, to_list_id)
        if source is target:
            return
        known = _resolve(account, [placement["paper_id"] for placement in placements])
        positions = {
            known[placement["paper_id"]]: placement.get("position")
            for placement in placements
            if placement["paper_id"] in known
        }
        revive(target)
        leaving = placing.entries_for(source, list(positions))
        made = {entry.paper_id for entry in placing.put_on(target, positions, account.id)}
        arriving = placing.entries_for(target, list(leaving))
        for paper_id, old in leaving.items():
            new = arriving[paper_id]
            if source.space_id != target.space_id:
                new.remark = joined(new.remark, old.remark)
                continue
            absorb(new, old)
            if paper_id in made:
                new.added_by, new.created_at = old.added_by, old.created_at
        placing.announce(target, arriving.values())
        placing.take_off(source, list(leaving.values()))


def absorb(entry: Entry, other: Entry) -> None:
    """Adds to an entry what another one, for the same paper in the same space, has to say."""
    entry.remark = joined(entry.remark, other.remark)
    entry.votes = list(dict.fromkeys([*entry.votes, *other.votes]))
    entry.presenter_id = entry.presenter_id or other.presenter_id
    entry.date = entry.date or other.date


def vote(account: Account, list_id: str, paper_id: str, voted: bool) -> None:
    with writing():
        reading_list = access.reading_list(account, list_id, binned=True)
        entry = _find_entry(account, reading_list, paper_id)
        if entry is not None and voted != (account.id in entry.votes):
            others = [voter for voter in entry.votes if voter != account.id]
            entry.votes = [*others, account.id] if voted else others
            placing.announce(reading_list, [entry])


def _find_entry(account: Account, reading_list: ReadingList, paper_id: str) -> Entry | None:
    paper = access.find_paper(account, paper_id)
    return paper and db.session.get(Entry, (reading_list.id, paper.id))


def _resolve(account: Account, ids_or_aliases: list[str]) -> dict[str, str]:
    """The permanent id of each paper that the account can see."""
    visible = select(Paper.id).where(Paper.id.in_(ids_or_aliases), access.paper_is_visible(account))
    known = {paper_id: paper_id for paper_id in db.session.scalars(visible)}
    for alias in set(ids_or_aliases) - set(known):
        if paper := access.find_paper(account, alias):
            known[alias] = paper.id
    return known


def _presenter(reading_list: ReadingList, account_id: str | None) -> str | None:
    """A former member will do, since past talks stay on record."""
    if account_id and not db.session.get(Membership, (reading_list.space_id, account_id)):
        raise InvalidError("The presenter must be a member of the list's team.")
    return account_id
