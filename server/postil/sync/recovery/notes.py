from typing import Any

from marshmallow import fields, validate

from postil import access
from postil.core.db import db, now
from postil.core.validation import Id, Moment
from postil.models.notes import Note
from postil.notes import mutations as note_mutations
from postil.notes import states
from postil.notes.copies import bin_untouched_copy, keep_copy
from postil.notes.reconcile import reconcile
from postil.notes.schemas import ContentSchema, NoteConflictSchema
from postil.notes.states import LINEAGE_LENGTH, MAX_CONFLICTS, State
from postil.sync.recovery.lost_rows import LineageComparison, LostRow, RowSchema, load
from postil.sync.recovery.teams import left_in_lost_time


class LostNoteSchema(RowSchema, ContentSchema):
    id = Id(required=True)
    origin_id = Id(load_default=None)
    conflicts = fields.List(
        fields.Nested(NoteConflictSchema), required=True, validate=validate.Length(0, MAX_CONFLICTS)
    )
    hidden = fields.Boolean(load_default=False)
    lineage = fields.List(Id(), required=True, validate=validate.Length(1, LINEAGE_LENGTH))
    created_at = Moment(required=True)
    posted_at = Moment(required=True)
    updated_at = Moment(required=True)
    deleted_at = Moment(load_default=None)


def recover_note(lost: LostRow) -> None:
    note = db.session.get(Note, lost.id)
    if lost.row is None:
        _recover_erasure(lost, note)
    elif lost.row.get("author_id") == lost.account.id:
        _recover_own(lost, note, load(LostNoteSchema, lost.row | {"id": lost.id}))
    elif lost.row.get("hidden") and note and note.space_id == lost.space_id:
        lost.do(note_mutations.hide_note, id=lost.id, hidden=True)


def _recover_erasure(lost: LostRow, note: Note | None) -> None:
    """It was purged, or moved to a team since left. The bin is a safe place for either."""
    ours = note and (note.author_id, note.space_id) == (lost.account.id, lost.space_id)
    if ours and LineageComparison(lost).ahead:
        lost.do(note_mutations.delete_note, id=lost.id)


def _recover_own(lost: LostRow, note: Note | None, row: dict[str, Any]) -> None:
    private = lost.account.id
    row = {"tags": [], "colour": None, **row, "author_id": private}
    if not lost.sender_is("viewer"):
        row |= {"space_id": private, "origin_id": lost.id, "parent_id": None, "hidden": False}
    sent = Note(**{"space_id": lost.space_id, **row})
    sent.created_at, sent.posted_at = min(sent.created_at, now()), min(sent.posted_at, now())
    if note and note.author_id == private and _may_change(lost, note, sent):
        if not access.has_role(lost.account, note.space_id) and not sent.deleted_at:
            bin_untouched_copy(note)
        reconcile(note, State.of(sent), sent.lineage)
        return
    sent.paper_id = lost.place_paper(sent.paper_id).id
    if note is None:
        states.add(sent)
    else:
        keep_copy(sent)


def _may_change(lost: LostRow, note: Note, sent: Note) -> bool:
    if access.has_role(lost.account, note.space_id):
        return True
    # An author who un-shared a note and then left may un-share it again, even though the
    # departure has come back first.
    unshared = lost.space_id == note.author_id and note.lineage[0] in sent.lineage[1:]
    return unshared and left_in_lost_time(lost.account, note.space_id)
