from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now
from postil.core.ids import new_id

# An import's target is one of these, or the id of a list.
CATALOGUE, LIBRARY = "catalogue", "library"
ImportState = Literal["uploading", "queued", "running", "previewed", "done", "failed"]


class Import(Model):
    """An import as its owner sees it: its progress and its report."""

    __tablename__ = "import_jobs"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    account_id: Mapped[str] = mapped_column(
        ForeignKey("accounts.id", ondelete="CASCADE"), index=True
    )
    name: Mapped[str]
    format: Mapped[str | None]
    target: Mapped[str]
    preview: Mapped[bool] = mapped_column(default=False)
    # What the person chose: "encoding" and "restore".
    options: Mapped[dict[str, Any] | None]
    state: Mapped[ImportState] = mapped_column(String, index=True)
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int | None]
    report: Mapped[dict[str, Any]]
    sample: Mapped[list[str]] = mapped_column(default=list)
    error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class UploadPart(Model):
    """Uploads wait in the database, where any server process can reach them."""

    __tablename__ = "upload_parts"

    job_id: Mapped[str] = mapped_column(
        ForeignKey("import_jobs.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class ImportHistoryRow(Model):
    """What imports have given an account for one paper or record. See `imports.history`."""

    __tablename__ = "import_history"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    given: Mapped[dict[str, Any]]
