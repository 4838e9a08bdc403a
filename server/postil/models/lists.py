import datetime as dt
from typing import Any, Literal

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now
from postil.core.ids import new_id

LinkKind = Literal["public", "calendar", "bibliography"]
# Each member has their own, which end with their access. A public link is the list's.
PERSONAL_LINKS: tuple[LinkKind, ...] = ("calendar", "bibliography")

# PostgreSQL's default collation would not keep the code point order that clients sort by.
_CODE_POINT_ORDER = String().with_variant(String(collation="C"), "postgresql")


class ReadingList(Model):
    __tablename__ = "lists"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), index=True)
    name: Mapped[str]
    description: Mapped[str] = mapped_column(default="")
    created_by: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[dt.datetime] = mapped_column(default=now)
    deleted_at: Mapped[dt.datetime | None]


class Entry(Model):
    __tablename__ = "entries"

    list_id: Mapped[str] = mapped_column(ForeignKey("lists.id"), primary_key=True)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id"), primary_key=True, index=True)
    position: Mapped[str] = mapped_column(_CODE_POINT_ORDER)
    added_by: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    remark: Mapped[str] = mapped_column(default="")
    # Those who wrote in the remark. Each keeps a copy of it on leaving the team.
    remarked_by: Mapped[list[str]] = mapped_column(default=list)
    presenter_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    date: Mapped[dt.date | None]
    votes: Mapped[list[str]] = mapped_column(default=list)
    created_at: Mapped[dt.datetime] = mapped_column(default=now)

    @property
    def id(self) -> str:
        return f"{self.list_id}:{self.paper_id}"


class RemovedEntryVotes(Model):
    """A removed entry's votes. Whoever puts the paper back could not cast them again."""

    __tablename__ = "shelved_votes"

    list_id: Mapped[str] = mapped_column(ForeignKey("lists.id"), primary_key=True)
    # No foreign key: it must not keep an unused paper from being deleted.
    paper_id: Mapped[str] = mapped_column(primary_key=True)
    votes: Mapped[list[str]]
    removed_at: Mapped[dt.datetime] = mapped_column("shelved_at", default=now)


class EntryUndo(Model):
    """An entry as it was before a removal or a move, for the member who may undo that."""

    __tablename__ = "entry_undos"

    list_id: Mapped[str] = mapped_column(ForeignKey("lists.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(primary_key=True)
    undo_id: Mapped[str] = mapped_column(primary_key=True)
    # No foreign key: it must not keep an unused paper from being deleted.
    paper_id: Mapped[str] = mapped_column(primary_key=True)
    before: Mapped[dict[str, Any]]
    # What the change left in its place, if anything.
    after: Mapped[dict[str, Any] | None]
    created_at: Mapped[dt.datetime] = mapped_column(default=now)


class ListLink(Model):
    """A list has at most one public link, and one link of each other kind for each member."""

    __tablename__ = "list_links"

    # Not hashed: members look the link up again, and it shows nothing that this database lacks.
    token: Mapped[str] = mapped_column(primary_key=True)
    # None for the bibliography of the account's whole library.
    list_id: Mapped[str | None] = mapped_column(ForeignKey("lists.id"), index=True)
    kind: Mapped[LinkKind] = mapped_column(String)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    suspended: Mapped[bool] = mapped_column(default=False)
