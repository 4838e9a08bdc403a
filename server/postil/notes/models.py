from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from postil.db import Model, now
from postil.ids import new_id


class Note(Model):
    __tablename__ = "notes"
    __table_args__ = (Index(None, "space_id", "paper_id"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"))
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id"), index=True)
    author_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), index=True)
    # No foreign key: replies outlive the note that they answer.
    parent_id: Mapped[str | None]
    body: Mapped[str]
    tags: Mapped[list[str]] = mapped_column(default=list)
    quote: Mapped[dict[str, str] | None]
    colour: Mapped[str | None]
    conflicts: Mapped[list[dict[str, str]]] = mapped_column(default=list)
    hidden: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    posted_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime] = mapped_column(default=now)
    deleted_at: Mapped[datetime | None]
