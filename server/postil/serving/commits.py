"""Learns which accounts a commit concerns, whichever process made it.

The checkpoints table is the record. A signal in this process and word of others' commits only say
when to read it, and a slow poll covers lost connections.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from flask import Flask
from sqlalchemy import func, select

from postil.changes.log import CHANNEL, committed
from postil.core.db import db, is_sqlite
from postil.core.workers import Worker
from postil.models.sync import Checkpoint

_POLL_SECONDS = 2
_GLANCE_SECONDS = 0.05


@contextmanager
def watch_commits(app: Flask, poke: Callable[[set[str]], None]) -> Iterator[None]:
    with app.app_context():
        seen = db.session.scalar(select(func.max(Checkpoint.number))) or 0
        follow = _glance if is_sqlite() else _listen

    def read_checkpoints() -> None:
        nonlocal seen
        fresh = select(Checkpoint.number, Checkpoint.poked).where(Checkpoint.number > seen)
        if rows := db.session.execute(fresh).all():
            seen = max(number for number, _ in rows)
            poke({account_id for _, poked in rows for account_id in poked})

    with ExitStack() as running:
        reader = running.enter_context(Worker(app, "pokes", read_checkpoints, every=_POLL_SECONDS))
        running.enter_context(committed.connected_to(reader.wake))
        follower: Worker = Worker(app, "listen", lambda: follow(follower), every=1)
        running.enter_context(follower)
        yield


def _glance(worker: Worker) -> None:
    """SQLite has no NOTIFY, but keeps a number that each commit changes, at no cost to read."""
    with db.engine.connect() as connection:
        driver: Any = connection.connection.driver_connection
        seen = None
        while not worker.stopping.wait(_GLANCE_SECONDS):
            if (version := driver.execute("PRAGMA data_version").fetchall()) != seen:
                seen = version
                committed.send()


def _listen(worker: Worker) -> None:
    """Repeats other processes' commits as the signal that this process's own commits send."""
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(f"LISTEN {CHANNEL}")
        driver: Any = connection.connection.driver_connection
        try:
            while not worker.stopping.is_set():
                for _ in driver.notifies(timeout=0.5, stop_after=1):
                    committed.send()
        finally:
            connection.invalidate()  # A listening connection must not go back to the pool.
