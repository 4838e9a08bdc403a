"""Learns which accounts a commit concerns, whichever process made it.

The checkpoints table is the record. It is read when the database has changed, which is checked
often, and at once after a commit in this process.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from sqlalchemy import Connection, bindparam, func, select

from postil.changes.log import commit_noticed, committed
from postil.core.db import db, is_sqlite
from postil.core.workers import Worker
from postil.models.sync import Checkpoint

_GLANCE_SECONDS = 0.05
# On PostgreSQL a checkpoint may commit after one with a higher number, or never.
_SECONDS_FOR_A_LATE_COMMIT = 60
_MOST_LATE_COMMITS = 1000
_POKED = select(Checkpoint.number, Checkpoint.poked)
_NEWER = _POKED.where(Checkpoint.number > bindparam("seen"))


@contextmanager
def watch_commits(app: Flask, poke: Callable[[set[str]], None]) -> Iterator[None]:
    with app.app_context():
        checkpoints = _Checkpoints(db.session.scalar(select(func.max(Checkpoint.number))) or 0)
    woken = threading.Event()

    def follow() -> None:
        with db.engine.connect() as connection:
            seen = None
            while not worker.stopping.is_set():
                woken.clear()
                if (version := _version(connection)) != seen:
                    seen = version
                    if accounts := checkpoints.newly_poked(connection):
                        poke(accounts)
                    commit_noticed.send()
                woken.wait(_GLANCE_SECONDS)

    worker = Worker(app, "commits", follow, every=1)
    with committed.connected_to(lambda _: woken.set()), worker:
        yield


def _version(connection: Connection) -> object:
    """Each database has a value that any commit changes, and that costs next to nothing to read.
    PostgreSQL's NOTIFY would be prompter, but it lets only one transaction commit at a time."""
    driver: Any = connection.connection.driver_connection
    query = "PRAGMA data_version" if is_sqlite() else "SELECT txid_current_snapshot()::text"
    version = driver.execute(query).fetchall()
    driver.commit()
    return version


class _Checkpoints:
    def __init__(self, seen: int) -> None:
        self._seen = seen
        self._awaited: dict[int, float] = {}  # numbers that were skipped, and until when

    def newly_poked(self, connection: Connection) -> set[str]:
        with connection.begin():
            rows = connection.execute(_NEWER, {"seen": self._seen}).all()
            if self._awaited:
                late = _POKED.where(Checkpoint.number.in_(self._awaited))
                rows = [*rows, *connection.execute(late)]
        poked = {row.number: row.poked for row in rows}
        moment, newest = time.monotonic(), max([self._seen, *poked])
        passed = range(self._seen + 1, newest)[-_MOST_LATE_COMMITS:]
        awaited = self._awaited | dict.fromkeys(passed, moment + _SECONDS_FOR_A_LATE_COMMIT)
        self._awaited = {it: end for it, end in awaited.items() if it not in poked and end > moment}
        self._seen = newest
        return set().union(*poked.values())
