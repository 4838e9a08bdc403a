"""Teams and their members' roles. Leaving and deleting are in `departures`."""

from sqlalchemy import delete, func, select

from postil import access
from postil.changes.log import poke_space, touch
from postil.core.db import db, writing
from postil.core.errors import ConflictError, InvalidError, NotFoundError
from postil.lists import statuses
from postil.lists.copies import erase_untouched_remark_copies
from postil.models.accounts import Account
from postil.models.teams import Invitation, Membership, Role, Space
from postil.notes.copies import erase_untouched_copies

TEAMS_PER_ACCOUNT = 100
MEMBERS_PER_TEAM = 500


def teams_of(account: Account) -> list[Membership]:
    query = select(Membership).join(Space).where(Space.kind == "team")
    own = query.where(Membership.account_id == account.id, Membership.active)
    return list(db.session.scalars(own.order_by(Space.name, Space.id)))


def members_of(space_id: str) -> list[Membership]:
    """In order of joining, departed members included."""
    query = select(Membership).where(Membership.space_id == space_id)
    return list(db.session.scalars(query.order_by(Membership.seat, Membership.joined_at)))


def present_member(team_id: str, account_id: str) -> Membership:
    member = db.session.get(Membership, (team_id, account_id))
    if member is None or not member.active:
        raise NotFoundError("That person is not in this team.")
    return member


def create_team(account: Account, team_id: str, name: str) -> None:
    with writing():
        if db.session.get(Space, team_id) is not None:
            raise ConflictError("A team with this id exists already, or once did.", "exists")
        db.session.add(Space(id=team_id, kind="team", name=name))
        admit(team_id, account, "owner")


def admit(team_id: str, account: Account, role: Role) -> None:
    """A member who comes back keeps their seat and their choice about reading status."""
    with writing():
        members = members_of(team_id)
        if sum(member.active for member in members) >= MEMBERS_PER_TEAM:
            raise ConflictError(f"A team can have at most {MEMBERS_PER_TEAM} members.", "full")
        if len(teams_of(account)) >= TEAMS_PER_ACCOUNT:
            raise ConflictError(f"An account can be in at most {TEAMS_PER_ACCOUNT} teams.", "full")
        member = db.session.get(Membership, (team_id, account.id)) or Membership(
            space_id=team_id, account_id=account.id, seat=len(members)
        )
        member.role, member.active, member.left_at = role, True, None
        db.session.add(member)
        db.session.flush()
        touch(team_id, "member", [account.id])
        statuses.member_changed(member)
        erase_untouched_copies(account.id, team_id)
        erase_untouched_remark_copies(account.id, team_id)


def rename_team(account: Account, team_id: str, name: str) -> None:
    with writing():
        access.team_membership(account, team_id, "owner").space.name = name
        poke_space(team_id)


def set_role(account: Account, team_id: str, member_id: str, role: Role) -> None:
    with writing():
        access.team_membership(account, team_id, "owner")
        member = present_member(team_id, member_id)
        if role != "owner":
            require_another_owner(member)
        assign_role(member, role)


def hand_over(account: Account, team_id: str, heir_id: str) -> None:
    """The heir becomes an owner, and the account an editor."""
    with writing():
        if heir_id == account.id:
            access.team_membership(account, team_id, "owner")
            raise InvalidError("Choose another member to hand the team to.")
        set_role(account, team_id, heir_id, "owner")
        set_role(account, team_id, account.id, "editor")


def assign_role(member: Membership, role: Role) -> None:
    with writing():
        member.role = role
        if role != "owner":
            revoke_invitations_by(member)
        touch(member.space_id, "member", [member.account_id])


def revoke_invitations_by(member: Membership) -> None:
    """A former owner could otherwise use a link of their own to get the role back."""
    in_team = delete(Invitation).where(Invitation.space_id == member.space_id)
    db.session.execute(in_team.where(Invitation.inviter_id == member.account_id))


def require_another_owner(member: Membership) -> None:
    """Refuses to let the last owner go. One whose account is disabled could not stand in."""
    others = select(func.count()).select_from(Membership).join(Account)
    others = others.where(Membership.space_id == member.space_id, Account.id != member.account_id)
    owners = others.where(Membership.active, Membership.role == "owner", ~Account.disabled)
    if member.role == "owner" and not db.session.scalar(owners):
        raise ConflictError(
            "A team needs an owner. Hand it over to another member first, or delete it.",
            "last_owner",
        )


def share_status(account: Account, team_id: str, shared: bool) -> None:
    with writing():
        member = access.team_membership(account, team_id)
        if member.shares_status == shared:
            return
        statuses.member_changed(member)  # What was shown goes,
        member.shares_status = shared
        statuses.member_changed(member)  # or what was private comes.
        touch(team_id, "member", [account.id])
