from tempfile import SpooledTemporaryFile

from flask import Response, send_file

from postil.api import Blueprint, caller, lanes
from postil.core.db import now
from postil.exports.account import export_account

blueprint = Blueprint("portability", __name__)

_MEDIA_TYPE = "application/x-ndjson"


@blueprint.get("/account/export")
@lanes.HEAVY
@blueprint.response(200, {"type": "string", "format": "binary"}, content_type=_MEDIA_TYPE)
def download_account() -> Response:
    """The caller's papers, notes, lists and preferences, as a file that POST /imports takes."""
    # Written whole before it is sent, so that a fault gives an error and never half an export.
    file = SpooledTemporaryFile(max_size=2**22)  # noqa: SIM115
    file.writelines(export_account(caller()))
    file.seek(0)
    name = f"postil-account-{now():%Y-%m-%d}.jsonl"
    return send_file(file, _MEDIA_TYPE, as_attachment=True, download_name=name, conditional=False)
