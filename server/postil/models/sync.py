from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Index, Integer
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now
from postil.core.ids import new_id


class Change(Model):
    """The version of a space at which one of its rows last changed, or left it."""

    __tablename__ = "changes"
    __table_args__ = (Index(None, "space_id", "version"),)

    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    row_id: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[int] = mapped_column(BigInteger)
    # The checkpoints of its latest changes, newest first, each followed by a space. After a
    # restore they tell whether a device's copy of the row is ahead of this one or behind it.
    lineage: Mapped[str]


class Checkpoint(Model):
    """One transaction that clients should pull. A database that lacks a token that a client
    has seen has gone back in time."""

    __tablename__ = "checkpoints"
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)
    poked: Mapped[list[str]]


class CheckpointRange(Model):
    """Pruned checkpoints: those with this prefix and a count from `first` to `last`."""

    __tablename__ = "checkpoint_ranges"

    prefix: Mapped[str] = mapped_column(primary_key=True)
    first: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    last: Mapped[int] = mapped_column(BigInteger)


class Epoch(Model):
    """The newest row names this life of the database. A restore adds one."""

    __tablename__ = "epochs"

    number: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(default=new_id)
    created_at: Mapped[datetime] = mapped_column(default=now)


class AppliedMutation(Model):
    __tablename__ = "applied_mutations"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    outcome: Mapped[dict[str, Any]]
    created_at: Mapped[datetime] = mapped_column(default=now)


class PrunedMutation(Model):
    __tablename__ = "pruned_mutations"

    # Of the account's id and the mutation's. As SQLite's row id, it needs no index.
    digest: Mapped[int] = mapped_column(
        BigInteger().with_variant(Integer(), "sqlite"), primary_key=True, autoincrement=False
    )
    accepted: Mapped[bool]
