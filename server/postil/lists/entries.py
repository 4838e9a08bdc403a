"""What members do to a list's entries. Each action may arrive late, from a device that was
offline, so one that finds its entry gone does the least that loses nothing."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NotRequired, TypedDict, Unpack

from sqlalchemy import select

from postil import access
from postil.core.db import db, writing
from postil.core.errors import InvalidError, NotFoundError
from postil.lists import placing, undo
from postil.lists.service import editable_list, revive
from postil.lists.texts import check_joinable, edited, joined
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList
from postil.models.papers import Paper
from postil.models.teams import Membership
from postil.papers.team_paper import paper_for_team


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
        positions = _resolve_all(account, reading_list, placements)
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
                at_end = _resolve_all(account, reading_list, [{"paper_id": paper_id}])
                (entry,) = placing.put_on(reading_list, at_end, account.id)
                base = None
        if entry is None:
            return
        if "remark" in changes:
            remark = edited(entry.remark, changes["remark"], base)
            set_remark(entry, remark, [account.id] if remark != entry.remark else [])
        if "presenter_id" in changes:
            entry.presenter_id = _presenter(reading_list, changes["presenter_id"])
        entry.date = changes.get("date", entry.date)
        entry.position = changes.get("position", entry.position)
        placing.record_change(reading_list, [entry])


def remove_entries(
    account: Account,
    list_id: str,
    paper_ids: list[str],
    base_remarks: Mapping[str, str] | None = None,
    undo_id: str | None = None,
) -> None:
    """Given the remarks that the remover saw, an entry with any other remark stays."""
    with writing():
        reading_list = editable_list(account, list_id)
        known = _resolve(account, reading_list, paper_ids)
        entries = list(placing.entries_for(reading_list, list(known.values())).values())
        if base_remarks is not None:
            seen = {known.get(paper_id): remark for paper_id, remark in base_remarks.items()}
            entries = [entry for entry in entries if entry.remark in ("", seen.get(entry.paper_id))]
        before = {entry.paper_id: undo.snapshot(entry) for entry in entries}
        placing.take_off(reading_list, entries)
        if undo_id:
            undo.remember(account, undo_id, reading_list, before)


def restore_entries(
    account: Account, list_id: str, undo_id: str, rows: list[dict[str, Any]]
) -> None:
    """Undoes the account's own removal or move. `rows` are the entries as it saw them. Any that
    the server has no record of, as after a restore, is added as the account's."""
    with writing():
        reading_list = editable_list(account, list_id)
        undo.put_back(account, undo_id, reading_list)
        known = _resolve(account, reading_list, [row["paper_id"] for row in rows])
        listed = placing.entries_for(reading_list, list(known.values()))
        for row in rows:
            if known.get(row["paper_id"]) not in listed:
                add_papers(account, list_id, [row["paper_id"]])
                edit_entry(account, list_id, **row)


def transfer_entries(
    account: Account,
    list_id: str,
    to_list_id: str,
    placements: list[Placement],
    undo_id: str | None = None,
) -> None:
    """The remark goes along. Votes, presenter and date do too, if the members are the same."""
    with writing():
        source, target = editable_list(account, list_id), editable_list(account, to_list_id)
        if source is target:
            return
        positions = {each["paper_id"]: each.get("position") for each in placements}
        here, there = _resolve(account, source, positions), _resolve(account, target, positions)
        revive(target)
        wanted = {there[name]: position for name, position in positions.items() if name in there}
        made = set(placing.put_on(target, wanted, account.id))
        leaving = placing.entries_for(source, list(here.values()))
        arriving = placing.entries_for(target, list(wanted))
        destination = {here[name]: arriving[there[name]] for name in here}
        left = {paper_id: undo.snapshot(old) for paper_id, old in leaving.items()}
        met = {new.paper_id: undo.snapshot(new) for new in arriving.values() if new not in made}
        for paper_id, old in leaving.items():
            new = destination[paper_id]
            check_joinable(new.remark, old.remark)
            if source.space_id != target.space_id:
                set_remark(new, joined(new.remark, old.remark), [account.id] if old.remark else [])
                continue
            absorb(new, old)
            if new in made:
                new.added_by, new.created_at = old.added_by, old.created_at
        placing.record_change(target, arriving.values())
        placing.take_off(source, list(leaving.values()))
        if undo_id:
            undo.remember(account, undo_id, source, left)
            undo.remember(account, undo_id, target, met)


def set_remark(entry: Entry, remark: str, writers: Iterable[str]) -> None:
    entry.remark = remark
    entry.remarked_by = list(dict.fromkeys([*entry.remarked_by, *writers])) if remark else []


def absorb(entry: Entry, other: Entry) -> None:
    """Adds to an entry what another one, for the same paper in the same space, has to say."""
    set_remark(entry, joined(entry.remark, other.remark), other.remarked_by)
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
            placing.record_change(reading_list, [entry])


def _find_entry(account: Account, reading_list: ReadingList, paper_id: str) -> Entry | None:
    known = _resolve(account, reading_list, [paper_id])
    return db.session.get(Entry, (reading_list.id, known[paper_id])) if known else None


def _resolve(account: Account, reading_list: ReadingList, names: Iterable[str]) -> dict[str, str]:
    """For each id or alias of a paper that the account can see, the id that the list would use.

    Two members may each have a private record of one manuscript, and must get one entry.
    """
    wanted = set(names)
    visible = select(Paper).where(Paper.id.in_(wanted), access.paper_is_visible(account))
    papers = {paper.id: paper for paper in db.session.scalars(visible)}
    for alias in wanted - set(papers):
        if paper := access.find_paper(account, alias):
            papers[alias] = paper
    private = {name: paper for name, paper in papers.items() if not paper.catalogue}
    if private:
        held = paper_for_team(reading_list.space_id, list(private.values()), account.id)
        papers.update(zip(private, held, strict=True))
    return {name: paper.id for name, paper in papers.items()}


def _resolve_all(
    account: Account, reading_list: ReadingList, placements: list[Placement]
) -> dict[str, str | None]:
    """Each paper's position, if it was given one."""
    positions = {each["paper_id"]: each.get("position") for each in placements}
    known = _resolve(account, reading_list, positions)
    if len(known) < len(positions):
        raise NotFoundError("There is no such paper in your library.")
    return {known[name]: position for name, position in positions.items()}


def _presenter(reading_list: ReadingList, account_id: str | None) -> str | None:
    """A former member will do, since past talks stay on record."""
    if account_id and not db.session.get(Membership, (reading_list.space_id, account_id)):
        raise InvalidError("The presenter must be a member of the list's team.")
    return account_id
