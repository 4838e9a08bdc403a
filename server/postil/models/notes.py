from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now
from postil.core.ids import new_id

_BINNED = text("deleted_at IS NOT NULL")


def new_state_name() -> str:
    return new_id()[:10]


class Note(Model):
    __tablename__ = "notes"
    __table_args__ = (
        Index(None, "space_id", "paper_id"),
        # Of the bin alone, or SQLite would walk it to find the notes that are not deleted.
        Index(None, "deleted_at", sqlite_where=_BINNED, postgresql_where=_BINNED),
    )

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"))
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id"), index=True)
    author_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), index=True)
    # No foreign key: replies outlive the note that they answer.
    parent_id: Mapped[str | None]
    # On a private copy, the team note that it was made from when its author left.
    origin_id: Mapped[str | None]
    body: Mapped[str]
    tags: Mapped[list[str]] = mapped_column(default=list)
    quote: Mapped[dict[str, str] | None]
    # Where it was made: in the abstract, in a PDF or on a web page. See `SourceSchema`.
    source: Mapped[dict[str, Any] | None]
    colour: Mapped[str | None]
    conflicts: Mapped[list[dict[str, str]]] = mapped_column(default=list)
    hidden: Mapped[bool] = mapped_column(default=False)
    # The teams that it left while hidden. It is hidden again if it returns to one.
    hidden_in: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    # Each has `account_id`, `name` and `at`. Null until the note is next written in a team.
    mentions: Mapped[list[dict[str, str]] | None] = mapped_column(JSON(none_as_null=True))
    created_at: Mapped[datetime] = mapped_column(default=now)
    posted_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime] = mapped_column(default=now)
    deleted_at: Mapped[datetime | None]
    # Random names for this state and those before it, newest first, in whatever spaces it was.
    lineage: Mapped[list[str]] = mapped_column(default=lambda: [new_state_name()])


class Revision(Model):
    """An earlier state of a note: its history, and the base of a merge after a restore."""

    __tablename__ = "note_revisions"
    __table_args__ = (Index(None, "note_id", "name"),)

    number: Mapped[int] = mapped_column(primary_key=True)
    note_id: Mapped[str] = mapped_column(ForeignKey("notes.id", ondelete="CASCADE"))
    name: Mapped[str]
    body: Mapped[str]
    # The rest of the state: space_id, tags, colour, conflicts and deleted.
    details: Mapped[dict[str, Any]]
    # False if the next state has the same body, which leaves nothing for the history to show.
    superseded: Mapped[bool]
    saved_at: Mapped[datetime]
