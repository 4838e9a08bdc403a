from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now


class PaperVector(Model):
    """What a model made of a paper's title and abstract."""

    __tablename__ = "paper_vectors"
    __table_args__ = ({"sqlite_autoincrement": True},)

    # A changed vector gets a new one, so each server can read just what it has not seen.
    serial: Mapped[int] = mapped_column(primary_key=True)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id", ondelete="CASCADE"), unique=True)
    model: Mapped[str]
    # Of the model's weights, since its name may come to stand for others, and its folder may move.
    fingerprint: Mapped[str]
    # Of the text, so that a change to anything else about the paper costs nothing.
    digest: Mapped[str]
    vector: Mapped[bytes]  # a signed byte for each dimension


class Dismissal(Model):
    """A suggestion that one of a list's editors turned down."""

    __tablename__ = "dismissals"

    list_id: Mapped[str] = mapped_column(
        ForeignKey("lists.id", ondelete="CASCADE"), primary_key=True
    )
    paper_id: Mapped[str] = mapped_column(
        ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    created_at: Mapped[datetime] = mapped_column(default=now)
