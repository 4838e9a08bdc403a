"""What an admin does to accounts."""

from collections.abc import Sequence

from sqlalchemy import select

from postil import access
from postil.accounts import links, service, tokens
from postil.admin.erasure import erase_private_data
from postil.core.db import db, now, writing
from postil.core.errors import ConflictError, NotFoundError
from postil.models.accounts import Account


def accounts(actor: Account) -> Sequence[Account]:
    access.require_admin(actor)
    present = select(Account).where(Account.deleted_at.is_(None))
    return db.session.scalars(present.order_by(Account.login)).all()


def add(actor: Account, name: str, admin: bool) -> tuple[Account, str]:
    with writing():
        access.require_admin(actor)
        account = service.create_account(name, admin=admin)
        return account, links.make_link(account, by=actor)


def password_link(actor: Account, account_id: str) -> str:
    with writing():
        return links.make_link(_managed(actor, account_id), by=actor)


def change(
    actor: Account, account_id: str, admin: bool | None = None, disabled: bool | None = None
) -> Account:
    with writing():
        account = _managed(actor, account_id)
        account.admin = account.admin if admin is None else admin
        account.disabled = account.disabled if disabled is None else disabled
        if account.disabled:
            tokens.end_access(account)
        if not account.admin:
            links.cancel_links_made_by(account)
        if not db.session.scalar(
            select(Account.id).where(Account.admin, ~Account.disabled).limit(1)
        ):
            raise ConflictError("This is the last admin. Make another one first.", "last_admin")
    return account


def delete(actor: Account, account_id: str) -> None:
    with writing():
        account = change(actor, account_id, admin=False, disabled=True)
        erase_private_data(account)
        account.login = account.password_hash = account.outside_identity = None
        account.deleted_at = now()


def _managed(actor: Account, account_id: str) -> Account:
    access.require_admin(actor)
    account = db.session.get(Account, account_id)
    if account is None or account.deleted_at:
        raise NotFoundError("There is no such account.")
    return account
