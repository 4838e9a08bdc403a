from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from postil.accounts.passwords import LONGEST
from postil.accounts.schemas import SignedInSchema, present_account, secret_field
from postil.api import Blueprint, caller, optional_caller, public
from postil.api.signin import start_session
from postil.core.addresses import loopback_only
from postil.core.errors import SignedOutError
from postil.core.validation import Name, Text
from postil.models.teams import Invitation
from postil.teams import invitations
from postil.teams.schemas import role_field

blueprint = Blueprint("invitations", __name__)


class InviteSchema(Schema):
    role = role_field(load_default="editor")
    days = fields.Integer(load_default=7, validate=validate.Range(1, invitations.LONGEST_LIFE_DAYS))


class InvitationSchema(Schema):
    id = fields.String()
    role = role_field()
    invited_by = fields.String()
    expires_at = fields.DateTime()
    uses = fields.Integer()
    suspended = fields.Boolean(metadata={"description": "A restore stopped it from working."})


class InvitationsSchema(Schema):
    invitations = fields.List(fields.Nested(InvitationSchema))


class NewInvitationSchema(InvitationSchema):
    link = fields.String()
    loopback_only = fields.Boolean(metadata={"description": "Other machines cannot open the link."})


class InvitationTokenSchema(Schema):
    token = secret_field()


class AcceptSchema(InvitationTokenSchema):
    name = Name()
    password = Text(LONGEST)


class InvitingTeamSchema(Schema):
    id = fields.String()
    name = fields.String()


class InvitationPreviewSchema(Schema):
    team = fields.Nested(InvitingTeamSchema)
    role = role_field()
    invited_by = fields.String()
    expires_at = fields.DateTime()
    member = fields.Boolean(metadata={"description": "The caller is in the team already."})


class JoinedSchema(SignedInSchema):
    team = fields.Nested(InvitingTeamSchema)


def _present(invitation: Invitation) -> dict[str, Any]:
    plain = ("id", "role", "expires_at", "uses", "suspended")
    return {name: getattr(invitation, name) for name in plain} | {
        "invited_by": invitation.inviter.name
    }


def _team(invitation: Invitation) -> dict[str, str]:
    return {"id": invitation.space_id, "name": invitation.space.name}


@blueprint.post("/teams/<team_id>/invitations")
@blueprint.arguments(InviteSchema)
@blueprint.response(201, NewInvitationSchema)
def invite(body: dict[str, Any], team_id: str) -> dict[str, Any]:
    """Make an invitation link. It is shown only this once."""
    invitation, link = invitations.invite(caller(), team_id, **body)
    return _present(invitation) | {"link": link, "loopback_only": loopback_only()}


@blueprint.get("/teams/<team_id>/invitations")
@blueprint.response(200, InvitationsSchema)
def list_invitations(team_id: str) -> dict[str, Any]:
    """A team's invitations that have not expired."""
    return {"invitations": [*map(_present, invitations.open_invitations(caller(), team_id))]}


@blueprint.delete("/teams/<team_id>/invitations/<invitation_id>")
@blueprint.response(204)
def revoke_invitation(team_id: str, invitation_id: str) -> None:
    """Revoke an invitation. Those who have joined with it stay."""
    invitations.revoke(caller(), team_id, invitation_id)


@blueprint.post("/teams/<team_id>/invitations/<invitation_id>/resume")
@blueprint.response(204)
def resume_invitation(team_id: str, invitation_id: str) -> None:
    """Make an invitation that a restore suspended work again."""
    invitations.resume(caller(), team_id, invitation_id)


@blueprint.post("/invitations/preview")
@public
@blueprint.arguments(InvitationTokenSchema)
@blueprint.response(200, InvitationPreviewSchema)
def preview_invitation(body: dict[str, str]) -> dict[str, Any]:
    """Say what an invitation offers."""
    invitation, member = invitations.preview(optional_caller(), body["token"])
    return _present(invitation) | {"team": _team(invitation), "member": member}


@blueprint.post("/invitations/accept")
@public
@blueprint.arguments(AcceptSchema)
@blueprint.response(200, JoinedSchema)
def accept_invitation(body: dict[str, str]) -> Response:
    """Join a team. Someone who is signed out gives a name and a password for a new account."""
    account = optional_caller()
    if account is not None:
        invitation = invitations.accept(account, body["token"])
        return jsonify(account=present_account(account), team=_team(invitation))
    if "name" not in body or "password" not in body:
        raise SignedOutError("Sign in first, or give a name and a password for a new account.")
    account, invitation = invitations.sign_up(body["token"], body["name"], body["password"])
    return start_session(account, jsonify(account=present_account(account), team=_team(invitation)))
