from typing import Any

from marshmallow import (
    EXCLUDE,
    Schema,
    ValidationError,
    fields,
    post_load,
    validate,
    validates_schema,
)

from postil.core.validation import Text
from postil.notes.schemas import NoteSchema
from postil.papers.schemas import PaperSchema, bounded_list

QUERY_CHARACTERS = 1_000
LOOKUP_CHARACTERS = 20_000
MOST_LOOKUPS = 500
BATCH_CHARACTERS = 1_000_000
MOST_HITS = 1_000
FARTHEST_OFFSET = 1_000_000
FARTHEST_NOTE_OFFSET = 1_000


def _spans() -> fields.List[Any]:
    description = "Start and end of each match, in UTF-16 units."
    return fields.List(fields.List(fields.Integer()), metadata={"description": description})


def _as_typed() -> fields.String:
    description = "With `corrected`, a query that insists on the typed spelling."
    return fields.String(allow_none=True, metadata={"description": description})


class NoteQuerySchema(Schema):
    class Meta:
        unknown = EXCLUDE

    q = Text(QUERY_CHARACTERS, load_default="")
    limit = fields.Integer(load_default=20, validate=validate.Range(0, MOST_HITS))
    offset = fields.Integer(load_default=0, validate=validate.Range(0, FARTHEST_NOTE_OFFSET))


class QuerySchema(NoteQuerySchema):
    offset = fields.Integer(load_default=0, validate=validate.Range(0, FARTHEST_OFFSET))
    facets = fields.Boolean(load_default=False)
    meaning = fields.Boolean(load_default=True, metadata={"description": "False for words alone."})


class LookupSchema(Schema):
    text = Text(LOOKUP_CHARACTERS)
    url = Text(LOOKUP_CHARACTERS)

    @post_load
    def _given(self, body: dict[str, str], **_: Any) -> list[str]:
        given = [body[name] for name in ("url", "text") if body.get(name, "").strip()]
        if not given:
            raise ValidationError("Give a text or a url to look up.")
        return given


class LookupsSchema(Schema):
    texts = bounded_list(Text(LOOKUP_CHARACTERS), MOST_LOOKUPS, required=True)

    @validates_schema
    def _is_bounded(self, body: dict[str, list[str]], **_: Any) -> None:
        if sum(map(len, body["texts"])) > BATCH_CHARACTERS:
            raise ValidationError(
                f"The texts have more than {BATCH_CHARACTERS:,} characters in all."
            )


class ListNameSchema(Schema):
    id = fields.String()
    name = fields.String()


class MineSchema(Schema):
    status = fields.String(allow_none=True)
    lists = fields.List(fields.Nested(ListNameSchema))
    notes = fields.Integer()


class FoundPaperSchema(PaperSchema):
    mine = fields.Nested(MineSchema)


class MarksSchema(Schema):
    title = _spans()
    authors = fields.List(_spans())


class SnippetSchema(Schema):
    text = fields.String()
    marks = _spans()


class HitSchema(FoundPaperSchema):
    marks = fields.Nested(MarksSchema)
    snippet = fields.Nested(SnippetSchema, allow_none=True)
    by_meaning = fields.Boolean(metadata={"description": "The words alone would have missed it."})
    found_by = fields.String(allow_none=True, metadata={"enum": ["nickname", "note", None]})


class FacetValueSchema(Schema):
    value = fields.String()
    label = fields.String()
    count = fields.Integer()
    filter = fields.String(metadata={"description": "Add this to the query to choose the value."})


class ResultsSchema(Schema):
    hits = fields.List(fields.Nested(HitSchema))
    total = fields.Integer()
    weak = fields.Boolean(metadata={"description": "No hit really fits the words."})
    question = fields.Boolean(metadata={"description": "Meaning has a say, unless it is left out."})
    corrected = fields.String(allow_none=True)
    as_typed = _as_typed()
    facets = fields.Dict(fields.String(), fields.List(fields.Nested(FacetValueSchema)))
    degraded = fields.Boolean()


class NoteHitSchema(NoteSchema):
    paper = fields.Nested(PaperSchema, allow_none=True)
    snippet = fields.Nested(SnippetSchema)


class NoteResultsSchema(Schema):
    hits = fields.List(fields.Nested(NoteHitSchema))
    corrected = fields.String(allow_none=True)
    as_typed = _as_typed()
    degraded = fields.Boolean()


class AnswerSchema(Schema):
    match = fields.Nested(FoundPaperSchema, allow_none=True)
    candidates = fields.List(fields.Nested(FoundPaperSchema))
    reason = fields.String()
    degraded = fields.Boolean()


class AnswersSchema(Schema):
    results = fields.List(fields.Nested(AnswerSchema))


class HealthSchema(Schema):
    status = fields.String(metadata={"enum": ["ok", "degraded"]})
    index_pending = fields.Integer()
    embedding_pending = fields.Integer(metadata={"description": "Where semantic search is on."})
