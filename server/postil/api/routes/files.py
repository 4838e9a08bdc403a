from functools import partial
from typing import Any

from flask import Response, request, send_file
from marshmallow import Schema, fields

from postil import access
from postil.api import Blueprint, caller, lanes
from postil.core.db import db
from postil.core.errors import ConflictError
from postil.core.limits import PDF_BYTES
from postil.core.validation import Id, Text
from postil.files import mutations, uploads
from postil.files.annotations_out import open_with_notes
from postil.files.present import FileSchema, files_of, present_files
from postil.files.store import CHUNK_BYTES, current_store, hash_of
from postil.models.files import File
from postil.sources.pdfs import start_fetch

blueprint = Blueprint("files", __name__)
_PDF = {"content": {"application/pdf": {"schema": {"type": "string", "format": "binary"}}}}


class UploadQuerySchema(Schema):
    paper_id = Id()
    team_id = Id()
    name = Text(1000)


class FilesQuerySchema(Schema):
    paper_id = Id()


class FetchFileSchema(Schema):
    paper_id = Id(required=True)


class ContentQuerySchema(Schema):
    notes = fields.Boolean(
        load_default=False, metadata={"description": "With the caller's highlights written in"}
    )


class FilesSchema(Schema):
    files = fields.List(fields.Nested(FileSchema))


@blueprint.url_value_preprocessor
def allow_large_uploads(endpoint: str | None, _: object) -> None:
    if endpoint == "files.upload_file":
        request.max_content_length = PDF_BYTES + CHUNK_BYTES


@blueprint.post("/files")
@lanes.UPLOAD
@blueprint.arguments(UploadQuerySchema, location="query")
@blueprint.response(201, FileSchema)
@blueprint.doc(requestBody=_PDF)
def upload_file(query: dict[str, str]) -> dict[str, Any]:
    """Upload a PDF. It is read in the background, and finds its paper unless one is given."""
    uploads.check_size(request.content_length)
    chunks = iter(partial(request.stream.read, CHUNK_BYTES), b"")
    return _presented(uploads.upload(caller(), chunks, **query))


@blueprint.post("/files/fetch")
@blueprint.arguments(FetchFileSchema)
@blueprint.response(201, FileSchema)
def fetch_file(body: dict[str, str]) -> dict[str, Any]:
    """Have the server fetch a paper's PDF in the background. `received` counts the bytes."""
    return _presented(start_fetch(caller(), body["paper_id"]))


@blueprint.get("/files")
@lanes.HEAVY
@blueprint.arguments(FilesQuerySchema, location="query")
@blueprint.response(200, FilesSchema)
def list_files(query: dict[str, str]) -> dict[str, Any]:
    """The PDFs of a paper that the caller may read, or all of them. Oldest first."""
    return {"files": present_files(caller(), files_of(caller(), query.get("paper_id")))}


@blueprint.get("/files/<file_id>")
@blueprint.response(200, FileSchema)
def get_file(file_id: str) -> dict[str, Any]:
    """One file, with its state."""
    return _presented(access.file(caller(), file_id))


@blueprint.delete("/files/<file_id>")
@blueprint.response(204)
def delete_file(file_id: str) -> None:
    """Delete one of the caller's files. Its highlights stay on the paper."""
    mutations.delete_file.apply(caller(), {"id": file_id})


@blueprint.get("/files/<file_id>/content")
@lanes.DOWNLOAD
@blueprint.arguments(ContentQuerySchema, location="query")
@blueprint.doc(responses={200: {"description": "The PDF"} | _PDF})
def get_content(query: dict[str, bool], file_id: str) -> Response:
    """The PDF, or a range of it."""
    file = access.file(caller(), file_id)
    if file.sha256 is None:
        raise ConflictError(file.error or "This PDF is still being fetched.", "not_ready")
    sha256, size, name = file.sha256, file.size or 0, file.name or "paper.pdf"
    if query["notes"]:
        content = open_with_notes(caller(), file, sha256)
        sha256, size = hash_of(content), content.tell()
        content.seek(0)
    else:
        db.session.rollback()
        content = current_store().open(sha256)
    # As an attachment, so that the browser's own viewer never opens it under this origin.
    reply = send_file(content, "application/pdf", True, name, conditional=False, etag=sha256)
    reply.content_length = size
    reply.headers["Cache-Control"] = "no-store"
    try:
        reply.make_conditional(request, accept_ranges=True, complete_length=size)
    except BaseException:
        content.close()
        raise
    return reply


def _presented(file: File) -> dict[str, Any]:
    return present_files(caller(), [file])[0]
