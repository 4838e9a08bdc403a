from marshmallow import EXCLUDE, Schema, fields, validate

from postil.core.validation import Id, Moment, Text
from postil.papers.schemas import PaperSchema
from postil.papers.version import MAX_ABSTRACT_LENGTH, MAX_TITLE_LENGTH
from postil.search.schemas import NoteQuerySchema

MOST_PAPERS = 50
MOST_PARTS = 50


class LimitSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    limit = fields.Integer(load_default=10, validate=validate.Range(1, MOST_PAPERS))


class OutsidePaperSchema(LimitSchema):
    title = Text(MAX_TITLE_LENGTH, allow_none=True, load_default=None)
    abstract = Text(MAX_ABSTRACT_LENGTH, allow_none=True, load_default=None)


class LikenessQuerySchema(NoteQuerySchema):
    offset = fields.Integer(load_default=0, validate=validate.Range(min=0))
    to = Id(required=True, metadata={"description": 'A list\'s id, or "library".'})
    as_of = Moment(
        load_default=None,
        metadata={"description": "Papers added to it later do not affect the order."},
    )
    parts = fields.Integer(
        load_default=1,
        validate=validate.Range(1, MOST_PARTS),
        metadata={"description": "Cut the results into equal shares, and order each by itself."},
    )


class StatusSchema(Schema):
    state = fields.String(metadata={"enum": ["off", "starting", "unavailable", "on"]})
    progress = fields.Float(metadata={"description": "The share of papers read, from 0 to 1."})
    pending = fields.Integer()
    notice = fields.String(allow_none=True)
    advice = fields.String(allow_none=True, metadata={"description": "For admins only."})


class RelatedSchema(Schema):
    papers = fields.List(fields.Nested(PaperSchema))
    meaning = fields.Nested(StatusSchema)


class MemberTitleSchema(Schema):
    id = fields.String()
    title = fields.String(allow_none=True)


class SuggestedPaperSchema(PaperSchema):
    resembles = fields.List(fields.Nested(MemberTitleSchema))


class SuggestionsSchema(Schema):
    papers = fields.List(fields.Nested(SuggestedPaperSchema))
    dismissed = fields.Integer()
    meaning = fields.Nested(StatusSchema)


class OrderedSchema(Schema):
    hits = fields.List(fields.Nested(PaperSchema))
    total = fields.Integer()
