"""Lets a command tell whether any server is running on its data folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from postil.core.settings import Settings


def _lock(path: Path) -> FileLock:
    return FileLock(path, blocking=False, mode=0o600)


@contextmanager
def marked_as_serving(settings: Settings) -> Iterator[None]:
    """Servers may share a folder and stop in any order, so each takes the first free mark."""
    for number in count():
        lock = _lock(settings.data / f"serving-{number}.lock")
        with suppress(Timeout):
            lock.acquire()
            break
    try:
        yield
    finally:
        lock.release()


def is_serving(settings: Settings) -> bool:
    try:
        for mark in settings.data.glob("serving-*.lock"):
            with _lock(mark):
                pass
    except Timeout:
        return True
    return False
