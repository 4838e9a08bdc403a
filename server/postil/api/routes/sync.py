from typing import Any

from flask import Response, jsonify, request

from postil.api import Blueprint, caller, lanes
from postil.api.poke_stream import hold_open
from postil.api.signin import current_token
from postil.changes import checkpoints
from postil.core.errors import ConflictError, PostilError, TooLargeError
from postil.sync import schemas
from postil.sync.pull import pull
from postil.sync.push import push

PROTOCOL = 1

blueprint = Blueprint("sync", __name__)


class ProtocolError(PostilError):
    status = 426
    code = "protocol"


@blueprint.before_request
def refuse_other_versions() -> None:
    """Before the schemas, which another version's messages need not fit."""
    body = request.get_json(force=True, silent=True) if request.method == "POST" else None
    _check_version(body.get("protocol") if isinstance(body, dict) else None)


def _check_version(version: object) -> None:
    if isinstance(version, int | float) and version != PROTOCOL:
        older = "server" if version > PROTOCOL else "extension or app"
        raise ProtocolError(
            f"This server speaks version {PROTOCOL} of the sync protocol, not {version}. "
            f"Update the {older}. Changes on this device are kept until then."
        )


def _check_envelope(body: dict[str, Any]) -> None:
    _check_version(body["protocol"])  # The schemas read more than the quick parser above does.
    if body["account_id"] != caller().id:
        raise ConflictError("This device is now signed in to another account.", "wrong_account")


@blueprint.post("/sync/push")
@blueprint.arguments(schemas.PushSchema())
@blueprint.response(200, schemas.PushedSchema)
def push_mutations(body: dict[str, Any]) -> Response:
    """Apply mutations, each at most once."""
    _check_envelope(body)
    if len(body["mutations"]) > schemas.MUTATIONS_PER_PUSH:
        raise TooLargeError(f"A push holds at most {schemas.MUTATIONS_PER_PUSH} mutations.")
    return jsonify(push(caller(), body["checkpoint"], body["mutations"]))


@blueprint.post("/sync/pull")
@lanes.SYNC
@blueprint.arguments(schemas.PullSchema())
@blueprint.response(200, schemas.PulledSchema)
def pull_changes(body: dict[str, Any]) -> Response:
    """Get a page of the rows that changed after the cursors."""
    _check_envelope(body)
    return jsonify(pull(caller(), body["checkpoint"], body["cursors"], body["limit"]))


@blueprint.post("/sync/lost")
@lanes.SYNC
@blueprint.arguments(schemas.CheckpointsSchema)
@blueprint.response(200, schemas.LostSchema)
def find_lost_checkpoints(body: dict[str, Any]) -> dict[str, Any]:
    """Ask which checkpoints a restore has taken away."""
    _check_envelope(body)
    # Read first, so that a restore between the two queries voids the answer.
    latest = checkpoints.latest()
    return {"lost": checkpoints.lost(body["checkpoints"]), "checkpoint": latest}


@blueprint.get("/sync/pokes")
@blueprint.response(200, content_type="text/event-stream")
def listen() -> Response:
    """Server-sent events that say when to pull."""
    return hold_open(current_token())
