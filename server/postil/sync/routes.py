from typing import Any

from flask import Response
from marshmallow import Schema, fields, validate

from postil.api import Blueprint, caller
from postil.errors import ConflictError, PostilError, TooLargeError
from postil.serving.pokes import hold_open
from postil.sync.pull import pull
from postil.sync.push import push
from postil.validation import Id

PROTOCOL = 1
MUTATIONS_PER_PUSH = 200

blueprint = Blueprint("sync", __name__)
blueprints = [blueprint]


class ProtocolError(PostilError):
    status = 426
    code = "protocol"


class EnvelopeSchema(Schema):
    protocol = fields.Integer(required=True)
    account_id = Id(required=True)
    checkpoint = Id(load_default=None)


class MutationSchema(Schema):
    id = Id(required=True)
    name = fields.String(required=True)
    args = fields.Dict(required=True)


class PushSchema(EnvelopeSchema):
    mutations = fields.List(fields.Nested(MutationSchema), required=True)


class PullSchema(EnvelopeSchema):
    cursors = fields.Dict(Id(), fields.Integer(validate=validate.Range(0)), load_default=dict)
    limit = fields.Integer(load_default=500, validate=validate.Range(1, 1000))


def _check_envelope(body: dict[str, Any]) -> None:
    if body["protocol"] != PROTOCOL:
        raise ProtocolError(f"This server speaks version {PROTOCOL} of the sync protocol.")
    if body["account_id"] != caller().id:
        raise ConflictError("This device is now signed in to another account.", "wrong_account")


@blueprint.post("/sync/push")
@blueprint.arguments(PushSchema)
@blueprint.response(200)
def push_mutations(body: dict[str, Any]) -> dict[str, Any]:
    """Apply mutations, each at most once."""
    _check_envelope(body)
    if len(body["mutations"]) > MUTATIONS_PER_PUSH:
        raise TooLargeError(f"A push holds at most {MUTATIONS_PER_PUSH} mutations.")
    return push(caller(), body["checkpoint"], body["mutations"])


@blueprint.post("/sync/pull")
@blueprint.arguments(PullSchema)
@blueprint.response(200)
def pull_changes(body: dict[str, Any]) -> dict[str, Any]:
    """Get a page of the rows that changed after the cursors."""
    _check_envelope(body)
    return pull(caller(), body["checkpoint"], body["cursors"], body["limit"])


@blueprint.get("/sync/pokes")
@blueprint.response(200, content_type="text/event-stream")
def listen() -> Response:
    """Server-sent events that say when to pull."""
    return hold_open(caller().id)
