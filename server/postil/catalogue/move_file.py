"""Puts a file on another paper. That is also how its owner says which paper it is."""

from sqlalchemy import select

from postil import access
from postil.catalogue import own_merges
from postil.changes.mutation import mutation
from postil.core.db import db
from postil.core.validation import Id
from postil.files import holdings
from postil.files.mutations import FileIdSchema
from postil.models.accounts import Account
from postil.models.files import File, FileHolding
from postil.models.notes import Note
from postil.notes import states
from postil.papers.holdings import release_unused


class MoveFileSchema(FileIdSchema):
    paper_id = Id(required=True)


@mutation("file.move", MoveFileSchema)
def move_file(account: Account, id: str, paper_id: str) -> None:
    file = access.own_file(account, id)
    paper_id = access.paper(account, paper_id).id
    former, was_in_doubt = holdings.paper_of(file), bool(file.candidate_ids)
    file.candidate_ids = []
    holdings.record_change(file)
    if former == paper_id:
        return
    for holding in holdings.holdings_of(file):
        if not access.has_role(account, holding.space_id):
            continue
        space_id, before = holding.space_id, holding.paper_id
        holdings.put_in(file, space_id, paper_id)
        if before and (after := db.session.get_one(FileHolding, (space_id, id)).paper_id):
            _move_notes(file, space_id, before, after)
    # The record stood only for the file, so all else that was put on it belongs with the file.
    if former and was_in_doubt and own_merges.is_only_own(account, former):
        own_merges.merge(account, paper_id, former)


def _move_notes(file: File, space_id: str, before: str, after: str) -> None:
    """The threads that began in the file."""
    there = select(Note).where(Note.space_id == space_id, Note.paper_id == before)
    made_in_it = Note.source["sha256"].as_string() == (file.sha256 or "")
    ids = db.session.scalars(there.with_only_columns(Note.id).where(made_in_it)).all()
    begins = Note.id.in_(ids) & Note.parent_id.is_(None)
    for note in db.session.scalars(there.where(begins | Note.parent_id.in_(ids))).all():
        note.paper_id = after
        states.record_change(note)
    release_unused(space_id, [before])
