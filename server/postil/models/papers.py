from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, text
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
    """Its text is only what everybody who sees the paper may see: the catalogue's, or else what
    all its spaces' records say alike. `papers.viewing` gives the text for one viewer."""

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
        Index(
            "ix_papers_citation_key",
            "citation_key",
            sqlite_where=text("citation_key IS NOT NULL"),
            postgresql_where=text("citation_key IS NOT NULL"),
        ),
        {"sqlite_autoincrement": True},
    )

    # Compact and never reused, for the index. It never leaves the server.
    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    catalogue: Mapped[bool] = mapped_column(default=False)
    sample: Mapped[bool] = mapped_column(default=False)
    # Whether its text is derived, from Appearance rows or else from spaces' records. Most
    # papers are a single record of the catalogue.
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


class SpaceRecord(Model):
    """What is known of a paper in one space, and seen only there. The lists hold versions."""

    __tablename__ = "space_records"

    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)
    paper_id: Mapped[str] = mapped_column(
        ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    # Whose quota it counts against. No foreign key: a team's record outlives that account.
    written_by: Mapped[str] = mapped_column(index=True)
    # From an outside service, on a refresh.
    fetched: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # From the account's files and pages, oldest first.
    versions: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # From the space in which the paper was found when it was put in this one, best first.
    copied: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # From papers that the account merged into this one.
    merged: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    edit: Mapped[dict[str, Any]]  # see `papers.edits`
    # The key in the account's files, and every key that they ever gave the paper.
    citation_key: Mapped[str | None]
    seen_keys: Mapped[list[str]]
    # The account took it off another paper, which its records must not join again.
    parted: Mapped[bool]
    # For search without the index: its title, authors and abstract, if not the paper's.
    text: Mapped[str]


class SpaceIdentifier(Model):
    """An identifier in a space's record. It names the paper only in that space."""

    __tablename__ = "space_identifiers"
    __table_args__ = ({"sqlite_with_rowid": False},)

    value: Mapped[str] = mapped_column(primary_key=True)
    paper_id: Mapped[str] = mapped_column(
        ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)


class Merge(Model):
    """A record or a paper that joined another, with all that is needed to undo it."""

    __tablename__ = "merges"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id", ondelete="CASCADE"), index=True)
    merged_id: Mapped[str]
    # Set if a member merged them, for themselves alone.
    account_id: Mapped[str | None] = mapped_column(index=True)
    appearance_ids: Mapped[list[str]]
    # A paper from outside the catalogue gives no appearance. Any text
    # that was common to its holders waits here for an undo.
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
