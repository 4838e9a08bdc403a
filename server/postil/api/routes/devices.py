from typing import Any

from marshmallow import Schema, fields

from postil.accounts import pairing, tokens
from postil.accounts.schemas import AccountSchema, secret_field
from postil.api import Blueprint, caller, public
from postil.api.signin import current_token
from postil.core.validation import Name
from postil.models.accounts import Pairing

blueprint = Blueprint("devices", __name__)


class DeviceNameSchema(Schema):
    name = Name(required=True)


class TokenSchema(Schema):
    id = fields.String()
    name = fields.String()
    kind = fields.String(metadata={"enum": ["browser", "extension", "api"]})
    created_at = fields.DateTime()
    used_at = fields.DateTime(allow_none=True)
    current = fields.Function(
        lambda token: token.id == current_token().id, metadata={"type": "boolean"}
    )


class TokensSchema(Schema):
    tokens = fields.List(fields.Nested(TokenSchema))


class NewTokenSchema(Schema):
    id = fields.String()
    token = fields.String()


class PairingCodeSchema(Schema):
    code = secret_field()


class PairingSecretSchema(Schema):
    secret = secret_field()


class NewPairingSchema(PairingCodeSchema, PairingSecretSchema):
    approve_path = fields.String()


class PairingOutcomeSchema(Schema):
    status = fields.String(metadata={"enum": ["pending", "approved"]})
    token = fields.String()
    account = fields.Nested(AccountSchema)


@blueprint.get("/tokens")
@blueprint.response(200, TokensSchema)
def list_tokens() -> dict[str, Any]:
    """The caller's browsers, extensions and API tokens."""
    return {"tokens": tokens.tokens_of(caller())}


@blueprint.post("/tokens")
@blueprint.arguments(DeviceNameSchema)
@blueprint.response(201, NewTokenSchema)
def create_token(body: dict[str, str]) -> dict[str, str]:
    """Make an API token. It is shown only this once."""
    token, secret = tokens.issue(caller(), "api", body["name"])
    return {"id": token.id, "token": secret}


@blueprint.delete("/tokens/<token_id>")
@blueprint.response(204)
def revoke_token(token_id: str) -> None:
    """Sign a device out, or revoke an API token."""
    tokens.revoke(caller(), token_id)


@blueprint.post("/pairings")
@public
@blueprint.arguments(DeviceNameSchema)
@blueprint.response(201, NewPairingSchema)
def begin_pairing(body: dict[str, str]) -> dict[str, str]:
    """Ask to connect an extension."""
    secret, code = pairing.begin(body["name"])
    return {"secret": secret, "code": code, "approve_path": f"/connect#{code}"}


@blueprint.post("/pairings/preview")
@blueprint.arguments(PairingCodeSchema)
@blueprint.response(200, DeviceNameSchema)
def preview_pairing(body: dict[str, str]) -> Pairing:
    """Name the extension that is asking."""
    return pairing.preview(caller(), body["code"])


@blueprint.post("/pairings/approve")
@blueprint.arguments(PairingCodeSchema)
@blueprint.response(204)
def approve_pairing(body: dict[str, str]) -> None:
    """Let an extension into the caller's account."""
    pairing.approve(caller(), body["code"])


@blueprint.post("/pairings/claim")
@public
@blueprint.arguments(PairingSecretSchema)
@blueprint.response(200, PairingOutcomeSchema)
def claim_pairing(body: dict[str, str]) -> dict[str, Any]:
    """Collect the token once the request is approved."""
    claimed = pairing.claim(body["secret"])
    if claimed is None:
        return {"status": "pending"}
    return {"status": "approved", "account": claimed[0], "token": claimed[1]}
