from tempfile import SpooledTemporaryFile

from flask import Response, send_file
from marshmallow import Schema, fields

from postil.api import Blueprint, caller, lanes
from postil.core.db import now
from postil.exports.account import export_account
from postil.exports.account_archive import write_archive

blueprint = Blueprint("portability", __name__)

_WITHOUT_FILES = ("jsonl", "application/x-ndjson")
_WITH_FILES = ("zip", "application/zip")
_FILE = {"type": "string", "format": "binary"}


class AccountExportQuerySchema(Schema):
    files = fields.Boolean(
        load_default=False, metadata={"description": "A zip file that has the caller's PDFs too"}
    )


@blueprint.get("/account/export")
@lanes.HEAVY
@blueprint.arguments(AccountExportQuerySchema, location="query")
@blueprint.response(200, _FILE, content_type=_WITHOUT_FILES[1])
@blueprint.alt_response(200, schema=_FILE, content_type=_WITH_FILES[1], success=True)
def download_account(query: dict[str, bool]) -> Response:
    """The caller's papers, notes, lists and preferences, as a file that POST /imports takes."""
    # Written whole before it is sent, so that a fault gives an error and never half an export.
    file = SpooledTemporaryFile(max_size=2**22)  # noqa: SIM115
    if query["files"]:
        write_archive(caller(), file)
    else:
        file.writelines(export_account(caller()))
    file.seek(0)
    suffix, media_type = _WITH_FILES if query["files"] else _WITHOUT_FILES
    name = f"postil-account-{now():%Y-%m-%d}.{suffix}"
    return send_file(file, media_type, as_attachment=True, download_name=name, conditional=False)
