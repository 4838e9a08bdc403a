"""Puts entries back as they were before a removal or a move, with who added and wrote them.

The server keeps that record itself, since a client could claim anything of other members."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from sqlalchemy import delete, select

from postil.core.db import db
from postil.lists import placing
from postil.lists.texts import edited
from postil.models.accounts import Account
from postil.models.lists import Entry, EntryUndo, ReadingList
from postil.models.papers import Paper
from postil.notes.merge import merge_sets
from postil.papers.holdings import hold_again

Snapshot = dict[str, Any]

_EMPTY: Snapshot = {
    "remark": "",
    "remarked_by": [],
    "votes": [],
    "presenter_id": None,
    "date": None,
}


def snapshot(entry: Entry) -> Snapshot:
    plain = ("position", "added_by", "remark", "remarked_by", "presenter_id", "votes")
    return {name: getattr(entry, name) for name in plain} | {
        "date": entry.date and entry.date.isoformat(),
        "created_at": entry.created_at.isoformat(),
    }


def remember(
    account: Account, undo_id: str, reading_list: ReadingList, before: Mapping[str, Snapshot]
) -> None:
    """Call it after the change, with each changed entry as it was, by paper."""
    db.session.execute(delete(EntryUndo).filter_by(**_key(account, undo_id, reading_list)))
    left = placing.entries_for(reading_list, list(before))
    db.session.add_all(
        EntryUndo(
            **_key(account, undo_id, reading_list),
            paper_id=paper_id,
            before=was,
            after=snapshot(left[paper_id]) if paper_id in left else None,
        )
        for paper_id, was in before.items()
    )


def put_back(account: Account, undo_id: str, reading_list: ReadingList) -> None:
    """What anyone has done to these entries since then is kept."""
    key = _key(account, undo_id, reading_list)
    query = select(EntryUndo).filter_by(**key).where(EntryUndo.paper_id.in_(select(Paper.id)))
    records = {record.paper_id: record for record in db.session.scalars(query)}
    hold_again(reading_list.space_id, records)
    made = set(placing.put_on(reading_list, dict.fromkeys(records), account.id))
    entries = placing.entries_for(reading_list, list(records))
    for paper_id, entry in entries.items():
        record = records[paper_id]
        if entry in made:
            entry.votes = []
        _revert(entry, _EMPTY if entry in made else record.after or _EMPTY, record.before)
    placing.record_change(reading_list, entries.values())
    db.session.execute(delete(EntryUndo).filter_by(**key))


def _key(account: Account, undo_id: str, reading_list: ReadingList) -> dict[str, str]:
    return {"list_id": reading_list.id, "account_id": account.id, "undo_id": undo_id}


def _revert(entry: Entry, after: Snapshot, before: Snapshot) -> None:
    present = snapshot(entry)
    entry.position, entry.added_by = before["position"], before["added_by"]
    entry.created_at = datetime.fromisoformat(before["created_at"])
    entry.remark = edited(entry.remark, before["remark"], after["remark"])
    entry.remarked_by = merge_sets(after["remarked_by"], entry.remarked_by, before["remarked_by"])
    entry.votes = merge_sets(after["votes"], entry.votes, before["votes"])
    if present["presenter_id"] == after["presenter_id"]:
        entry.presenter_id = before["presenter_id"]
    if present["date"] == after["date"]:
        entry.date = date.fromisoformat(before["date"]) if before["date"] else None
