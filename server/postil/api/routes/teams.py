from typing import Any

from marshmallow import Schema, fields

from postil import access
from postil.api import Blueprint, caller
from postil.core.ids import new_id
from postil.core.validation import Id, Name
from postil.models.teams import Membership
from postil.teams import mutations, service
from postil.teams.rows import member_row
from postil.teams.schemas import TeamSchema, role_field

blueprint = Blueprint("teams", __name__)


class TeamsSchema(Schema):
    teams = fields.List(fields.Nested(TeamSchema))


class TeamNameSchema(Schema):
    name = Name(required=True)


class HeirSchema(Schema):
    account_id = Id(required=True)


class RoleSchema(Schema):
    role = role_field(required=True)


class StatusSharingSchema(Schema):
    shares_status = fields.Boolean(required=True)


def _present(own: Membership) -> dict[str, Any]:
    members = [member_row(member) for member in service.members_of(own.space_id)]
    return {"id": own.space_id, "name": own.space.name, "role": own.role, "members": members}


def _team(team_id: str) -> dict[str, Any]:
    return _present(access.team_membership(caller(), team_id))


@blueprint.get("/teams")
@blueprint.response(200, TeamsSchema)
def list_teams() -> dict[str, Any]:
    """The caller's teams."""
    return {"teams": [_present(own) for own in service.teams_of(caller())]}


@blueprint.post("/teams")
@blueprint.arguments(TeamNameSchema)
@blueprint.response(201, TeamSchema)
def create_team(body: dict[str, str]) -> dict[str, Any]:
    """Make a team, with the caller as its owner."""
    team_id = new_id()
    mutations.create_team.apply(caller(), {"id": team_id, **body})
    return _team(team_id)


@blueprint.get("/teams/<team_id>")
@blueprint.response(200, TeamSchema)
def get_team(team_id: str) -> dict[str, Any]:
    """A team and its members."""
    return _team(team_id)


@blueprint.patch("/teams/<team_id>")
@blueprint.arguments(TeamNameSchema)
@blueprint.response(200, TeamSchema)
def rename_team(body: dict[str, str], team_id: str) -> dict[str, Any]:
    """Rename a team."""
    mutations.rename_team.apply(caller(), {"id": team_id, **body})
    return _team(team_id)


@blueprint.delete("/teams/<team_id>")
@blueprint.response(204)
def delete_team(team_id: str) -> None:
    """Delete a team. Each member gets private copies of their own notes."""
    mutations.delete_team.apply(caller(), {"id": team_id})


@blueprint.post("/teams/<team_id>/hand-over")
@blueprint.arguments(HeirSchema)
@blueprint.response(200, TeamSchema)
def hand_over(body: dict[str, str], team_id: str) -> dict[str, Any]:
    """Make another member an owner, and the caller an editor."""
    mutations.hand_over.apply(caller(), {"id": team_id, **body})
    return _team(team_id)


@blueprint.put("/teams/<team_id>/status-sharing")
@blueprint.arguments(StatusSharingSchema)
@blueprint.response(200, TeamSchema)
def share_status(body: dict[str, bool], team_id: str) -> dict[str, Any]:
    """Choose whether the team sees the caller's reading status."""
    mutations.share_status.apply(caller(), {"space_id": team_id, **body})
    return _team(team_id)


@blueprint.patch("/teams/<team_id>/members/<account_id>")
@blueprint.arguments(RoleSchema)
@blueprint.response(200, TeamSchema)
def set_role(body: dict[str, str], team_id: str, account_id: str) -> dict[str, Any]:
    """Change a member's role."""
    mutations.set_role.apply(caller(), {"space_id": team_id, "account_id": account_id, **body})
    return _team(team_id)


@blueprint.delete("/teams/<team_id>/members/<account_id>")
@blueprint.response(204)
def remove_member(team_id: str, account_id: str) -> None:
    """Remove a member or, with the caller's own id, leave."""
    mutations.remove_member.apply(caller(), {"space_id": team_id, "account_id": account_id})
