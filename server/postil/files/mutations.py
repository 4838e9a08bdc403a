from marshmallow import Schema
from sqlalchemy import or_, select

from postil import access
from postil.changes.mutation import always, mutation
from postil.core.db import db
from postil.core.errors import ConflictError
from postil.core.validation import Id
from postil.files import holdings
from postil.models.accounts import Account
from postil.models.files import File, FileHolding
from postil.models.notes import Note
from postil.models.reading import Reading
from postil.notes import states
from postil.papers.holdings import release_unused
from postil.reading.mutations import set_status, tag_paper


class FileIdSchema(Schema):
    id = Id(required=True)


class ShareFileSchema(FileIdSchema):
    team_id = Id(required=True)


class MoveFileSchema(FileIdSchema):
    paper_id = Id(required=True)


@mutation("file.share", ShareFileSchema)
def share_file(account: Account, id: str, team_id: str) -> None:
    file = access.own_file(account, id)
    access.team_membership(account, team_id, "editor")
    if file.state == "failed":
        raise ConflictError("A file that could not be read cannot be shared.", "not_ready")
    holdings.put_in(file, team_id, holdings.paper_of(file))


@mutation("file.unshare", ShareFileSchema, free=always)
def unshare_file(account: Account, id: str, team_id: str) -> None:
    """A team's owners may also remove a member's file."""
    file = access.file(account, id)
    access.team_membership(account, team_id, "viewer" if file.owner_id == account.id else "owner")
    if holding := db.session.get(FileHolding, (team_id, id)):
        holdings.take_out(file, [holding])


@mutation("file.delete", FileIdSchema, free=always)
def delete_file(account: Account, id: str) -> None:
    """From every team too. Highlights belong to the paper, so they stay."""
    file = access.own_file(account, id)
    holdings.take_out(file, holdings.holdings_of(file))


@mutation("file.move", MoveFileSchema)
def move_file(account: Account, id: str, paper_id: str) -> None:
    """Naming the paper that it is on answers the question of which paper it is, too."""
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
            _move_notes(file, space_id, before, after, all_own=was_in_doubt)
    if former and was_in_doubt:
        _move_reading(account, former, paper_id)


def _move_notes(file: File, space_id: str, before: str, after: str, *, all_own: bool) -> None:
    """The threads that began in the file. With `all_own`, the paper stood only for the file."""
    there = select(Note).where(Note.space_id == space_id, Note.paper_id == before)
    made_in_it = Note.source["sha256"].as_string() == (file.sha256 or "")
    leaving = or_(made_in_it, Note.author_id == file.owner_id) if all_own else made_in_it
    ids = db.session.scalars(there.with_only_columns(Note.id).where(leaving)).all()
    begins = Note.id.in_(ids) & Note.parent_id.is_(None)
    for note in db.session.scalars(there.where(begins | Note.parent_id.in_(ids))).all():
        note.paper_id = after
        states.record_change(note)
    release_unused(space_id, [before])


def _move_reading(account: Account, before: str, after: str) -> None:
    if reading := db.session.get(Reading, (account.id, before)):
        if db.session.get(Reading, (account.id, after)) is None:
            set_status.handler(account, after, reading.status)
        tag_paper.handler(account, after, add_tags=reading.tags)
        set_status.handler(account, before, None)
