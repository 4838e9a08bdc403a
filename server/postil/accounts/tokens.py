"""One token a device. Only its hash is stored."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, bindparam, delete, select
from sqlalchemy.orm import contains_eager

from postil.accounts import activity
from postil.changes.log import poke_account
from postil.core.db import db, now, writing
from postil.core.errors import NotFoundError
from postil.core.ids import digest, new_secret
from postil.models.accounts import Account, Pairing, Token, TokenKind

SESSION_LIFE = timedelta(days=365)

_BY_DIGEST = (
    select(Token)
    .join(Token.account)
    .options(contains_eager(Token.account))
    .where(Token.digest == bindparam("digest"), ~Account.disabled)
)
# Each browser also names those that it descends from, so the order matters.
_BROWSERS = {"Edg/": "Edge", "Firefox/": "Firefox", "Chrome/": "Chrome", "Safari/": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


def issue(account: Account, kind: TokenKind, name: str) -> tuple[Token, str]:
    secret = f"postil_{new_secret()}"
    with writing():
        token = Token(account_id=account.id, digest=digest(secret), kind=kind, name=name)
        db.session.add(token)
    return token, secret


def authenticate(secret: str) -> Token | None:
    token = db.session.scalar(_BY_DIGEST, {"digest": digest(secret)})
    if token is None or (token.kind == "browser" and token.created_at + SESSION_LIFE < now()):
        return None
    activity.count_request(token)
    return token


def tokens_of(account: Account) -> Sequence[Token]:
    query = select(Token).where(Token.account_id == account.id)
    return db.session.scalars(query.order_by(Token.created_at.desc())).all()


def revoke(account: Account, token_id: str) -> None:
    with writing():
        token = db.session.get(Token, token_id)
        if token is None or token.account_id != account.id:
            raise NotFoundError("There is no such device or token.")
        revoke_all(account, Token.id == token_id)


def revoke_all(account: Account, *conditions: ColumnElement[bool]) -> None:
    with writing():
        db.session.execute(delete(Token).where(Token.account_id == account.id, *conditions))
        poke_account(account.id)  # Open views then find out at once.


def sign_out_everywhere(account: Account) -> None:
    with writing():
        revoke_all(account)
        # An approved pairing is a token that has yet to be collected.
        db.session.execute(delete(Pairing).where(Pairing.account_id == account.id))


def device_name(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for name in _SYSTEMS if name in user_agent), None)
    return f"{browser} on {system}" if system else browser
