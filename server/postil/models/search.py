from datetime import datetime
from typing import Literal, get_args

from sqlalchemy import ForeignKey, Index, String
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model

# Notes first: they are quick, and an import must not hold them up.
IndexKind = Literal["note", "paper", "file"]
INDEX_KINDS: tuple[IndexKind, ...] = get_args(IndexKind)


class IndexTask(Model):
    """A stored change that the index has yet to learn of."""

    __tablename__ = "index_tasks"
    __table_args__ = (Index(None, "kind", "urgent", "number"), {"sqlite_autoincrement": True})

    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[IndexKind] = mapped_column(String)
    row_id: Mapped[str]
    # Searches take account of it at once, by reading the row from the database.
    urgent: Mapped[bool] = mapped_column(default=True)


class IndexState(Model):
    """Which Meilisearch index mirrors this database, and how to tell that it still does.

    Each write leaves a random stamp in the index. Any stamp but the last one, or that of a write
    under way, means that the index or the database was replaced.
    """

    __tablename__ = "index_states"

    kind: Mapped[IndexKind] = mapped_column(String, primary_key=True)
    name: Mapped[str | None]  # None while there is no index fit to search
    layout: Mapped[int | None]
    stamp: Mapped[str | None]
    next_stamp: Mapped[str | None]
    # An index that is being built, or was when its builder died.
    building: Mapped[str | None]


class LexiconSegment(Model):
    """Some of the words in one scope of one index. A scope is the catalogue, or a space."""

    __tablename__ = "lexicon_segments"
    __table_args__ = (Index(None, "index_name", "scope"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    index_name: Mapped[str]
    scope: Mapped[str]
    words: Mapped[int]
    packed: Mapped[bytes]


class CitationCount(Model):
    """From OpenAlex. A count that came in a file is on the paper's record instead."""

    __tablename__ = "citation_counts"

    paper_id: Mapped[str] = mapped_column(
        ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True
    )
    count: Mapped[int]
    fetched_at: Mapped[datetime]
