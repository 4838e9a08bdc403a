from sqlalchemy import select
from sqlalchemy.orm import joinedload

from postil.changes.log import Row
from postil.core.db import db
from postil.lists.statuses import shown_statuses
from postil.models.accounts import Account
from postil.models.teams import Membership


def member_row(member: Membership) -> Row:
    return {
        "id": member.account_id,
        "name": member.account.name,
        "role": member.role,
        "active": member.active,
        "shares_status": member.shares_status,
        "seat": member.seat,
    }


def load_members(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    query = select(Membership).options(joinedload(Membership.account))
    query = query.where(Membership.space_id == space_id, Membership.account_id.in_(ids))
    return {member.account_id: member_row(member) for member in db.session.scalars(query)}


def load_statuses(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    return shown_statuses(space_id, (row_id.partition(":")[2] for row_id in ids))
