"""What an import adds to the importer's own library: saved papers, tags, notes and entries."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select

from postil import access
from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, now
from postil.core.ids import derived_id
from postil.core.limits import NAME_CHARACTERS, NOTE_CHARACTERS
from postil.core.sql import rows_where_in
from postil.core.validation import one_line
from postil.imports.report import Report
from postil.lists.entries import add_papers
from postil.lists.statuses import touch_statuses
from postil.models.accounts import Account
from postil.models.lists import Entry
from postil.models.notes import Note
from postil.models.reading import Reading
from postil.notes.schemas import CONTEXT_CHARACTERS
from postil.notes.tags import MAX_TAGS
from postil.papers.drafts import papers_by_id
from postil.papers.holdings import hold
from postil.papers.team_paper import paper_for_team
from postil.papers.version import storable
from postil.records.record import NoteRecord, PaperRecord

_OWN_NOTE = "urn:postil:note:"  # in Web Annotations that Postil wrote
Placed = Sequence[tuple[PaperRecord, str]]  # each record with its paper's id


def is_annotation(record: PaperRecord) -> bool:
    return record.is_annotation


def add_notes(account: Account, notes: Sequence[Note]) -> None:
    hold(account.id, [note.paper_id for note in notes])
    db.session.add_all(notes)
    touch(account.id, "note", [note.id for note in notes])
    enqueue("note", [note.id for note in notes])


def add_readings(account: Account, readings: Sequence[Reading]) -> None:
    paper_ids = [reading.paper_id for reading in readings]
    hold(account.id, paper_ids)
    for reading in readings:
        db.session.merge(reading)
    touch(account.id, "reading", paper_ids)
    touch_statuses(account.id, paper_ids)


class LibraryWriter:
    """Each method gives the places, in its batch, of the records that brought something new."""

    def __init__(self, account: Account, report: Report, *, dry_run: bool) -> None:
        self._account = account
        self._report = report
        self._dry_run = dry_run
        # What this import has added, which a dry run cannot ask the database.
        self._tags: dict[str, list[str]] = {}
        self._listed: set[str] = set()
        self._noted: set[str] = set()

    def save(self, placed: Placed, *, only_tagged: bool) -> set[int]:
        """Tags belong to a saved paper, so a tagged paper is saved whatever the target."""
        query = select(Reading.paper_id, Reading.tags).where(Reading.account_id == self._account.id)
        stored = {
            row.paper_id: row.tags
            for row in rows_where_in(query, Reading.paper_id, [one for _, one in placed])
        }
        changed, new = {}, set()
        for place, (record, paper_id) in enumerate(placed):
            tags = _clean_tags(record.tags)
            # An annotation's page is kept for its notes. A bare one is a bookmark.
            wanted = not record.notes if is_annotation(record) else not only_tagged
            before = self._tags.get(paper_id, stored.get(paper_id))
            after = list(dict.fromkeys([*(before or ()), *tags]))[:MAX_TAGS]
            if (tags or wanted) and after != before:
                self._tags[paper_id] = changed[paper_id] = after
                new.add(place)
        if not self._dry_run:
            own = {"account_id": self._account.id}
            readings = [Reading(**own, paper_id=id_, tags=tags) for id_, tags in changed.items()]
            add_readings(self._account, readings)
            self._tags.clear()
        return new

    def put_on(self, list_id: str, placed: Placed) -> set[int]:
        space_id = access.reading_list(self._account, list_id, "editor").space_id
        paper_ids = [paper_id for _, paper_id in placed]
        papers = papers_by_id(paper_ids)
        held = dict(zip(papers, paper_for_team(space_id, [*papers.values()]), strict=True))
        paper_ids = [held[one].id if one in held else one for one in paper_ids]
        query = select(Entry.paper_id).where(Entry.list_id == list_id)
        self._listed.update(one for (one,) in rows_where_in(query, Entry.paper_id, paper_ids))
        new = set()
        for place, paper_id in enumerate(paper_ids):
            if paper_id not in self._listed:
                self._listed.add(paper_id)
                new.add(place)
        if new and not self._dry_run:
            adding = [paper_ids[place] for place in sorted(new)]
            # As with a paper that they saved from a page, the importer keeps it too.
            hold(self._account.id, [one.id for one in papers.values() if not one.catalogue])
            add_papers(self._account, list_id, adding)
        return new

    def annotate(self, placed: Placed) -> set[int]:
        """A note is known by its id at its source, and also by its text."""
        notes = [
            (place, note)
            for place, (record, paper_id) in enumerate(placed)
            for one in record.notes
            if (note := self._note(record, one, paper_id))
        ]
        mine = select(Note).where(Note.author_id == self._account.id)
        for (old,) in rows_where_in(mine, Note.paper_id, {note.paper_id for _, note in notes}):
            self._noted.add(_content(old))
        taken = rows_where_in(select(Note.id), Note.id, [note.id for _, note in notes])
        self._noted.update(note_id for (note_id,) in taken)
        fresh = {}
        for place, note in notes:
            if self._noted.isdisjoint(marks := (note.id, _content(note))):
                self._noted.update(marks)
                fresh[note] = place
        self._report.count_kind("notes", "added", len(fresh))
        if not self._dry_run:
            add_notes(self._account, list(fresh))
        return set(fresh.values())

    def _note(self, record: PaperRecord, note: NoteRecord, paper_id: str) -> Note | None:
        body, quote = storable(note.body), _clean_quote(note.quote)
        if max(len(body), len(quote["exact"]) if quote else 0) > NOTE_CHARACTERS:
            reason = f"one of its notes is longer than {NOTE_CHARACTERS:,} characters"
            self._report.skip(record.where, f"{reason}, and was left out")
            return None
        # Not the paper's id, which a merge would change.
        origin = note.source_id or f"{record.title} {record.url} {body} {quote}"
        created_at = _aware(note.created_at or note.updated_at)
        if origin.startswith(_OWN_NOTE):
            exported = db.session.get(Note, storable(origin).removeprefix(_OWN_NOTE))
            if exported and exported.author_id == self._account.id:
                return None
        return Note(
            id=derived_id(self._account.id, storable(origin)),
            space_id=self._account.id,
            author_id=self._account.id,
            paper_id=paper_id,
            body=body,
            tags=_clean_tags(note.tags),
            quote=quote,
            colour="yellow" if quote else None,
            created_at=created_at,
            posted_at=created_at,
            updated_at=_aware(note.updated_at or created_at),
        )


def _content(note: Note) -> str:
    quote: dict[str, Any] = note.quote or {}
    return derived_id(note.paper_id, note.body, quote.get("exact", ""), quote.get("prefix", ""))


def _aware(moment: datetime | None) -> datetime:
    if moment is None or not 1900 < moment.year < 3000:
        return now()
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _clean_tags(tags: Sequence[str]) -> list[str]:
    cleaned = (one_line(storable(tag))[:NAME_CHARACTERS].strip() for tag in tags)
    return list(dict.fromkeys(filter(None, cleaned)))[:MAX_TAGS]


def _clean_quote(quote: dict[str, str] | None) -> dict[str, str] | None:
    if not quote or not quote.get("exact"):
        return None
    return {
        "exact": storable(quote["exact"]),
        "prefix": storable(quote.get("prefix") or "")[-CONTEXT_CHARACTERS:],
        "suffix": storable(quote.get("suffix") or "")[:CONTEXT_CHARACTERS],
    }
