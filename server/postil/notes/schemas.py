from typing import Any

from marshmallow import Schema, fields, post_load, validate

from postil.core.limits import NOTE_CHARACTERS
from postil.core.validation import Id, Text
from postil.notes.sources import SourceSchema, area_quote
from postil.notes.tags import tags_field

COLOURS = ("yellow", "green", "blue", "pink", "purple")
CONTEXT_CHARACTERS = 1000


def colour_field(**options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(COLOURS), allow_none=True, **options)


class QuoteSchema(Schema):
    exact = Text(NOTE_CHARACTERS, blank=False, required=True)
    prefix = Text(CONTEXT_CHARACTERS, load_default="")
    suffix = Text(CONTEXT_CHARACTERS, load_default="")


class ContentSchema(Schema):
    paper_id = Id(required=True)
    body = Text(NOTE_CHARACTERS, required=True)
    parent_id = Id(allow_none=True)
    tags = tags_field()
    quote = fields.Nested(QuoteSchema, allow_none=True)
    source = fields.Nested(SourceSchema, allow_none=True)
    colour = colour_field()

    @post_load
    def quote_an_area(self, note: dict[str, Any], **_: Any) -> dict[str, Any]:
        if (source := note.get("source")) and source.get("area") and not note.get("quote"):
            note["quote"] = area_quote(source["page"])
        return note


class EditSchema(Schema):
    body = Text(NOTE_CHARACTERS)
    # Unbounded but by the request: an edit may shorten a text that was refused as too long.
    base_body = fields.String()
    add_tags = tags_field()
    remove_tags = tags_field()
    colour = colour_field()


class NoteConflictSchema(Schema):
    id = Id(required=True)
    body = fields.String(required=True)


class MentionSchema(Schema):
    account_id = fields.String()
    name = fields.String()
    at = fields.String(metadata={"format": "date-time"})


class NoteSchema(Schema):
    id = fields.String()
    space_id = fields.String()
    team_id = fields.String(allow_none=True)
    paper_id = fields.String()
    author_id = fields.String()
    parent_id = fields.String(allow_none=True)
    origin_id = fields.String(allow_none=True)
    body = fields.String()
    tags = fields.List(fields.String())
    quote = fields.Nested(QuoteSchema, allow_none=True)
    source = fields.Nested(SourceSchema, allow_none=True)
    colour = colour_field()
    conflicts = fields.List(fields.Nested(NoteConflictSchema))
    mentions = fields.List(fields.Nested(MentionSchema), allow_none=True)
    hidden = fields.Boolean()
    created_at = fields.DateTime()
    posted_at = fields.DateTime()
    updated_at = fields.DateTime()
    deleted_at = fields.DateTime(allow_none=True)
