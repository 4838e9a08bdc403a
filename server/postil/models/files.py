from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now
from postil.core.ids import new_id

FileState = Literal["pending", "ready", "failed"]


class File(Model):
    """One account's PDF. Equal files share their bytes in the store, and nothing else."""

    __tablename__ = "files"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    owner_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), index=True)
    name: Mapped[str]
    state: Mapped[FileState] = mapped_column(String)
    error: Mapped[str | None]
    # Null while it is being fetched, and once it has failed.
    sha256: Mapped[str | None] = mapped_column(index=True)
    size: Mapped[int | None]
    # For a file that the server fetches: from where, and how many bytes have come.
    url: Mapped[str | None]
    received: Mapped[int | None]
    pages: Mapped[int | None]
    has_text: Mapped[bool | None]
    # Characters in its pages and references, so that the quota need not read them.
    text_size: Mapped[int | None]
    # The papers that it may be, until its owner says which it is.
    candidate_ids: Mapped[list[str]] = mapped_column(default=list)
    created_at: Mapped[datetime] = mapped_column(default=now)


class FileHolding(Model):
    """A space holds a file. A team may have its own record of the paper, so each names one."""

    __tablename__ = "file_holdings"

    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)
    file_id: Mapped[str] = mapped_column(
        ForeignKey("files.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    paper_id: Mapped[str | None] = mapped_column(ForeignKey("papers.id"), index=True)


class FilePage(Model):
    """A page's text in reading order, with its line breaks. Pages count from 1."""

    __tablename__ = "file_pages"

    file_id: Mapped[str] = mapped_column(
        ForeignKey("files.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
