from typing import Any

from marshmallow import Schema, fields, validate

from postil.api import Blueprint, caller
from postil.core.ids import new_id
from postil.core.validation import Id
from postil.notes import mutations, queries
from postil.notes.present import present_note
from postil.notes.schemas import ContentSchema, EditSchema, NoteSchema

blueprint = Blueprint("notes", __name__)


class NewNoteSchema(ContentSchema):
    team_id = Id(allow_none=True)


class NotesQuerySchema(Schema):
    paper_id = Id(required=True)


class NotesSchema(Schema):
    notes = fields.List(fields.Nested(NoteSchema))


class HistoryQuerySchema(Schema):
    limit = fields.Integer(load_default=100, validate=validate.Range(1, 200))
    offset = fields.Integer(load_default=0, validate=validate.Range(0, 2**31))


class NoteVersionSchema(Schema):
    id = fields.String()
    body = fields.String()
    saved_at = fields.DateTime()


class HistorySchema(Schema):
    versions = fields.List(fields.Nested(NoteVersionSchema))


@blueprint.post("/notes")
@blueprint.arguments(NewNoteSchema)
@blueprint.response(201, NoteSchema)
def create_note(body: dict[str, Any]) -> dict[str, Any]:
    """Write a note on a paper, in private or for a team."""
    place = {"id": new_id(), "space_id": body.pop("team_id", None) or caller().id}
    mutations.create_note.apply(caller(), body | place)
    return _presented(place["id"])


@blueprint.get("/notes")
@blueprint.arguments(NotesQuerySchema, location="query")
@blueprint.response(200, NotesSchema)
def list_notes(query: dict[str, str]) -> dict[str, Any]:
    """All the notes on a paper that the caller may read, oldest first."""
    notes = queries.notes_on(caller(), query["paper_id"])
    return {"notes": [present_note(caller(), note) for note in notes]}


@blueprint.get("/notes/<note_id>")
@blueprint.response(200, NoteSchema)
def get_note(note_id: str) -> dict[str, Any]:
    """One note."""
    return _presented(note_id)


@blueprint.patch("/notes/<note_id>")
@blueprint.arguments(EditSchema)
@blueprint.response(200, NoteSchema)
def edit_note(body: dict[str, Any], note_id: str) -> dict[str, Any]:
    """Edit a note. Whatever changed in it since `base_body` is kept too."""
    mutations.edit_note.apply(caller(), body | {"id": note_id})
    return _presented(note_id)


@blueprint.delete("/notes/<note_id>")
@blueprint.response(204)
def delete_note(note_id: str) -> None:
    """Put a note in the bin."""
    mutations.delete_note.apply(caller(), {"id": note_id})


@blueprint.get("/notes/<note_id>/history")
@blueprint.arguments(HistoryQuerySchema, location="query")
@blueprint.response(200, HistorySchema)
def note_history(query: dict[str, int], note_id: str) -> dict[str, Any]:
    """The texts that the caller's own note has had, newest first."""
    return {"versions": queries.history(caller(), note_id, **query)}


def _presented(note_id: str) -> dict[str, Any]:
    return present_note(caller(), queries.readable_note(caller(), note_id))
