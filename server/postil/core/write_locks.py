"""The locks that a writing transaction holds.

SQLite has one writer at a time. On PostgreSQL a writer locks either everything, or some spaces or
tables, and then runs beside writers that locked others.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from filelock import lock_descriptor, unlock_descriptor
from flask import current_app
from sqlalchemy import Connection, Engine, UpdateBase, event, text
from sqlalchemy.orm import Session

_EVERYTHING = 0x706F7374  # PostgreSQL's advisory locks are named by number.
_LOCK_PARTS = text(f"""
    SELECT pg_advisory_xact_lock_shared({_EVERYTHING}), (
        SELECT count(pg_advisory_xact_lock({_EVERYTHING}, number))
        FROM unnest(CAST(:numbers AS integer[])) AS number
    )
""")
_HELD = "postil.locks"


@dataclass(frozen=True)
class Locks:
    """Less than everything: these spaces' ids or tables' names, and the tables that may change."""

    names: frozenset[str]
    tables: frozenset[str]


class MissingLockError(Exception):
    """The transaction must start again with this name locked too, or for None, everything."""

    def __init__(self, name: str | None) -> None:
        super().__init__(name)
        self.name = name


@contextmanager
def holding(session: Session, locks: Locks | None) -> Iterator[None]:
    """The session must commit or roll back inside it."""
    if queue := current_app.extensions.get("postil.writer_queue"):
        with queue.holding(session):
            yield
        return
    connection = session.connection()
    if locks is None:
        lock_writers_out(connection)
    else:
        connection.info[_HELD] = locks
        # Always in one order, so that no two writers wait for each other.
        numbers = sorted({crc32(name.encode()) >> 1 for name in locks.names})
        connection.execute(_LOCK_PARTS, {"numbers": numbers})
    yield


def lock_writers_out(connection: Connection) -> None:
    """Until this connection commits or rolls back."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_EVERYTHING})")
        connection.info[_HELD] = None


def prepare_locks(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        current_app.extensions["postil.writer_queue"] = _WriterQueue(engine.url.database or "")
    else:
        event.listen(engine, "begin", lambda one: one.info.pop(_HELD, None))
        event.listen(engine, "before_execute", _refuse_other_tables)
        event.listen(engine, "rollback", _keep_prepared_statements)


class _WriterQueue:
    """SQLite's own lock is unfair: an import would take it again before a note could.

    A writer waits for the lock while it holds the gate, so it is the next to get it.
    """

    def __init__(self, database: str) -> None:
        self._thread_gate = threading.Lock()
        self._process_gate = f"{database}-gate"
        self._writer = threading.Lock()

    @contextmanager
    def holding(self, session: Session) -> Iterator[None]:
        with self._thread_gate:
            self._writer.acquire()
        try:
            with _locked(self._process_gate):
                lock_writers_out(session.connection())
            yield
        finally:
            self._writer.release()


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """The same lock as FileLock's, at a tenth of its cost, which every write would pay."""
    file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        lock_descriptor(file, poll_interval=0.005)
        try:
            yield
        finally:
            unlock_descriptor(file)
    finally:
        os.close(file)


def _refuse_other_tables(connection: Connection, statement: Any, *_: object) -> None:
    if isinstance(statement, UpdateBase) and connection.in_transaction():
        locks: Locks | None = connection.info.get(_HELD)
        if locks and statement.table.description not in locks.tables:
            raise MissingLockError(None)


def _keep_prepared_statements(connection: Connection) -> None:
    """Ends a transaction that only read with a commit, which comes to the same. On a rollback
    psycopg forgets what it has prepared, so every request would plan each statement anew."""
    if not connection.invalidated and _HELD not in connection.info:
        with suppress(connection.dialect.loaded_dbapi.Error):  # The rollback will report it.
            connection.connection.commit()
