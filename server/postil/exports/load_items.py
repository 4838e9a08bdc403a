"""Collects what an account may export about some papers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import select

from postil import access
from postil.core.addresses import link_to
from postil.core.db import db
from postil.exports.item import ExportedNote, Item
from postil.exports.keys import keys_for
from postil.exports.note_links import link_to_note, readable_files
from postil.models.accounts import Account
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.models.reading import Reading
from postil.models.teams import Space
from postil.papers.citations import citations_for
from postil.papers.drafts import papers_by_id
from postil.papers.viewing import Viewer
from postil.records.record import PaperRecord

BATCH = 1000
MOST_PAPERS = 20_000


def gather(
    account: Account, paper_ids: Sequence[str], remarks: Mapping[str, str], *, with_notes: bool
) -> list[Item]:
    """In the order given. An id may be an alias; one that the account cannot see is a 404."""
    records: dict[str, PaperRecord] = {}
    for batch in _batches(paper_ids):
        visible = select(Paper).where(Paper.id.in_(batch), access.paper_is_visible(account))
        found = {paper.id: paper for paper in db.session.scalars(visible)}
        papers = [found.get(paper_id) or access.paper(account, paper_id) for paper_id in batch]
        citations = citations_for(account, papers)
        records |= {paper.id: citations[paper.id] for paper in papers}
    keys = keys_for(account, records)
    items = []
    for batch in _batches(list(records)):
        saved = select(Reading).where(Reading.account_id == account.id, Reading.paper_id.in_(batch))
        readings = {reading.paper_id: reading for reading in db.session.scalars(saved)}
        notes = _notes(account, batch) if with_notes else {}
        for paper_id in batch:
            reading = readings.get(paper_id)
            items.append(
                Item(
                    key=keys[paper_id],
                    paper=records[paper_id],
                    page=link_to(f"/papers/{paper_id}"),
                    status=reading.status if reading else None,
                    tags=reading.tags if reading else [],
                    remark=remarks.get(paper_id, ""),
                    notes=notes.get(paper_id, []),
                )
            )
    return items


def records_for(viewer: Viewer, paper_ids: Sequence[str]) -> dict[str, PaperRecord]:
    """By id, of papers that the viewer is known to see."""
    records: dict[str, PaperRecord] = {}
    for batch in _batches(paper_ids):
        records |= citations_for(viewer, [*papers_by_id(batch).values()])
    return records


def _batches(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))


def _notes(account: Account, paper_ids: Sequence[str]) -> dict[str, list[ExportedNote]]:
    query = (
        select(Note, Account.name, Space.name)
        .join(Account, Account.id == Note.author_id)
        .join(Space, Space.id == Note.space_id)
        .where(Note.paper_id.in_(paper_ids), access.note_is_readable(account))
        .order_by(Note.created_at, Note.id)
    )
    notes, files = defaultdict(list), readable_files(account, paper_ids)
    for note, author, space in db.session.execute(query):
        notes[note.paper_id].append(
            ExportedNote(
                id=note.id,
                body=note.body,
                author=author,
                created_at=note.created_at,
                updated_at=note.updated_at,
                team=None if note.space_id == account.id else space,
                parent_id=note.parent_id,
                tags=note.tags,
                quote=note.quote,
                source=note.source,
                link=link_to_note(note, files[note.paper_id]),
            )
        )
    return notes
