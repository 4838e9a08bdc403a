"""Connects an extension: it asks, a signed-in person approves, and it collects a token."""

import secrets
from datetime import timedelta

from sqlalchemy import delete, select

from postil.accounts import tokens
from postil.accounts.rates import EVERYONE, PAIRING_CODES, PAIRINGS
from postil.core.db import db, now, writing
from postil.core.errors import NotFoundError
from postil.core.ids import digest, new_secret
from postil.models.accounts import Account, Pairing

LIFE = timedelta(minutes=15)
_UNMISTAKABLE = "23456789BCDFGHJKMNPQRSTVWXZ"
_GONE = "This request has expired or was already answered. Start again from the extension."


def begin(name: str) -> tuple[str, str]:
    """Returns the extension's secret, and the code that both sides show."""
    PAIRINGS.spend(EVERYONE)
    secret = new_secret()
    code = "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(2))
    with writing():
        db.session.execute(delete(Pairing).where(Pairing.expires_at < now()))
        db.session.add(
            Pairing(digest=digest(secret), code=code, name=name, expires_at=now() + LIFE)
        )
    return secret, code


def preview(account: Account, code: str) -> Pairing:
    PAIRING_CODES.spend(account.id)
    return _waiting(code)


def approve(account: Account, code: str) -> None:
    PAIRING_CODES.spend(account.id)
    with writing():
        _waiting(code).account_id = account.id


def claim(secret: str) -> tuple[Account, str] | None:
    """The account and its new token, or None while nobody has approved."""
    if _asked(secret).account_id is None:
        return None
    with writing():
        pairing = _asked(secret)
        account = db.session.get_one(Account, pairing.account_id)
        db.session.delete(pairing)
        return account, tokens.issue(account, "extension", pairing.name)[1]


def _waiting(code: str) -> Pairing:
    query = select(Pairing).where(Pairing.code == code.upper(), Pairing.account_id.is_(None))
    return _unexpired(db.session.scalar(query))


def _asked(secret: str) -> Pairing:
    return _unexpired(db.session.get(Pairing, digest(secret)))


def _unexpired(pairing: Pairing | None) -> Pairing:
    if pairing is None or pairing.expires_at < now():
        raise NotFoundError(_GONE)
    return pairing
