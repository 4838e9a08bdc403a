from datetime import timedelta

from sqlalchemy import delete, select

from postil import access
from postil.accounts import passwords
from postil.accounts.rates import Rate
from postil.accounts.service import create_account, require_passwords
from postil.core.addresses import link_to
from postil.core.db import db, now, writing
from postil.core.errors import ForbiddenError, NotFoundError
from postil.core.ids import digest, new_secret
from postil.models.accounts import Account
from postil.models.teams import Invitation, Membership, Role
from postil.teams import service

LONGEST_LIFE_DAYS = 90
MADE = Rate("invitations made", 60, timedelta(hours=1))
TRIED = Rate("invitations tried", 60, timedelta(minutes=10))
# Counted by invitation, since there is no account yet. A whole class may join at once.
SIGN_UPS = Rate("sign-ups with this invitation", 200, timedelta(hours=1))


def invite(account: Account, team_id: str, role: Role, days: int) -> tuple[Invitation, str]:
    """Returns the link too, of which only a hash is kept."""
    MADE.spend(account.id)
    secret = new_secret()
    with writing():
        access.team_membership(account, team_id, "owner")
        db.session.execute(delete(Invitation).where(Invitation.expires_at <= now()))
        invitation = Invitation(
            digest=digest(secret),
            space_id=team_id,
            inviter=account,
            role=role,
            expires_at=now() + timedelta(days=days),
        )
        db.session.add(invitation)
    return invitation, link_to(f"/join#{secret}")


def open_invitations(account: Account, team_id: str) -> list[Invitation]:
    access.team_membership(account, team_id, "owner")
    query = select(Invitation).where(Invitation.space_id == team_id, Invitation.expires_at > now())
    return list(db.session.scalars(query.order_by(Invitation.created_at.desc())))


def revoke(account: Account, team_id: str, invitation_id: str) -> None:
    with writing():
        db.session.delete(_owned(account, team_id, invitation_id))


def resume(account: Account, team_id: str, invitation_id: str) -> None:
    with writing():
        _owned(account, team_id, invitation_id).suspended = False


def preview(account: Account | None, secret: str) -> tuple[Invitation, bool]:
    """The invitation, and whether the account is in its team already."""
    if account is not None:
        TRIED.spend(account.id)
    invitation = _find(secret)
    return invitation, account is not None and _is_member(account, invitation)


def accept(account: Account, secret: str) -> Invitation:
    """A present member keeps their role."""
    TRIED.spend(account.id)
    with writing():
        invitation = _find(secret)
        if not _is_member(account, invitation):
            _join(account, invitation)
    return invitation


def sign_up(secret: str, name: str, password: str) -> tuple[Account, Invitation]:
    require_passwords()
    SIGN_UPS.spend(_find(secret).id)
    password_hash = passwords.hash_password(password)
    with writing():
        invitation = _find(secret)
        account = create_account(name, password_hash=password_hash)
        _join(account, invitation)
    return account, invitation


def _owned(account: Account, team_id: str, invitation_id: str) -> Invitation:
    access.team_membership(account, team_id, "owner")
    invitation = db.session.get(Invitation, invitation_id)
    if invitation is None or invitation.space_id != team_id:
        raise NotFoundError("There is no such invitation.")
    return invitation


def _find(secret: str) -> Invitation:
    invitation = db.session.scalar(select(Invitation).where(Invitation.digest == digest(secret)))
    if invitation is None or invitation.expires_at <= now() or invitation.inviter.disabled:
        raise NotFoundError("This invitation has expired or was revoked. Ask for a new one.")
    if invitation.suspended:
        raise NotFoundError("This invitation is suspended. Ask an owner of the team to resume it.")
    return invitation


def _is_member(account: Account, invitation: Invitation) -> bool:
    """Refuses a former member, who would otherwise undo a removal with the link they still have."""
    member = db.session.get(Membership, (invitation.space_id, account.id))
    if member is not None and member.left_at and member.left_at >= invitation.created_at:
        raise ForbiddenError(
            "You left this team, or were removed, after this invitation was made. "
            "Ask for a new one.",
            "departed",
        )
    return member is not None and member.active


def _join(account: Account, invitation: Invitation) -> None:
    service.admit(invitation.space_id, account, invitation.role)
    invitation.uses += 1
