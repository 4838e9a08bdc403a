"""Learns which accounts a commit concerns, whichever process made it.

The checkpoints table is the record. A signal in this process and word of others' commits only say
when to read it, and a slow poll covers lost connections.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from flask import Flask
from sqlalchemy import bindparam, func, select

from postil.changes.log import committed
from postil.core.db import db, is_sqlite
from postil.core.workers import Worker
from postil.models.sync import Checkpoint

_POLL_SECONDS = 2
_GLANCE_SECONDS = 0.05
# On PostgreSQL a checkpoint may commit after one with a higher number, or never.
_SECONDS_FOR_A_LATE_COMMIT = 60
_MOST_LATE_COMMITS = 1000
_POKED = select(Checkpoint.number, Checkpoint.poked)
_NEWER = _POKED.where(Checkpoint.number > bindparam("seen"))


@contextmanager
def watch_commits(app: Flask, poke: Callable[[set[str]], None]) -> Iterator[None]:
    with app.app_context():
        seen = db.session.scalar(select(func.max(Checkpoint.number))) or 0
    awaited: dict[int, float] = {}  # numbers that were skipped, and until when

    def read_checkpoints() -> None:
        nonlocal seen, awaited
        with db.engine.connect() as connection:
            rows = connection.execute(_NEWER, {"seen": seen}).all()
            if awaited:
                rows = [*rows, *connection.execute(_POKED.where(Checkpoint.number.in_(awaited)))]
        poked = {row.number: row.poked for row in rows}
        moment, newest = time.monotonic(), max([seen, *poked])
        passed = range(seen + 1, newest)[-_MOST_LATE_COMMITS:]
        awaited |= dict.fromkeys(passed, moment + _SECONDS_FOR_A_LATE_COMMIT)
        awaited = {one: end for one, end in awaited.items() if one not in poked and end > moment}
        seen = newest
        if poked:
            poke(set().union(*poked.values()))

    with ExitStack() as running:
        reader = running.enter_context(Worker(app, "pokes", read_checkpoints, every=_POLL_SECONDS))
        running.enter_context(committed.connected_to(reader.wake))
        follower: Worker = Worker(app, "commits", lambda: _glance(follower), every=1)
        running.enter_context(follower)
        yield


def _glance(worker: Worker) -> None:
    """Each database has a value that any commit changes, and that costs next to nothing to read.
    PostgreSQL's NOTIFY would be prompter, but it lets only one transaction commit at a time."""
    query = "PRAGMA data_version" if is_sqlite() else "SELECT txid_current_snapshot()::text"
    with db.engine.connect() as connection:
        driver: Any = connection.connection.driver_connection
        seen = None
        while not worker.stopping.wait(_GLANCE_SECONDS):
            version = driver.execute(query).fetchall()
            driver.commit()
            if version != seen:
                seen = version
                committed.send()
