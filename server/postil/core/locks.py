"""A lock that one caller holds at a time, across processes and machines."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from zlib import crc32

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from postil.core.db import db, is_sqlite


@contextmanager
def named_lock(name: str, *, wait: bool) -> Iterator[bool]:
    """Says whether this caller has the lock. It is released with the process that held it."""
    if is_sqlite():
        lock = FileLock(f"{db.engine.url.database}-{name}", mode=0o600)
        with suppress(Timeout):
            lock.acquire(blocking=wait)
        try:
            yield lock.is_locked
        finally:
            lock.release()
        return
    with db.engine.connect() as connection:
        take = func.pg_advisory_xact_lock if wait else func.pg_try_advisory_xact_lock
        lock_number = crc32(name.encode()) >> 1  # PostgreSQL's advisory locks have no names.
        yield connection.scalar(select(take(lock_number))) is not False
