"""The database, and the one way to write to it.

Writers take turns, on PostgreSQL as on SQLite. So a check made inside `writing()` still holds
at commit, and versions become visible in the order in which they were given out.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, ClassVar

from blinker import Signal
from filelock import FileLock
from flask import current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import JSON, Connection, DateTime, Dialect, Engine, MetaData, TypeDecorator, event
from sqlalchemy.orm import DeclarativeBase, Session

_WRITER_LOCK = 0x706F7374  # PostgreSQL's advisory locks are named by number.
_MAY_HAVE_WRITTEN = "postil.writer"
BUSY_TIMEOUT_SECONDS = 60

# Sent with the `seconds` that a writer waited.
lock_taken = Signal()


def now() -> datetime:
    return datetime.now(UTC)


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite forgets time zones, so both databases store bare UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Model(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        datetime: UtcDateTime,
        list[str]: JSON,
        list[dict[str, str]]: JSON,
        dict[str, str]: JSON(none_as_null=True),
        dict[str, Any]: JSON(none_as_null=True),
    }


db = SQLAlchemy(metadata=Model.metadata, session_options={"expire_on_commit": False})


def is_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


class Transaction:
    """The open writing transaction."""

    def __init__(self) -> None:
        self.before_commit: list[Callable[[], object]] = []
        self.after_commit: list[Callable[[], object]] = []
        self.state: dict[str, Any] = {}


@contextmanager
def writing() -> Iterator[Transaction]:
    """Commits on leaving, or rolls back on an exception. A nested use joins the outer one.

    Everyone else waits meanwhile, so do slow work (hashing, parsing, fetching) before it.
    """
    session = db.session()
    if "transaction" in session.info:
        yield session.info["transaction"]
        return
    session.rollback()  # What was read before the lock may be out of date.
    session.expire_all()
    transaction = Transaction()
    asked_at = time.perf_counter()
    with _write_lock(session):
        lock_taken.send(seconds=time.perf_counter() - asked_at)
        session.info["transaction"] = transaction
        try:
            yield transaction
            for callback in transaction.before_commit:
                callback()
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            del session.info["transaction"]
    for callback in transaction.after_commit:
        callback()


def lock_writers_out(connection: Connection) -> None:
    """Until this connection commits or rolls back."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
        connection.info[_MAY_HAVE_WRITTEN] = True


class _WriterQueue:
    """SQLite's own lock is unfair: an import would take it again before a note could.

    A writer waits for the lock while it holds the gate, so the next turn is its own.
    """

    def __init__(self, database: str) -> None:
        self.thread_gate = threading.Lock()
        self.process_gate = FileLock(f"{database}-gate", mode=0o600)
        self.writer = threading.Lock()


@contextmanager
def _write_lock(session: Session) -> Iterator[None]:
    if not is_sqlite():
        lock_writers_out(session.connection())
        yield
        return
    queue: _WriterQueue = current_app.extensions["postil.writer_queue"]
    with queue.thread_gate:
        queue.writer.acquire()
    try:
        with queue.process_gate.acquire(poll_interval=0.005):
            lock_writers_out(session.connection())
        yield
    finally:
        queue.writer.release()


@event.listens_for(db.session, "before_flush")
def _refuse_stray_writes(session: Session, *_: object) -> None:
    if "transaction" not in session.info:
        raise RuntimeError("Models may only be changed inside `with writing()`.")


def prepare_engine(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", configure_sqlite)
        current_app.extensions["postil.writer_queue"] = _WriterQueue(engine.url.database or "")
    else:
        event.listen(engine, "rollback", _keep_prepared_statements)
        event.listen(engine, "begin", lambda one: one.info.pop(_MAY_HAVE_WRITTEN, None))


def _keep_prepared_statements(connection: Connection) -> None:
    """Ends a transaction that only read with a commit, which comes to the same. On a rollback
    psycopg forgets what it has prepared, so every request would plan each statement anew."""
    if not connection.invalidated and not connection.info.get(_MAY_HAVE_WRITTEN):
        with suppress(connection.dialect.loaded_dbapi.Error):  # The rollback will report it.
            connection.connection.commit()


def configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `writing()` begins transactions, not the driver.
    connection.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000}")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA journal_size_limit = 67108864")
