from typing import Any

from flask import request
from flask_smorest.fields import Upload
from marshmallow import EXCLUDE, Schema, fields

from postil.api import Blueprint, caller, lanes
from postil.core.validation import Id
from postil.imports import service
from postil.imports.schemas import EncodingName, JobSchema
from postil.imports.uploads import UPLOAD_BYTES
from postil.models.imports import LIBRARY, Import

blueprint = Blueprint("imports", __name__)


class ImportFileSchema(Schema):
    file = Upload(required=True)


class ImportOptionsSchema(Schema):
    target = Id(load_default=LIBRARY, metadata={"description": "catalogue, library or a list's id"})
    preview = fields.Boolean(load_default=False)
    encoding = EncodingName(metadata={"description": "Without it, the file's is detected."})
    restore = fields.Boolean(
        metadata={"description": "Bring back what was imported before and removed since."}
    )


class DiscardSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    only_preview = fields.Boolean(
        load_default=False, metadata={"description": "Refuse if the import has been confirmed."}
    )


class JobsSchema(Schema):
    imports = fields.List(fields.Nested(JobSchema))


@blueprint.url_value_preprocessor
def allow_large_uploads(endpoint: str | None, _: object) -> None:
    if endpoint == "imports.start_import":
        request.max_content_length = UPLOAD_BYTES


@blueprint.post("/imports")
@lanes.UPLOAD
@blueprint.arguments(ImportOptionsSchema, location="form")
@blueprint.arguments(ImportFileSchema, location="files")
@blueprint.response(202, JobSchema)
def start_import(options: dict[str, Any], files: dict[str, Any]) -> Import:
    """Import a file in the background, or with `preview` only report what it would change."""
    file = files["file"]
    return service.start_upload(caller(), file.filename or "", file.stream, **options)


@blueprint.get("/imports")
@blueprint.response(200, JobsSchema)
def list_imports() -> dict[str, Any]:
    """The caller's imports, and for an admin all those into the catalogue. Newest first."""
    return {"imports": service.imports_of(caller())}


@blueprint.get("/imports/<import_id>")
@blueprint.response(200, JobSchema)
def get_import(import_id: str) -> Import:
    """An import's progress and report."""
    return service.find(caller(), import_id)


@blueprint.post("/imports/<import_id>/confirm")
@blueprint.response(202, JobSchema)
def confirm_import(import_id: str) -> Import:
    """Run a previewed import."""
    return service.confirm(caller(), import_id)


@blueprint.delete("/imports/<import_id>")
@blueprint.arguments(DiscardSchema, location="query")
@blueprint.response(204)
def discard_import(options: dict[str, Any], import_id: str) -> None:
    """Discard a preview, stop a running import, or forget a finished one."""
    service.discard(caller(), import_id, **options)
