from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model


class Job(Model):
    """Background work that is waiting or running. A finished job has no row."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "kind", "due_at"),)

    kind: Mapped[str] = mapped_column(primary_key=True)
    # The id of the row to work on, or "" for a job that recurs.
    key: Mapped[str] = mapped_column(primary_key=True)
    due_at: Mapped[datetime]
    # The process that runs the job renews its lease. Once it runs out, any other may take over.
    leased_by: Mapped[str | None]
    leased_until: Mapped[datetime | None]
    # Starts since the job was last added, so 0 on a running job means that it must run again.
    attempts: Mapped[int] = mapped_column(default=0)
    last_error: Mapped[str | None]
