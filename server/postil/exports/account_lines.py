"""The account export: JSON Lines. A header comes first, and a line only names earlier ones."""

from typing import get_args

from marshmallow import EXCLUDE, Schema, fields, validate

from postil.core.limits import NOTE_CHARACTERS
from postil.core.validation import Id, Moment, Name, Text
from postil.lists.schemas import EntryChangesSchema, ListFieldsSchema
from postil.models.reading import ReadingStatus
from postil.notes.schemas import ContentSchema, NoteConflictSchema
from postil.notes.tags import tags_field
from postil.papers.schemas import DescriptionSchema, bounded_list, citation_count_field
from postil.papers.version import MAX_FIELD_LENGTH
from postil.reading.mutations import nickname_field

FORMAT = "postil-account"
VERSION = 1
# In the zip file of an export with PDFs.
LINES_NAME, PDF_FOLDER = "account.jsonl", "pdfs"
MAX_VERSIONS = 50
MAX_NAMES = 1000  # a paper's identifiers, or its citation keys


class _Line(Schema):
    class Meta:
        unknown = EXCLUDE


class _Record(_Line, DescriptionSchema):
    identifiers = bounded_list(fields.String(), MAX_NAMES, load_default=list)
    citation = fields.Dict(fields.String(), fields.String())  # read only if there is no `csl`
    csl = fields.Dict()
    citation_count = citation_count_field()


class PaperVersion(_Record):
    corrected = fields.Boolean()
    misfiled = fields.Boolean()
    withdrawn = bounded_list(fields.String(), MAX_NAMES)


class PaperLine(_Record):
    id = Id(required=True)
    citation_key = fields.String(allow_none=True)
    other_keys = bounded_list(Text(MAX_FIELD_LENGTH), MAX_NAMES, load_default=list)
    versions = bounded_list(fields.Nested(PaperVersion), MAX_VERSIONS, load_default=list)
    edit = fields.Dict(load_default=dict)


class ReadingLine(_Line):
    paper_id = Id(required=True)
    status = fields.String(required=True, validate=validate.OneOf(get_args(ReadingStatus)))
    tags = tags_field()
    nickname = nickname_field()
    created_at = Moment()


class ListLine(_Line, ListFieldsSchema):
    id = Id(required=True)
    team = fields.String(allow_none=True, load_default=None)
    created_at = Moment()
    deleted_at = Moment(allow_none=True)


class EntryLine(_Line, EntryChangesSchema):
    class Meta(_Line.Meta):
        exclude = ("base_remark", "presenter_id")

    list_id = Id(required=True)
    paper_id = Id(required=True)
    voted = fields.Boolean(load_default=False)
    presenting = fields.Boolean(load_default=False)
    created_at = Moment()


class EarlierText(_Line):
    body = Text(NOTE_CHARACTERS, required=True)
    saved_at = Moment(required=True)


class NoteLine(_Line, ContentSchema):
    id = Id(required=True)
    team = fields.String(allow_none=True, load_default=None)
    conflicts = fields.List(fields.Nested(NoteConflictSchema), load_default=list)
    history = fields.List(fields.Nested(EarlierText), load_default=list)
    created_at = Moment()
    updated_at = Moment()
    deleted_at = Moment(allow_none=True)


class FileLine(_Line):
    id = Id(required=True)
    paper_id = Id(allow_none=True, load_default=None)
    name = Text(1000, load_default="")
    sha256 = Id(required=True)
    stored_as = fields.String(
        required=True,
        validate=validate.Regexp(r"[^/\\:\0]{1,250}\.pdf\Z", error="is not a PDF's name."),
    )
    annotations = fields.Dict(Id(), Id(), load_default=dict, validate=validate.Length(max=5000))


class PreferenceLine(_Line):
    key = Name(required=True)
    value = fields.Raw(required=True)


SCHEMAS = {
    "paper": PaperLine(),
    "reading": ReadingLine(),
    "list": ListLine(),
    "entry": EntryLine(),
    "note": NoteLine(),
    "preference": PreferenceLine(),
    "file": FileLine(),
}
