from marshmallow import Schema, fields

from postil.changes.mutation import always, mutation
from postil.core.validation import Id, Name
from postil.models.accounts import Account
from postil.models.teams import Role
from postil.teams import departures, service
from postil.teams.schemas import role_field


class TeamArguments(Schema):
    id = Id(required=True)


class NamedTeamArguments(TeamArguments):
    name = Name(required=True)


class HandOverArguments(TeamArguments):
    account_id = Id(required=True)


class MemberArguments(Schema):
    space_id = Id(required=True)
    account_id = Id(required=True)


class RoleArguments(MemberArguments):
    role = role_field(required=True)


class SharingArguments(Schema):
    space_id = Id(required=True)
    shares_status = fields.Boolean(required=True)


@mutation("team.create", NamedTeamArguments)
def create_team(account: Account, id: str, name: str) -> None:
    service.create_team(account, id, name)


@mutation("team.rename", NamedTeamArguments)
def rename_team(account: Account, id: str, name: str) -> None:
    service.rename_team(account, id, name)


@mutation("team.delete", TeamArguments, free=always)
def delete_team(account: Account, id: str) -> None:
    departures.delete_team(account, id)


@mutation("team.hand_over", HandOverArguments, free=always)
def hand_over(account: Account, id: str, account_id: str) -> None:
    service.hand_over(account, id, account_id)


@mutation("member.set_role", RoleArguments, free=always)
def set_role(account: Account, space_id: str, account_id: str, role: Role) -> None:
    service.set_role(account, space_id, account_id, role)


@mutation("member.remove", MemberArguments, free=always)
def remove_member(account: Account, space_id: str, account_id: str) -> None:
    departures.remove_member(account, space_id, account_id)


@mutation("member.share_status", SharingArguments, free=always)
def share_status(account: Account, space_id: str, shares_status: bool) -> None:
    service.share_status(account, space_id, shares_status)
