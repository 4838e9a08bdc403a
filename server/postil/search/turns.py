"""One indexer works at a time, across processes and machines."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from postil.db import db, is_sqlite

_INDEXER_LOCK = 0x696E6478  # PostgreSQL's advisory locks are named by number.


@contextmanager
def indexers_turn(*, wait: bool) -> Iterator[bool]:
    """Says whether it is this caller's turn. Either lock goes with the process that held it."""
    if is_sqlite():
        lock = FileLock(f"{db.engine.url.database}-indexer", mode=0o600)
        with suppress(Timeout):
            lock.acquire(blocking=wait)
        try:
            yield lock.is_locked
        finally:
            lock.release()
        return
    with db.engine.connect() as connection:
        take = func.pg_advisory_xact_lock if wait else func.pg_try_advisory_xact_lock
        yield connection.scalar(select(take(_INDEXER_LOCK))) is not False
