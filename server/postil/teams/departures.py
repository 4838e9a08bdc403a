"""Leaving a team, being removed from one, and deleting one. Authors keep their own words."""

from sqlalchemy import delete, select

from postil import access
from postil.changes.index_queue import enqueue
from postil.changes.log import poke_account, touch
from postil.core.db import db, now, writing
from postil.files.holdings import take_all_out_of
from postil.lists import bin as list_bin
from postil.lists import links, presenters, statuses
from postil.lists.copies import copy_remarks_to_private
from postil.models.accounts import Account
from postil.models.notes import Note
from postil.models.papers import Holding
from postil.models.sync import Change
from postil.models.teams import Membership, Space
from postil.notes.copies import copy_to_private
from postil.notifications.team_chats import forget_chat
from postil.papers.citations import forget_keys
from postil.papers.holdings import release
from postil.papers.sharing import forget_text, keep_team_text
from postil.teams import service


def remove_member(account: Account, team_id: str, member_id: str) -> None:
    """Anyone may remove themselves."""
    with writing():
        access.team_membership(account, team_id, "viewer" if member_id == account.id else "owner")
        member = service.present_member(team_id, member_id)
        service.require_another_owner(member)
        _depart(member)


def delete_team(account: Account, team_id: str) -> None:
    with writing():
        _dissolve(access.team_membership(account, team_id, "owner").space)


def depart_all(account: Account) -> None:
    """For an account that is being deleted. Where it was the last owner, the member of longest
    standing takes over, and a team with nobody left is deleted."""
    with writing():
        for member in service.teams_of(account):
            everyone = service.members_of(member.space_id)
            others = [other for other in everyone if other.active and other is not member]
            if not others:
                _dissolve(member.space)
                continue
            heir = min(others, key=lambda other: (other.account.disabled, other.role != "owner"))
            if member.role == "owner":
                service.assign_role(heir, "owner")
            _depart(member)


def _depart(member: Membership) -> None:
    copy_to_private(member.account_id, member.space_id)
    copy_remarks_to_private(member.account_id, member.space_id)
    keep_team_text(member.account_id, member.space_id)
    statuses.member_changed(member)
    presenters.free_upcoming_talks(member)
    service.revoke_invitations_by(member)
    links.revoke_links_of(member)
    member.active, member.left_at = False, now()
    touch(member.space_id, "member", [member.account_id])
    poke_account(member.account_id)


def _dissolve(team: Space) -> None:
    """The space and its memberships stay, as the record on which devices clear the team."""
    for member in service.members_of(team.id):
        if member.active:
            _depart(member)
    erased = delete(Note).where(Note.space_id == team.id).returning(Note.id)
    enqueue("note", db.session.scalars(erased).all())
    list_bin.erase_lists_in(team.id)
    take_all_out_of(team.id)
    held = select(Holding.paper_id).where(Holding.space_id == team.id)
    release(team.id, list(db.session.scalars(held)))
    forget_text(team.id)
    forget_chat(team.id)
    forget_keys(team.id)
    db.session.execute(delete(Change).where(Change.space_id == team.id))
    team.name, team.deleted_at = "", now()
