"""Puts entries on a list and takes them off, with all that follows. Callers check access."""

from collections.abc import Iterable, Mapping

from sqlalchemy import delete, func, select

from postil.changes.log import touch
from postil.core.db import db
from postil.core.errors import ConflictError
from postil.jobs import queue
from postil.lists import statuses
from postil.lists.positions import positions_after
from postil.models.lists import Entry, ReadingList, RemovedEntryVotes
from postil.models.zotero import SYNC_JOB, TIME_TO_UNDO, ZoteroLink
from postil.notifications.chat_posts import post_additions_to
from postil.papers.holdings import hold, release_unused

ENTRIES_PER_LIST = 20_000


def entries_for(reading_list: ReadingList, paper_ids: Iterable[str]) -> dict[str, Entry]:
    query = select(Entry).where(Entry.list_id == reading_list.id, Entry.paper_id.in_(paper_ids))
    return {entry.paper_id: entry for entry in db.session.scalars(query)}


def put_on(
    reading_list: ReadingList, positions: Mapping[str, str | None], added_by: str
) -> list[Entry]:
    """Makes an entry for each paper that has none, at its position or else at the end."""
    listed = entries_for(reading_list, list(positions))
    wanted = {paper_id: at for paper_id, at in positions.items() if paper_id not in listed}
    if not wanted:
        return []
    extent = select(func.count(), func.max(Entry.position)).where(Entry.list_id == reading_list.id)
    size, highest = db.session.execute(extent).one()
    if size + len(wanted) > ENTRIES_PER_LIST:
        raise ConflictError(f"A list can hold at most {ENTRIES_PER_LIST:,} papers.", "full")
    last = max(filter(None, [highest, *wanted.values()]), default=None)
    at_end = iter(positions_after(last, len(wanted)))
    votes = _restore_votes(reading_list, list(wanted))
    hold(reading_list.space_id, wanted, by=added_by)
    entries = [
        Entry(
            list_id=reading_list.id,
            paper_id=paper_id,
            position=position or next(at_end),
            added_by=added_by,
            remark="",
            remarked_by=[],
            votes=votes.get(paper_id, []),
        )
        for paper_id, position in wanted.items()
    ]
    db.session.add_all(entries)
    record_change(reading_list, entries)
    statuses.papers_changed(reading_list.space_id, wanted)
    if reading_list.space_id != added_by:
        post_additions_to(reading_list.space_id)
    linked = select(ZoteroLink.id).where(ZoteroLink.list_id == reading_list.id)
    queue.add(SYNC_JOB, db.session.scalars(linked), delay=TIME_TO_UNDO)
    return entries


def take_off(reading_list: ReadingList, entries: list[Entry]) -> None:
    paper_ids = [entry.paper_id for entry in entries]
    statuses.papers_changed(reading_list.space_id, paper_ids)
    record_change(reading_list, entries)
    for entry in entries:
        if entry.votes:
            place = {"list_id": entry.list_id, "paper_id": entry.paper_id}
            db.session.merge(RemovedEntryVotes(**place, votes=entry.votes))
        db.session.delete(entry)
    release_unused(reading_list.space_id, paper_ids)


def record_change(reading_list: ReadingList, entries: Iterable[Entry]) -> None:
    touch(reading_list.space_id, "entry", [entry.id for entry in entries])


def _restore_votes(reading_list: ReadingList, paper_ids: list[str]) -> dict[str, list[str]]:
    removed = delete(RemovedEntryVotes).where(
        RemovedEntryVotes.list_id == reading_list.id, RemovedEntryVotes.paper_id.in_(paper_ids)
    )
    found = db.session.execute(
        removed.returning(RemovedEntryVotes.paper_id, RemovedEntryVotes.votes)
    )
    return {row.paper_id: row.votes for row in found}
