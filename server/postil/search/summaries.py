"""What an account already has on each hit: its status, its lists and a count of notes."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    ClauseElement,
    Integer,
    String,
    cast,
    func,
    literal_column,
    null,
    select,
    union_all,
)

from postil import access
from postil.core.prepared import Prepared
from postil.core.sql import in_values, where_in
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.models.reading import Reading
from postil.search.account_filters import entries_seen_by


def summaries(account: Account, paper_ids: Sequence[str]) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {
        paper: {"status": None, "lists": [], "notes": 0} for paper in paper_ids
    }
    rows = _LIBRARY.rows(account_id=account.id, **in_values(list(paper_ids)))
    for name, list_id, status, notes, paper_id in rows:
        if list_id:
            found[paper_id]["lists"].append({"id": list_id, "name": name})
        elif notes:
            found[paper_id]["notes"] += notes
        else:
            found[paper_id]["status"] = status
    for summary in found.values():
        summary["lists"].sort(key=lambda one: (one["name"], one["id"]))
    return found


def _library(on_sqlite: bool) -> ClauseElement:
    """One statement for the three, since each costs every search a trip to the database."""
    me, blank = access.ANY_ACCOUNT, cast(null(), String)
    zero = literal_column("0", Integer)
    lists = entries_seen_by(me, ReadingList.name, ReadingList.id, blank, zero)
    notes = select(blank, blank, blank, func.count(), Note.paper_id)
    # By paper alone, SQLite would read everybody's notes on a much-read paper.
    notes = notes.group_by(Note.space_id, Note.paper_id)
    statuses = select(blank, blank, Reading.status, zero, Reading.paper_id)
    return union_all(
        lists.where(where_in(Entry.paper_id, on_sqlite)),
        notes.where(access.note_is_readable(me), where_in(Note.paper_id, on_sqlite)),
        statuses.where(Reading.account_id == me.id, where_in(Reading.paper_id, on_sqlite)),
    )


_LIBRARY = Prepared(_library)
