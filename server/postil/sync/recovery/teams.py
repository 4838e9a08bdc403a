"""Teams, removals and roles. Where the two sides disagree, the one with less access wins."""

from dataclasses import replace

from marshmallow import fields
from sqlalchemy import select

from postil import access
from postil.changes import checkpoints
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.sync import Change
from postil.models.teams import Membership, Space
from postil.sync.recovery.lost_rows import LineageComparison, LostRow, RowSchema, load
from postil.teams import mutations as team_mutations
from postil.teams.schemas import role_field


class LostMemberSchema(RowSchema):
    role = role_field(required=True)
    active = fields.Boolean(required=True)
    shares_status = fields.Boolean(required=True)


def recover_team(lost: LostRow) -> None:
    """A team that the backup never had comes back with its owner as its only member."""
    space = db.session.get(Space, lost.space_id)
    name = (lost.row or {}).get("name")
    if space is None:
        lost.do(team_mutations.create_team, id=lost.space_id, name=name)
    elif space.name != name:
        lost.do(team_mutations.rename_team, id=lost.space_id, name=name)


def recover_member(lost: LostRow) -> None:
    row = load(LostMemberSchema, lost.row)
    who = {"space_id": lost.space_id, "account_id": lost.id}
    if lost.id == lost.account.id and not row["shares_status"]:
        lost.do(team_mutations.share_status, space_id=lost.space_id, shares_status=False)
    member = db.session.get(Membership, (lost.space_id, lost.id))
    comparison = LineageComparison(lost)
    if not lost.sender_is("owner") or member is None or not member.active or comparison.seen:
        return
    if not row["active"]:
        lost.do(team_mutations.remove_member, **who)
        comparison.adopt(outright=True)
        return
    if comparison.ahead or not access.includes(row["role"], member.role):
        lost.do(team_mutations.set_role, **who, role=row["role"])
    comparison.adopt()


def recover_departure(lost: LostRow) -> None:
    """The device saw the account lose the team, at a checkpoint that the restore took."""
    if not lost.sender_is("viewer"):
        return
    if lost.sender_is("owner") and (lost.row or {}).get("deleted"):
        lost.do(team_mutations.delete_team, id=lost.space_id)
        return
    comparison = LineageComparison(replace(lost, kind="member", id=lost.account.id))
    lost.do(team_mutations.remove_member, space_id=lost.space_id, account_id=lost.account.id)
    comparison.adopt(outright=True)


def left_in_lost_time(account: Account, space_id: str) -> bool:
    """Whether the account's departure is one that recovery brought back."""
    own = select(Change.lineage).filter_by(space_id=space_id, kind="member", row_id=account.id)
    return bool(checkpoints.lost((db.session.scalar(own) or "").split()[:1]))
