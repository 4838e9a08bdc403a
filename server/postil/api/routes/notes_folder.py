"""What `postil export --markdown` asks a remote server."""

from typing import Any

from marshmallow import Schema, fields, validate

from postil.api import Blueprint, caller, lanes
from postil.core.validation import Id
from postil.exports.folder import pages

blueprint = Blueprint("notes folder", __name__)


class FolderCursorSchema(Schema):
    checkpoint = Id(required=True, allow_none=True)
    versions = fields.Dict(Id(), fields.Integer(validate=validate.Range(0, 2**62)), required=True)


class FolderSinceSchema(Schema):
    cursor = fields.Nested(FolderCursorSchema, load_default=None)


class FolderChangesSchema(Schema):
    account_id = fields.String()
    cursor = fields.Nested(FolderCursorSchema)
    paper_ids = fields.List(fields.String())
    complete = fields.Boolean(metadata={"description": "These are all the papers with a page."})


class FolderPapersSchema(Schema):
    paper_ids = fields.List(Id(), required=True, validate=validate.Length(max=pages.PAGES_AT_ONCE))


class FolderPageSchema(Schema):
    paper_id = fields.String()
    title = fields.String()
    key = fields.String()
    properties = fields.Dict()
    body = fields.String()


class FolderPagesSchema(Schema):
    pages = fields.List(fields.Nested(FolderPageSchema))
    merged = fields.Dict(fields.String(), fields.String())


@blueprint.post("/exports/markdown/changes")
@lanes.SYNC
@blueprint.arguments(FolderSinceSchema)
@blueprint.response(200, FolderChangesSchema)
def changed_pages(body: dict[str, Any]) -> pages.Changes:
    """The papers whose Markdown pages may have changed since the cursor."""
    return pages.changes_since(caller(), body["cursor"])


@blueprint.post("/exports/markdown/pages")
@lanes.HEAVY
@blueprint.arguments(FolderPapersSchema)
@blueprint.response(200, FolderPagesSchema)
def get_pages(body: dict[str, Any]) -> pages.Pages:
    """The Markdown pages of those papers that have one."""
    return pages.pages_of(caller(), body["paper_ids"])
