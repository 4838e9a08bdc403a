"""Adds jobs, and hands each to one worker at a time."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from blinker import Signal
from flask import current_app
from sqlalchemy import ColumnElement, and_, delete, func, or_, select, update

from postil.core.db import db, is_sqlite, now, writing
from postil.core.errors import PostilError
from postil.core.ids import new_id
from postil.core.settings import current_settings
from postil.core.sql import in_values, upsert, where_in
from postil.core.storage_faults import explain_storage_fault
from postil.models.jobs import Job

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=40)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=10), timedelta(hours=1)
_INTERRUPTED = "Its process ended before it did."
_UNLEASED = {"leased_by": None, "leased_until": None}

# Sent with the kind's name, once new jobs are committed, or some are found to be due.
added = Signal()


class _Process:
    """The jobs whose leases this process renews, by kind and key."""

    def __init__(self) -> None:
        self.id = new_id()
        self.running: set[tuple[str, str]] = set()
        self.secrets: dict[tuple[str, str], object] = {}


def _process() -> _Process:
    process: _Process = current_app.extensions.setdefault("postil.jobs", _Process())
    return process


def add(kind: str, keys: Iterable[str], *, delay: timedelta = timedelta()) -> None:
    """Call it in the transaction that causes the work. A job that waits already is not doubled,
    and one that is running runs again afterwards."""
    due_at = now() + delay
    if rows := [{"kind": kind, "key": key, "due_at": due_at} for key in dict.fromkeys(keys)]:
        afresh = {"due_at": due_at, "attempts": 0, "last_error": None}
        statement = upsert(Job).on_conflict_do_update(index_elements=["kind", "key"], set_=afresh)
        with writing(Job) as transaction:
            db.session.connection().execute(statement, rows)
            transaction.after_commit.append(partial(added.send, kind))


def add_with_secret(kind: str, key: str, secret: object) -> None:
    """For work that needs a password. It stays in memory, so the job is leased to this process.
    If the process ends first, another runs the job without the secret."""
    process = _process()
    with writing(Job):
        add(kind, [key])
        _execute(update(Job).values(leased_by=process.id, leased_until=now() + LEASE), kind, [key])
        process.secrets[kind, key] = secret


def cancel(kind: str, keys: Iterable[str]) -> None:
    with writing(Job):
        _execute(delete(Job), kind, list(keys))


def count(kind: str) -> int:
    return db.session.scalar(select(func.count()).where(Job.kind == kind)) or 0


def is_ready(kind: str) -> ColumnElement[bool]:
    """The jobs that this process may start."""
    process, moment = _process(), now()
    reserved = [key for of, key in list(process.secrets) if of == kind]
    running = [key for of, key in list(process.running) if of == kind]
    free = or_(Job.leased_until.is_(None), Job.leased_until < moment, Job.key.in_(reserved))
    if not current_settings().runs_jobs:
        free = Job.key.in_(reserved)  # No other process has their secrets.
    return and_(Job.kind == kind, Job.due_at <= moment, free, Job.key.not_in(running))


@dataclass
class Attempt:
    """A job that this process has leased. It ends with one call of `finish`, `postpone` or
    `fail`, which may share the transaction that stores the work's result."""

    kind: str
    key: str
    number: int  # 1 unless earlier attempts failed or their process ended
    secret: object = None
    has_ended: bool = False


@contextmanager
def leased(kind: str, keys: Iterable[str]) -> Iterator[list[Attempt]]:
    """Leases those of the jobs that are still ready. Any that the caller leaves unended are
    given back untried."""
    process = _process()
    attempts: list[Attempt] = []
    try:
        with writing(Job):
            ready = select(Job).where(is_ready(kind), Job.key.in_(list(keys)))
            for job in db.session.scalars(ready).all():
                if job.attempts and job.leased_by:
                    job.last_error = _INTERRUPTED
                job.attempts += 1
                # Set now, so that a job that ends its process is also retried more and more slowly.
                job.due_at = now() + _retry_delay(job.attempts)
                job.leased_by, job.leased_until = process.id, now() + LEASE
                process.running.add((kind, job.key))
                secret = process.secrets.pop((kind, job.key), None)
                attempts.append(Attempt(kind, job.key, job.attempts, secret))
        yield attempts
    finally:
        try:
            if untried := [attempt for attempt in attempts if not attempt.has_ended]:
                _end(untried, due_at=now(), attempts=Job.attempts - 1)
        finally:
            process.running.difference_update((kind, attempt.key) for attempt in attempts)


def finish(*attempts: Attempt) -> None:
    with writing(Job):
        if attempts:
            done = delete(Job).where(Job.leased_by == _process().id, Job.attempts > 0)
            _execute(done, attempts[0].kind, [attempt.key for attempt in attempts])
            _end(list(attempts))


def postpone(attempt: Attempt, delay: timedelta) -> None:
    """For a job that did well, and is to run again."""
    _end([attempt], due_at=now() + delay, attempts=0, last_error=None)


def fail(attempt: Attempt, cause: str) -> None:
    """The admin reads `cause`, so it must hold nothing private."""
    _end([attempt], due_at=now() + _retry_delay(attempt.number), last_error=cause)


def explain(error: Exception) -> str:
    """An unforeseen error's message could quote private text, so only its type is given."""
    if fault := error if isinstance(error, PostilError) else explain_storage_fault(error):
        return fault.message
    log.error("A job failed.", exc_info=error)
    return f"It failed with {type(error).__name__}. The server's log has the details."


def renew_leases() -> None:
    process = _process()
    if held := [*process.running, *process.secrets]:
        with writing(Job):
            for kind in {kind for kind, _ in held}:
                ours = update(Job).where(Job.leased_by == process.id)
                keys = [key for of, key in held if of == kind]
                _execute(ours.values(leased_until=now() + LEASE), kind, keys)
            for kind, key in list(process.secrets):
                if db.session.get(Job, (kind, key)) is None:
                    del process.secrets[kind, key]


def _end(ending: list[Attempt], **outcome: Any) -> None:
    """A job that was added again meanwhile keeps its new due time."""
    kind, keys = ending[0].kind, [attempt.key for attempt in ending]
    ours = update(Job).where(Job.leased_by == _process().id)
    with writing(Job):
        if outcome:
            _execute(ours.where(Job.attempts > 0).values(outcome), kind, keys)
        _execute(ours.values(_UNLEASED), kind, keys)
    for attempt in ending:
        attempt.has_ended = True


def _execute(statement: Any, kind: str, keys: list[str]) -> None:
    narrowed = statement.where(Job.kind == kind, where_in(Job.key, is_sqlite()))
    db.session.connection().execute(narrowed, in_values(keys))


def _retry_delay(attempts: int) -> timedelta:
    return min(_FIRST_RETRY * (1 << 2 * min(attempts - 1, 10)), _LONGEST_RETRY)
