"""Entries follow their paper when it is merged into another, and return when that is undone."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import select

from postil.core.db import db, writing
from postil.core.sql import within
from postil.lists import placing
from postil.lists.entries import absorb
from postil.models.lists import Entry, ReadingList, RemovedEntryVotes

_PLAIN = ("position", "added_by", "remark", "remarked_by", "presenter_id", "votes")

Snapshot = dict[str, Any]


def move_entries(from_paper_id: str, to_paper_id: str, only: str | None = None) -> dict[str, Any]:
    """Returns what `undo_move` needs, as JSON. On a list that has both, two entries become one."""
    moves = []
    with writing():
        on_lists = select(Entry, ReadingList).join(ReadingList)
        on_lists = on_lists.where(within(ReadingList.space_id, only))
        for entry, reading_list in db.session.execute(
            on_lists.where(Entry.paper_id == from_paper_id)
        ).all():
            move: dict[str, Any] = {"list_id": reading_list.id}
            moved = _snapshot(entry)
            kept = db.session.get(Entry, (reading_list.id, to_paper_id))
            if kept is not None:
                move |= {"moved": moved, "before": _snapshot(kept)}
                absorb(kept, entry)
                move["after"] = _snapshot(kept)
                placing.record_change(reading_list, [kept])
            placing.take_off(reading_list, [entry])
            if kept is None:
                _recreate(reading_list, to_paper_id, moved)
            moves.append(move)
        _move_removed_votes(from_paper_id, to_paper_id)
    return {"from": from_paper_id, "to": to_paper_id, "moves": moves}


def _move_removed_votes(from_paper_id: str, to_paper_id: str) -> None:
    """So that an entry that is added again after the merge still gets its votes back."""
    waiting = select(RemovedEntryVotes).where(RemovedEntryVotes.paper_id == from_paper_id)
    for removed in db.session.scalars(waiting).all():
        if kept := db.session.get(RemovedEntryVotes, (removed.list_id, to_paper_id)):
            kept.votes = list(dict.fromkeys(kept.votes + removed.votes))
            db.session.delete(removed)
        else:
            removed.paper_id = to_paper_id


def undo_move(record: dict[str, Any]) -> None:
    """What members have done to an entry since the merge is kept."""
    with writing():
        for move in record["moves"]:
            reading_list = db.session.get(ReadingList, move["list_id"])
            entry = db.session.get(Entry, (move["list_id"], record["to"]))
            if reading_list is None or entry is None:
                continue
            if "moved" in move:
                _disentangle(entry, move["before"], move["after"])
                placing.record_change(reading_list, [entry])
                _recreate(reading_list, record["from"], move["moved"])
            else:
                current = _snapshot(entry)
                placing.take_off(reading_list, [entry])
                _recreate(reading_list, record["from"], current)


def _disentangle(entry: Entry, before: Snapshot, after: Snapshot) -> None:
    current = _snapshot(entry)
    untouched = {name: before[name] for name in before if current[name] == after[name]}
    absorbed = set(after["votes"]) - set(before["votes"])
    votes = [voter for voter in entry.votes if voter not in absorbed]
    if "remark" not in untouched:
        untouched.pop("remarked_by", None)
    _fill(entry, current | untouched | {"votes": votes})


def _recreate(reading_list: ReadingList, paper_id: str, snapshot: Snapshot) -> None:
    position = {paper_id: snapshot["position"]}
    for entry in placing.put_on(reading_list, position, snapshot["added_by"]):
        _fill(entry, snapshot)


def _snapshot(entry: Entry) -> Snapshot:
    return {name: getattr(entry, name) for name in _PLAIN} | {
        "date": entry.date and entry.date.isoformat(),
        "created_at": entry.created_at.isoformat(),
    }


def _fill(entry: Entry, snapshot: Snapshot) -> None:
    for name in _PLAIN:
        setattr(entry, name, snapshot[name])
    entry.date = snapshot["date"] and date.fromisoformat(snapshot["date"])
    entry.created_at = datetime.fromisoformat(snapshot["created_at"])
