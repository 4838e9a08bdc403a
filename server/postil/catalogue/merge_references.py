"""What follows a paper into a merge, and back out of it: notes, files, saved states and entries."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, get_args

from sqlalchemy import delete, select

from postil.catalogue.merge_dismissals import move_dismissals, move_dismissals_back
from postil.catalogue.merge_entries import move_entries, undo_move
from postil.catalogue.merge_files import move_files, move_files_back
from postil.changes.log import touch
from postil.core.db import db
from postil.core.sql import within
from postil.lists.statuses import touch_statuses
from postil.models.notes import Note
from postil.models.papers import Holding
from postil.models.reading import Reading, ReadingStatus
from postil.notes import states
from postil.papers.holdings import hold, release_unused

_PROGRESS = get_args(ReadingStatus)
Snapshot = dict[str, Any]


def move(source: str, target: str, only: str | None = None) -> dict[str, Any]:
    """Leaves nothing on the source, or with `only` nothing of that personal space.

    Returns, as JSON, what `move_back` needs.
    """
    spaces = [space_id for space_id in _holders(source) if only in (None, space_id)]
    # The target reaches devices first, with the source's id among its aliases.
    for space_id in spaces:
        hold(space_id, [target])
        touch(space_id, "paper", [target])
    written = select(Note).where(Note.paper_id == source, within(Note.space_id, only))
    notes = db.session.scalars(written).all()
    _put_notes_on(target, notes)
    saved = select(Reading).where(Reading.paper_id == source, within(Reading.account_id, only))
    moved = {
        "spaces": spaces,
        "notes": [note.id for note in notes],
        "readings": [_move_reading(one, target) for one in db.session.scalars(saved).all()],
        "entries": move_entries(source, target, only),
        "files": move_files(source, target, only),
        "dismissals": move_dismissals(source, target, only),
    }
    db.session.execute(
        delete(Holding).where(Holding.paper_id == source, within(Holding.space_id, only))
    )
    for space_id in spaces:
        touch(space_id, "paper", [source])
    return moved


def move_back(moved: dict[str, Any], kept: str, restored: str) -> None:
    """What was written on the merged paper stays there, except replies to notes that leave."""
    spaces = [space_id for space_id in _holders(kept) if space_id in moved["spaces"]]
    for space_id in spaces:
        hold(space_id, [restored])
    leaving = Note.id.in_(moved["notes"]) | Note.parent_id.in_(moved["notes"])
    notes = db.session.scalars(select(Note).where(Note.paper_id == kept, leaving)).all()
    _put_notes_on(restored, notes)
    for record in moved["readings"]:
        _restore_reading(record, kept, restored)
    undo_move(moved["entries"] | {"to": kept})
    move_files_back(moved.get("files", []), kept, restored)
    move_dismissals_back(moved["dismissals"], kept, restored)
    for space_id in spaces:
        release_unused(space_id, [kept, restored])


def _holders(paper_id: str) -> list[str]:
    return list(db.session.scalars(select(Holding.space_id).where(Holding.paper_id == paper_id)))


def _put_notes_on(paper_id: str, notes: Iterable[Note]) -> None:
    for note in notes:
        hold(note.space_id, [paper_id])
        note.paper_id = paper_id
        states.record_change(note)


def _snapshot(reading: Reading) -> Snapshot:
    since = reading.created_at.isoformat()
    own = {"status": reading.status, "tags": reading.tags, "nickname": reading.nickname}
    return own | {"created_at": since}


def _set_reading(account_id: str, paper_id: str, snapshot: Snapshot) -> None:
    hold(account_id, [paper_id])
    columns = snapshot | {"created_at": datetime.fromisoformat(snapshot["created_at"])}
    db.session.merge(Reading(account_id=account_id, paper_id=paper_id, **columns))
    _record_change(account_id, paper_id)


def _drop_reading(reading: Reading) -> None:
    db.session.delete(reading)
    _record_change(reading.account_id, reading.paper_id)


def _record_change(account_id: str, paper_id: str) -> None:
    touch(account_id, "reading", [paper_id])
    touch_statuses(account_id, [paper_id])


def _move_reading(reading: Reading, target: str) -> dict[str, Any]:
    """Someone who saved both keeps the further status, and all the tags."""
    moved = after = _snapshot(reading)
    other = db.session.get(Reading, (reading.account_id, target))
    before = other and _snapshot(other)
    if before:
        after = {
            "nickname": before["nickname"] or moved["nickname"],
            "status": max(before["status"], moved["status"], key=_PROGRESS.index),
            "tags": list(dict.fromkeys(before["tags"] + moved["tags"])),
            "created_at": min(before["created_at"], moved["created_at"]),
        }
    _set_reading(reading.account_id, target, after)
    _drop_reading(reading)
    return {"account_id": reading.account_id, "moved": moved, "before": before, "after": after}


def _restore_reading(record: dict[str, Any], kept: str, restored: str) -> None:
    account_id = record["account_id"]
    reading = db.session.get(Reading, (account_id, kept))
    if reading is None:
        return  # un-saved since
    current = _snapshot(reading)
    if record["before"] is None:
        _set_reading(account_id, restored, current)
        _drop_reading(reading)
        return
    _set_reading(account_id, restored, record["moved"])
    untouched = {n: old for n, old in record["before"].items() if current[n] == record["after"][n]}
    _set_reading(account_id, kept, current | untouched)
