from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from postil.db import Model, now
from postil.ids import new_id

ANYONE = ""


class Paper(Model):
    __tablename__ = "papers"
    __table_args__ = ({"sqlite_autoincrement": True},)

    # Compact and never reused, for the index. It never leaves the server.
    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    title: Mapped[str | None]
    authors: Mapped[list[str]] = mapped_column(default=list)
    abstract: Mapped[str | None]
    venue: Mapped[str | None]
    year: Mapped[int | None]
    url: Mapped[str | None]
    pdf_url: Mapped[str | None]
    catalogue: Mapped[bool] = mapped_column(default=False)
    sample: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)


class Identifier(Model):
    """Not unique: real data repeats DOIs by mistake, and private papers may share a URL."""

    __tablename__ = "identifiers"

    value: Mapped[str] = mapped_column(primary_key=True)
    paper_id: Mapped[str] = mapped_column(
        ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class PaperAlias(Model):
    """The id of a merged paper, for anyone, or an id that one account's client made."""

    __tablename__ = "paper_aliases"

    alias: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[str] = mapped_column(primary_key=True, default=ANYONE)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id", ondelete="CASCADE"), index=True)


class Holding(Model):
    """A space holds a paper: its members see the paper, and their devices keep a copy."""

    __tablename__ = "holdings"

    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id"), primary_key=True, index=True)
