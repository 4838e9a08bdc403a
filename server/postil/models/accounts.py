from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, String, event
from sqlalchemy.orm import InstanceState, Mapped, mapped_column, relationship

from postil.core.db import Model, now
from postil.core.ids import new_id

TokenKind = Literal["browser", "extension", "api"]


class Account(Model):
    """A deleted account keeps its row, so that its team notes keep their author's name."""

    __tablename__ = "accounts"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    # The name as `login_of` gives it. A deleted account frees it.
    login: Mapped[str | None] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    # The issuer and the subject at an OpenID Connect provider.
    outside_identity: Mapped[str | None] = mapped_column(unique=True)
    admin: Mapped[bool] = mapped_column(default=False)
    disabled: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    deleted_at: Mapped[datetime | None]


@event.listens_for(Account, "expire", raw=True)
def _keep_id(state: InstanceState[Account], _: object) -> None:
    """Each write expires what was read before it, and most need no more of the account."""
    if state.identity and state.obj() is not None:
        state.dict["id"] = state.identity[0]


class Token(Model):
    __tablename__ = "tokens"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), index=True)
    digest: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[TokenKind] = mapped_column(String)
    name: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    used_at: Mapped[datetime | None]

    account: Mapped[Account] = relationship()


class RevokedToken(Model):
    """Tells a device to clear itself. A token that is merely unknown may have been lost in a
    restore, and then the device can hold the only copy of some work."""

    __tablename__ = "revoked_tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    # Not `account_id`: these rows must outlast the account's erasure.
    owner_id: Mapped[str]


class KeptReply(Model):
    """The reply to a write with an Idempotency-Key. It is null until the write has ended."""

    __tablename__ = "kept_replies"

    digest: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    encrypted: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class PasswordLink(Model):
    """A one-time link that sets a password or, with no account, creates the first admin."""

    __tablename__ = "password_links"

    digest: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    expires_at: Mapped[datetime]
    # The admin's id, unless a command made it.
    made_by: Mapped[str | None]

    account: Mapped[Account | None] = relationship()


class Pairing(Model):
    """An extension that waits to be approved in the web app."""

    __tablename__ = "pairings"

    digest: Mapped[str] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    account_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    expires_at: Mapped[datetime]


class RateCounter(Model):
    """Kept in the database so that all server processes count together."""

    __tablename__ = "rate_counters"

    key: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    expires_at: Mapped[datetime] = mapped_column(index=True)
