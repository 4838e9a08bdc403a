"""The database, and the one way to write to it.

A check made inside `writing()` still holds at commit, and a space's versions become visible in the
order in which they were given out.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, ClassVar

from blinker import Signal
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import JSON, DateTime, Dialect, Engine, MetaData, TypeDecorator, event
from sqlalchemy.orm import DeclarativeBase, Session

from postil.core.write_locks import Locks, MissingLockError, holding, prepare_locks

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

    def __init__(self, locks: Locks | None) -> None:
        self.locks = locks
        self.before_commit: list[Callable[[], object]] = []
        self.after_commit: list[Callable[[], object]] = []
        self.state: dict[str, Any] = {}


@contextmanager
def writing(*only: type[Model], locks: Locks | None = None) -> Iterator[Transaction]:
    """Commits on leaving, or rolls back on an exception. A nested use joins the outer one.

    Everyone else waits meanwhile, so do slow work (hashing, parsing, fetching) before it.
    Bookkeeping names the `only` tables that it changes, and on PostgreSQL holds up no mutation.
    """
    session = db.session()
    if "transaction" in session.info:
        yield session.info["transaction"]
        return
    session.rollback()  # What was read before the lock may be out of date.
    session.expire_all()
    if only:
        tables = frozenset(model.__tablename__ for model in only)
        locks = Locks(tables, tables)
    transaction = Transaction(None if is_sqlite() else locks)
    asked_at = time.perf_counter()
    with holding(session, locks):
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


def require_lock(name: str | None) -> None:
    """Raises MissingLockError unless this transaction has locked the space, or everything."""
    locks: Locks | None = db.session.info["transaction"].locks
    if locks and name not in locks.names:
        raise MissingLockError(name)


@event.listens_for(db.session, "before_flush")
def _refuse_stray_writes(session: Session, *_: object) -> None:
    if "transaction" not in session.info:
        raise RuntimeError("Models may only be changed inside `with writing()`.")


def prepare_engine(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", configure_sqlite)
    prepare_locks(engine)


def configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `writing()` begins transactions, not the driver.
    connection.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000}")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA journal_size_limit = 67108864")
