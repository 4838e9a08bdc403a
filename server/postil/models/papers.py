from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now
from postil.core.ids import new_id

ANYONE = ""


class _Description:
    title: Mapped[str | None]
    authors: Mapped[list[str]] = mapped_column(default=list)
    abstract: Mapped[str | None]
    venue: Mapped[str | None]
    year: Mapped[int | None]
    url: Mapped[str | None]
    pdf_url: Mapped[str | None]
    citation_key: Mapped[str | None]
    # The rest of the record, as CSL-JSON. See `records.csl`.
    csl: Mapped[dict[str, Any]] = mapped_column(default=dict)
    citation_count: Mapped[int | None]


class Paper(_Description, Model):
    """What a paper shows: its only record, or the best of each field among its appearances."""

    __tablename__ = "papers"
    __table_args__ = (
        # Not led by a flag: SQLite would take that for selective, and prefer it to the id.
        Index("ix_papers_venue", "venue", "year", "catalogue", "sample", "combined"),
        Index(
            "ix_papers_outside_catalogue",
            "id",
            sqlite_where=text("catalogue = 0"),
            postgresql_where=text("NOT catalogue"),
        ),
        {"sqlite_autoincrement": True},
    )

    # Compact and never reused, for the index. It never leaves the server.
    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    catalogue: Mapped[bool] = mapped_column(default=False)
    sample: Mapped[bool] = mapped_column(default=False)
    # Outside the catalogue, but one record for all who save it by its arXiv id or DOI.
    shared: Mapped[bool] = mapped_column(default=False)
    # Whether it has Appearance rows. Most papers are a single record, and need none.
    combined: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)


class Appearance(_Description, Model):
    """One of the records that a combined paper is made of, as it came."""

    __tablename__ = "appearances"

    id: Mapped[str] = mapped_column(primary_key=True)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id", ondelete="CASCADE"), index=True)
    position: Mapped[int]  # in order of arrival
    identifiers: Mapped[list[str]]
    corrected: Mapped[bool]
    misfiled: Mapped[bool]
    withdrawn: Mapped[list[str]]


class MatchKey(Model):
    """See `Fingerprint.keys`. It has no foreign key, whose index would double its size."""

    __tablename__ = "match_keys"
    __table_args__ = ({"sqlite_with_rowid": False},)

    key: Mapped[int] = mapped_column(primary_key=True)
    paper_number: Mapped[int] = mapped_column(primary_key=True)


class PaperClock(Model):
    """One row, which counts writes to papers. A plan made at another count is out of date."""

    __tablename__ = "paper_clock"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    ticks: Mapped[int]


class Identifier(Model):
    """Not unique: real data repeats DOIs by mistake, and private papers may share a URL."""

    __tablename__ = "identifiers"
    __table_args__ = ({"sqlite_with_rowid": False},)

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
    unused_since: Mapped[datetime | None] = mapped_column(index=True)


class OwnCitation(Model):
    """How one account's files and pages cite a paper. Nobody else sees it."""

    __tablename__ = "own_citations"

    account_id: Mapped[str] = mapped_column(
        ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True
    )
    paper_id: Mapped[str] = mapped_column(
        ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    citation_key: Mapped[str | None]
    seen_keys: Mapped[list[str]] = mapped_column(default=list)
    csl: Mapped[dict[str, Any]]
    url: Mapped[str | None]
    pdf_url: Mapped[str | None]


class OwnIdentifier(Model):
    """An identifier under which one account met a paper. It counts for that account alone."""

    __tablename__ = "own_identifiers"

    account_id: Mapped[str] = mapped_column(
        ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True
    )
    value: Mapped[str] = mapped_column(primary_key=True)
    paper_id: Mapped[str] = mapped_column(
        ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class Merge(Model):
    """A record or a paper that joined another, with all that is needed to undo it."""

    __tablename__ = "merges"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id", ondelete="CASCADE"), index=True)
    merged_id: Mapped[str]
    appearance_ids: Mapped[list[str]]
    # A paper from outside the catalogue gives no appearance. Its text waits here for an undo.
    private_record: Mapped[dict[str, Any] | None]
    moved: Mapped[dict[str, Any]] = mapped_column(default=dict)
    reason: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)


class DuplicateCandidate(Model):
    """Two catalogue papers that may be one. Once dismissed, no import joins them."""

    __tablename__ = "doubts"
    __table_args__ = (UniqueConstraint("paper_id", "other_id"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id", ondelete="CASCADE"))
    other_id: Mapped[str] = mapped_column(ForeignKey("papers.id", ondelete="CASCADE"), index=True)
    reason: Mapped[str]
    likeness: Mapped[float] = mapped_column(default=0.0)
    dismissed: Mapped[bool] = mapped_column(default=False)
