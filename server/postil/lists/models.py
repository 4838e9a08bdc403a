import datetime as dt

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from postil.db import Model, now
from postil.ids import new_id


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
    # Sort these in Python: PostgreSQL's collation would not keep code point order.
    position: Mapped[str]
    added_by: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    remark: Mapped[str] = mapped_column(default="")
    presenter_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    date: Mapped[dt.date | None]
    votes: Mapped[list[str]] = mapped_column(default=list)
    created_at: Mapped[dt.datetime] = mapped_column(default=now)
