"""Deleted notes wait here, and are then erased with their history."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import delete, select

from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, writing
from postil.models.notes import Note
from postil.papers.holdings import release_unused

_NOTES_PER_TRANSACTION = 200


def purge(before: datetime) -> None:
    expired = select(Note).where(Note.deleted_at < before)
    while db.session.execute(expired.limit(1)).first():
        with writing():
            erase(db.session.scalars(expired.limit(_NOTES_PER_TRANSACTION)))


def erase(notes: Iterable[Note]) -> None:
    by_space: dict[str, dict[str, str]] = defaultdict(dict)
    for note in notes:
        by_space[note.space_id][note.id] = note.paper_id
    for space_id, papers in by_space.items():
        db.session.execute(delete(Note).where(Note.id.in_(papers)))
        touch(space_id, "note", papers)
        enqueue("note", papers)
        release_unused(space_id, papers.values())
