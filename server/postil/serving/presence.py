"""Lets a command tell whether a server is running on its data folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from postil.settings import Settings


def _lock(settings: Settings) -> FileLock:
    return FileLock(settings.data / "serving.lock", blocking=False, mode=0o600)


@contextmanager
def marked_as_serving(settings: Settings) -> Iterator[None]:
    with ExitStack() as held:
        with suppress(Timeout):  # Servers may share a folder, and one mark is enough.
            held.enter_context(_lock(settings))
        yield


def is_serving(settings: Settings) -> bool:
    try:
        with _lock(settings):
            return False
    except Timeout:
        return True
