from datetime import datetime
from typing import Literal

from sqlalchemy import BigInteger, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from postil.core.db import Model, now
from postil.core.ids import new_id
from postil.models.accounts import Account

Role = Literal["owner", "editor", "viewer"]


class Space(Model):
    """One person's own or one team's. A personal space has its account's id."""

    __tablename__ = "spaces"

    id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[Literal["personal", "team"]] = mapped_column(String)
    name: Mapped[str]
    version: Mapped[int] = mapped_column(BigInteger, default=0)
    created_at: Mapped[datetime] = mapped_column(default=now)
    deleted_at: Mapped[datetime | None]


class Membership(Model):
    """An inactive one is the record of removal on which clients clear the space."""

    __tablename__ = "memberships"

    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True, index=True)
    role: Mapped[Role] = mapped_column(String)
    active: Mapped[bool] = mapped_column(default=True)
    shares_status: Mapped[bool] = mapped_column(default=True)
    seat: Mapped[int] = mapped_column(default=0)
    joined_at: Mapped[datetime] = mapped_column(default=now)
    left_at: Mapped[datetime | None]

    space: Mapped[Space] = relationship()
    account: Mapped[Account] = relationship()


class Invitation(Model):
    """A link with which any number of people can join a team until it expires."""

    __tablename__ = "invitations"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    digest: Mapped[str] = mapped_column(unique=True)
    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), index=True)
    inviter_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    role: Mapped[Role] = mapped_column(String)
    uses: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime] = mapped_column(default=now)
    expires_at: Mapped[datetime]
    suspended: Mapped[bool] = mapped_column(default=False)

    space: Mapped[Space] = relationship()
    inviter: Mapped[Account] = relationship()
