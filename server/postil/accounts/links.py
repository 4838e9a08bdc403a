"""One-time links that create the first admin or set a password."""

from datetime import timedelta

from sqlalchemy import delete

from postil.accounts import passwords, service, tokens
from postil.core.addresses import link_to
from postil.core.db import db, now, writing
from postil.core.errors import NotFoundError
from postil.core.ids import digest, new_secret
from postil.models.accounts import Account, PasswordLink

LIFE = timedelta(days=7)


def make_link(account: Account | None, by: Account | None = None) -> str:
    """With no account, the link creates the first admin. An account's older link stops working."""
    secret = new_secret()
    with writing():
        if account is not None:
            db.session.execute(delete(PasswordLink).where(PasswordLink.account_id == account.id))
        link = PasswordLink(digest=digest(secret), account=account, expires_at=now() + LIFE)
        link.made_by = by.id if by else None
        db.session.add(link)
    # In the fragment, which reaches neither a proxy's log nor ours.
    return link_to(f"/welcome#{secret}")


def cancel_links_made_by(account: Account) -> None:
    db.session.execute(delete(PasswordLink).where(PasswordLink.made_by == account.id))


def find_link(secret: str) -> PasswordLink:
    link = db.session.get(PasswordLink, digest(secret))
    if link is None or link.expires_at < now() or (link.account is None and service.has_admin()):
        raise NotFoundError("This link has been used or has expired. Ask an admin for a new one.")
    return link


def redeem(secret: str, name: str, password: str) -> Account:
    """Signs all the account's devices out. They keep their unsent work.

    An account that had no way to sign in keeps its tokens, which only an admin can have made.
    """
    find_link(secret)  # Before the costly hash.
    password_hash = passwords.hash_password(password)
    with writing():
        link = find_link(secret)
        account = link.account or service.create_account(name, admin=True)
        service.require_enabled(account)
        if account.password_hash or account.outside_identity:
            tokens.end_access(account)
        account.password_hash = password_hash
        db.session.execute(delete(PasswordLink).where(PasswordLink.account_id == link.account_id))
    return account
