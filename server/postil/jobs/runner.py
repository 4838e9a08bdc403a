"""Runs jobs in the background. Each kind has its own threads, so none waits for another."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta

from flask import Flask
from sqlalchemy import bindparam, select

from postil.core.db import db, now, writing
from postil.core.settings import current_settings
from postil.core.workers import Worker
from postil.jobs import queue
from postil.models.jobs import Job

_POLL_SECONDS = 5  # for jobs that another process added, or that have become due
_POLL_SECONDS_AS_WORKER = 0.5  # since all its jobs come from other processes
_SECONDS_UNWOKEN = 600
_RECURRING_KEY = ""


@dataclass(frozen=True)
class Run:
    """What a job's function is given."""

    key: str
    attempt: int
    secret: object
    # Long work asks this between its steps, and returns True to go on after the restart.
    is_stopping: Callable[[], bool]


@dataclass(frozen=True)
class JobKind:
    """`run` must be safe to repeat. It returns True to be called again at once, or a timedelta to
    be called again then. If it raises, it is retried after a delay that grows."""

    name: str
    run: Callable[[Run], bool | timedelta | None]
    threads: int = 1
    every: timedelta | None = None  # for a job that recurs with no cause
    first_after: timedelta = timedelta()


def run_next(kind: JobKind, is_stopping: Callable[[], bool] = bool) -> bool:
    """Runs the job that has been due the longest. False if there was none."""
    oldest = select(Job.key).where(queue.is_ready(kind.name)).order_by(Job.due_at).limit(1)
    keys = db.session.scalars(oldest).all()
    if not keys:
        return False
    with queue.leased(kind.name, keys) as attempts:
        for attempt in attempts:
            _run(kind, attempt, is_stopping)
    return True


def _run(kind: JobKind, attempt: queue.Attempt, is_stopping: Callable[[], bool]) -> None:
    try:
        again = kind.run(Run(attempt.key, attempt.number, attempt.secret, is_stopping))
    except Exception as error:
        db.session.rollback()
        queue.fail(attempt, queue.explain(error))
        return
    delay = timedelta() if again is True else again or kind.every
    if delay is None:
        queue.finish(attempt)
    else:
        queue.postpone(attempt, delay)


def add_recurring(kinds: Sequence[JobKind]) -> None:
    """Those that have no row: in a new database, after an upgrade or after a restore."""
    recurring = {kind.name: kind for kind in kinds if kind.every}
    present = select(Job.kind).where(Job.kind.in_(recurring), Job.key == _RECURRING_KEY)
    if missing := recurring.keys() - set(db.session.scalars(present)):
        with writing(Job):
            for name in missing:
                queue.add(name, [_RECURRING_KEY], delay=recurring[name].first_after)


@contextmanager
def running(app: Flask, kinds: Sequence[JobKind]) -> Iterator[None]:
    with app.app_context():
        pause = _POLL_SECONDS_AS_WORKER if current_settings().role == "worker" else _POLL_SECONDS
    names = [kind.name for kind in kinds]
    due = select(Job.kind).where(Job.kind.in_(names), Job.due_at <= bindparam("now")).distinct()

    def keep_up() -> None:
        queue.renew_leases()
        add_recurring(kinds)

    def announce_due() -> None:
        """One look for all kinds, since each of their threads would otherwise take its own."""
        for name in db.session.scalars(due, {"now": now()}).all():
            queue.added.send(name)

    with ExitStack() as stack:
        stack.enter_context(Worker(app, "leases", keep_up, every=_POLL_SECONDS))
        for kind in kinds:
            for _ in range(kind.threads):
                worker = stack.enter_context(_worker(app, kind))
                stack.enter_context(queue.added.connected_to(worker.wake, kind.name))
        stack.enter_context(Worker(app, "due jobs", announce_due, every=pause))
        yield


def _worker(app: Flask, kind: JobKind) -> Worker:
    worker: Worker = Worker(
        app, kind.name, lambda: run_next(kind, worker.stopping.is_set), every=_SECONDS_UNWOKEN
    )
    return worker
