from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields

from postil.accounts import links, service, tokens
from postil.accounts.schemas import (
    AccountSchema,
    SignedInSchema,
    password_field,
    present_account,
    secret_field,
)
from postil.api import Blueprint, caller, lanes, public
from postil.api.signin import current_token, end_session, start_session
from postil.core.validation import Name
from postil.models.accounts import Account

blueprint = Blueprint("sessions", __name__)


class SignInSchema(Schema):
    name = Name(required=True)
    password = password_field()


class PasswordChangeSchema(Schema):
    current_password = password_field()
    keep_tokens = fields.Boolean(load_default=False)
    password = password_field()


class SignInMethodsSchema(Schema):
    password = fields.Boolean()
    provider = fields.Boolean()


class LinkSchema(Schema):
    token = secret_field()


class LinkPreviewSchema(Schema):
    kind = fields.String(metadata={"enum": ["setup", "password"]})
    name = fields.String(allow_none=True)


class RedeemSchema(LinkSchema):
    name = Name(load_default=None)
    password = password_field()


def _signed_in(account: Account) -> Response:
    return start_session(account, jsonify(account=present_account(account)))


@blueprint.post("/session")
@public
@blueprint.arguments(SignInSchema)
@blueprint.response(200, SignedInSchema)
def sign_in(body: dict[str, str]) -> Response:
    """Sign a browser in."""
    return _signed_in(service.sign_in(body["name"], body["password"]))


@blueprint.delete("/session")
@blueprint.response(204)
def sign_out() -> Response:
    """Revoke the session or the token that this request uses."""
    tokens.revoke(caller(), current_token().id)
    return end_session(Response(status=204))


@blueprint.get("/me")
@blueprint.response(200, AccountSchema)
def me() -> Account:
    """The caller's account."""
    return caller()


@blueprint.get("/me/sign-in")
@blueprint.response(200, SignInMethodsSchema)
def sign_in_methods() -> dict[str, bool]:
    """Whether the caller has a password, and an identity at the provider."""
    account = caller()
    return {"password": bool(account.password_hash), "provider": bool(account.outside_identity)}


@blueprint.post("/me/password")
@blueprint.arguments(PasswordChangeSchema)
@blueprint.response(204)
def change_password(body: dict[str, Any]) -> None:
    """Change the password, and end every other way into the account."""
    current, new = body["current_password"], body["password"]
    service.change_password(caller(), current, new, current_token(), body["keep_tokens"])


@blueprint.post("/links/preview")
@lanes.READ
@public
@blueprint.arguments(LinkSchema)
@blueprint.response(200, LinkPreviewSchema)
def preview_link(body: dict[str, str]) -> dict[str, Any]:
    """Say what a one-time link does."""
    account = links.find_link(body["token"]).account
    return {"kind": "password" if account else "setup", "name": account.name if account else None}


@blueprint.post("/links/redeem")
@public
@blueprint.arguments(RedeemSchema)
@blueprint.response(200, SignedInSchema)
def redeem_link(body: dict[str, str]) -> Response:
    """Use a one-time link, and sign in."""
    return _signed_in(links.redeem(body["token"], body["name"] or "", body["password"]))
