"""One token a device. Only its hash is stored."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, select, update
from sqlalchemy.orm import make_transient_to_detached

from postil.accounts import activity
from postil.changes.log import poke_account
from postil.core.db import db, now, writing
from postil.core.errors import NotFoundError
from postil.core.ids import digest, new_secret
from postil.core.prepared import Prepared
from postil.core.sql import rows_where_in
from postil.models.accounts import Account, Pairing, PasswordLink, RevokedToken, Token, TokenKind
from postil.models.lists import PERSONAL_LINKS, ListLink
from postil.models.notifications import EmailSubscription

SESSION_LIFE = timedelta(days=365)

_BY_DIGEST = Prepared(
    select(Token.id, Token.kind, Token.created_at, Token.used_at, Token.account_id)
    .add_columns(Account.name, Account.admin)
    .join(Token.account)
    .where(Token.digest == bindparam("digest"), ~Account.disabled)
)
_IDS = select(Token.id)
# Each browser also names those that it descends from, so the order matters.
_BROWSERS = {"Edg/": "Edge", "Firefox/": "Firefox", "Chrome/": "Chrome", "Safari/": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


class ValidToken(NamedTuple):
    """The one that came with a request."""

    id: str
    account_id: str
    account: Account


def issue(account: Account, kind: TokenKind, name: str) -> tuple[Token, str]:
    secret = f"postil_{new_secret()}"
    with writing():
        token = Token(account_id=account.id, digest=digest(secret), kind=kind, name=name)
        db.session.add(token)
    return token, secret


def authenticate(secret: str) -> ValidToken | None:
    """Every request needs this, so of the account it reads only what most of them use."""
    row = next(iter(_BY_DIGEST.rows(digest=digest(secret))), None)
    if row is None or (row.kind == "browser" and row.created_at + SESSION_LIFE < now()):
        return None
    activity.count_request(row.account_id, row.id, row.used_at)
    account = Account(id=row.account_id, name=row.name, admin=row.admin)
    make_transient_to_detached(account)  # Its other columns then load on first use.
    return ValidToken(row.id, row.account_id, db.session.merge(account, load=False))


def tokens_of(account: Account) -> Sequence[Token]:
    query = select(Token).where(Token.account_id == account.id)
    return db.session.scalars(query.order_by(Token.created_at.desc())).all()


def existing(token_ids: Iterable[str]) -> set[str]:
    return {row.id for row in rows_where_in(_IDS, Token.id, token_ids)}


def revoke(account: Account, token_id: str) -> None:
    with writing():
        token = db.session.get(Token, token_id)
        if token is None or token.account_id != account.id:
            raise NotFoundError("There is no such device or token.")
        _revoke_all(account, Token.id == token_id)


def revoked_from(secret: str) -> str | None:
    """The id of the account whose token this was, if it was revoked."""
    revoked = db.session.get(RevokedToken, digest(secret))
    return revoked.owner_id if revoked else None


def end_access(
    account: Account, *, keep: ValidToken | None = None, keep_tokens: bool = False
) -> None:
    """Ends every way into the account but its password and its provider, and the token `keep`.

    With `keep_tokens`, its extensions, API tokens, secret links and e-mails go on working.
    """
    ending = [Token.id != keep.id] if keep else []
    with writing():
        if keep_tokens:
            ending.append(Token.kind == "browser")
        else:
            own = delete(ListLink).where(ListLink.kind.in_(PERSONAL_LINKS))
            db.session.execute(own.where(ListLink.account_id == account.id))
            # An intruder may have given their own address.
            emails = update(EmailSubscription).filter_by(account_id=account.id)
            db.session.execute(emails.values(suspended=True))
        _revoke_all(account, *ending)
        # An approved pairing is a token that has yet to be collected.
        db.session.execute(delete(Pairing).where(Pairing.account_id == account.id))
        links = (PasswordLink.account_id == account.id) | (PasswordLink.made_by == account.id)
        db.session.execute(delete(PasswordLink).where(links))


def _revoke_all(account: Account, *conditions: ColumnElement[bool]) -> None:
    ending = delete(Token).where(Token.account_id == account.id, *conditions)
    digests = db.session.scalars(ending.returning(Token.digest)).all()
    db.session.add_all(RevokedToken(digest=one, owner_id=account.id) for one in digests)
    poke_account(account.id)  # Open views then find out at once.


def device_name(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for name in _SYSTEMS if name in user_agent), None)
    return f"{browser} on {system}" if system else browser
