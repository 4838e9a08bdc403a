from dataclasses import replace
from datetime import datetime
from typing import Any

from marshmallow import Schema, fields
from sqlalchemy import bindparam, select

from postil import access
from postil.changes.mutation import always, mutation
from postil.changes.space_locks import Reach
from postil.core.db import db, now
from postil.core.errors import ConflictError, InvalidError
from postil.core.limits import NOTE_CHARACTERS
from postil.core.prepared import Prepared
from postil.core.validation import Id, Moment, Text
from postil.models.accounts import Account
from postil.models.notes import Note
from postil.notes import states
from postil.notes.schemas import ContentSchema, EditSchema
from postil.notes.states import State
from postil.notes.tags import retag
from postil.notifications.emails import email_about
from postil.papers.holdings import hold_again

_AUTHOR = Prepared(select(Note.author_id).where(Note.id == bindparam("id")))


class NoteIdSchema(Schema):
    id = Id(required=True)


class MoveNoteSchema(NoteIdSchema):
    space_id = Id(required=True)
    posted_at = Moment()
    parent_id = Id(allow_none=True)


class CreateNoteSchema(NoteIdSchema, ContentSchema):
    space_id = Id(required=True)


class EditNoteSchema(NoteIdSchema, EditSchema):
    pass


class ResolveNoteSchema(NoteIdSchema):
    conflict_id = Id(required=True)
    body = Text(NOTE_CHARACTERS, required=True)
    base_body = fields.String(required=True)


class DeleteNoteSchema(NoteIdSchema):
    base_body = fields.String()
    seen_conflicts = fields.List(Id())


class HideNoteSchema(NoteIdSchema):
    hidden = fields.Boolean(required=True)


@mutation("note.create", CreateNoteSchema, reach=Reach.NAMED_SPACES)
def create_note(account: Account, id: str, space_id: str, paper_id: str, **content: Any) -> None:
    access.require_role(account, space_id)
    paper_id = access.paper_id(account, paper_id)
    author_id = _AUTHOR.scalar(id=id)
    if author_id is None:
        content["tags"] = retag(content.get("tags", ()))
        note = Note(id=id, space_id=space_id, paper_id=paper_id, author_id=account.id, **content)
        _join_thread(note)
        states.add(note)
        email_about(note)
    elif author_id == account.id:
        # After a restore, another of the author's devices may have brought it back first.
        note = access.own_note(account, id)
        state = State.of(note).beside(content["body"])
        if state != State.of(note):
            states.change(note, replace(state, deleted=False))
    else:
        raise ConflictError("Another note has this id.", "id_taken")


def _join_thread(reply: Note) -> None:
    """Threads are one level deep, and on one paper. A reply to a note that is gone stands alone."""
    parent = db.session.get(Note, reply.parent_id) if reply.parent_id else None
    if parent is not None and parent.space_id == reply.space_id:
        reply.parent_id, reply.paper_id = parent.parent_id or parent.id, parent.paper_id


@mutation("note.edit", EditNoteSchema, reach=Reach.NAMED_SPACES)
def edit_note(account: Account, id: str, **edits: Any) -> None:
    note = access.own_note(account, id)
    state = replace(
        State.of(note),
        tags=retag(note.tags, edits.get("add_tags", ()), edits.get("remove_tags", ())),
        colour=edits.get("colour", note.colour),
        deleted=False,
    )
    if "body" in edits:
        state = state.edited(edits.get("base_body", note.body), edits["body"])
    _edit(note, state)


def _edit(note: Note, state: State) -> None:
    started = now()
    states.change(note, state)
    email_about(note, mentioned_since=started)


@mutation("note.resolve", ResolveNoteSchema, reach=Reach.NAMED_SPACES)
def resolve_conflict(
    account: Account, id: str, conflict_id: str, body: str, base_body: str
) -> None:
    note = access.own_note(account, id)
    others = [conflict for conflict in note.conflicts if conflict["id"] != conflict_id]
    state = replace(State.of(note), conflicts=others, deleted=False).edited(base_body, body)
    _edit(note, state if others == note.conflicts else state.keeping(body))


@mutation("note.move", MoveNoteSchema, free=always, reach=Reach.NAMED_SPACES)
def move_note(
    account: Account,
    id: str,
    space_id: str,
    posted_at: datetime | None = None,
    parent_id: str | None = None,
) -> None:
    """An undo gives the time and the thread that the note had there, so that it is not news."""
    note = access.own_note(account, id)
    access.require_role(account, space_id)
    if space_id == note.space_id:
        return
    if posted_at:
        hold_again(space_id, [note.paper_id])
    states.change(note, replace(State.of(note), space_id=space_id))
    note.posted_at = min(posted_at or note.posted_at, now())
    parent = db.session.get(Note, parent_id) if parent_id else None
    if parent is None or parent.paper_id == note.paper_id:
        note.parent_id = parent_id
    if not posted_at:
        email_about(note)


@mutation("note.delete", DeleteNoteSchema, free=always, reach=Reach.NAMED_SPACES)
def delete_note(
    account: Account, id: str, base_body: str | None = None, seen_conflicts: list[str] | None = None
) -> dict[str, bool]:
    """Does nothing if the note has words that the deleter never saw."""
    note = access.own_note(account, id)
    conflicts = {conflict["id"] for conflict in note.conflicts}
    if base_body is None or (base_body == note.body and conflicts <= set(seen_conflicts or ())):
        states.change(note, replace(State.of(note), deleted=True))
    return {"deleted": note.deleted_at is not None}


@mutation("note.restore", NoteIdSchema, reach=Reach.NAMED_SPACES)
def restore_note(account: Account, id: str) -> None:
    note = access.own_note(account, id)
    states.change(note, replace(State.of(note), deleted=False))


@mutation("note.hide", HideNoteSchema, free=always, reach=Reach.NAMED_SPACES)
def hide_note(account: Account, id: str, hidden: bool) -> None:
    note = access.note(account, id, "owner")
    if note.space_id == account.id:
        raise InvalidError("Only a team's notes can be hidden.")
    if note.hidden != hidden:
        note.hidden = hidden
        states.record_change(note)
