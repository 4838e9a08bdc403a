"""Deleting lists for good."""

from datetime import datetime

from sqlalchemy import delete, select

from postil.changes.log import touch
from postil.core.db import db, writing
from postil.lists import placing
from postil.lists.entries import entries_in_order
from postil.models.lists import EntryUndo, ListLink, ReadingList, RemovedEntryVotes


def purge(before: datetime) -> None:
    """Erases the lists that went into the bin before then, and what removals left behind."""
    expired = select(ReadingList).where(ReadingList.deleted_at < before).limit(1)
    while True:
        with writing():  # A list at a time, so that other writers get their turns.
            reading_list = db.session.scalar(expired)
            if reading_list is None:
                db.session.execute(
                    delete(RemovedEntryVotes).where(RemovedEntryVotes.removed_at < before)
                )
                db.session.execute(delete(EntryUndo).where(EntryUndo.created_at < before))
                return
            _erase(reading_list)


def erase_lists_in(space_id: str) -> None:
    with writing():
        lists = select(ReadingList).where(ReadingList.space_id == space_id)
        for reading_list in db.session.scalars(lists).all():
            _erase(reading_list)


def _erase(reading_list: ReadingList) -> None:
    placing.take_off(reading_list, entries_in_order(reading_list))
    for dependent in (RemovedEntryVotes, EntryUndo, ListLink):
        db.session.execute(delete(dependent).where(dependent.list_id == reading_list.id))
    db.session.delete(reading_list)
    touch(reading_list.space_id, "list", [reading_list.id])
