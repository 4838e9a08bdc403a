"""Jobs that keep failing, for the admin."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select, update

from postil.core.db import db, now, writing
from postil.jobs import queue
from postil.models.jobs import Job

# One or two failures are usual while a service or the database restarts.
_IS_FAILING = (Job.attempts >= 3) & Job.last_error.is_not(None)


class Failure(NamedTuple):
    """Jobs of one kind that fail for one reason."""

    kind: str
    error: str
    jobs: int
    attempts: int
    next_attempt_at: datetime


def failures() -> Sequence[Failure]:
    totals = (func.count(), func.max(Job.attempts), func.min(Job.due_at))
    grouped = select(Job.kind, Job.last_error, *totals).group_by(Job.kind, Job.last_error)
    rows = db.session.execute(grouped.where(_IS_FAILING).order_by(Job.kind, Job.last_error))
    return [Failure._make(row) for row in rows]


def retry_now() -> None:
    due_now = update(Job).where(_IS_FAILING).values(due_at=now()).returning(Job.kind)
    with writing(Job):
        kinds = set(db.session.scalars(due_now))
    for kind in kinds:
        queue.added.send(kind)
