"""Runs several server processes on one port, and replaces any that dies.

This parent does no work of its own, so nothing that a user sends can end it. It keeps Meilisearch
running, which then outlives any one process.
"""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from multiprocessing.connection import Connection, wait
from tempfile import TemporaryDirectory

from prometheus_client.multiprocess import mark_process_dead

from postil.core.errors import SetupError
from postil.core.settings import Settings
from postil.operations.database import open_database
from postil.operations.metrics import SHARED_FOLDER_VARIABLE
from postil.search.background import meilisearch_running
from postil.serving import server
from postil.serving.listener import for_one_process
from postil.serving.logs import configure_logging

log = logging.getLogger(__name__)

# So that a process which dies at each start does not take a whole core.
_SECONDS_BETWEEN_REPLACEMENTS = 1


def run(settings: Settings, listener: socket.socket | None, on_ready: Callable[[], object]) -> None:
    configure_logging(settings)
    app = open_database(settings)  # It migrates, before any child starts.
    server.exit_on_signals()
    with ExitStack() as running:
        metrics = running.enter_context(TemporaryDirectory(prefix="postil-metrics-"))
        os.environ[SHARED_FOLDER_VARIABLE] = metrics
        running.enter_context(meilisearch_running(app))
        children: list[_Child] = []
        running.callback(_stop, children)
        children.extend(_Child(settings, listener) for _ in range(settings.workers))
        for child in children:
            child.wait_until_ready()
        with app.app_context():
            on_ready()
        while True:
            wait([child.process.sentinel for child in children])
            for place, child in enumerate(children):
                if (status := child.process.exitcode) is not None:
                    log.warning("A server process ended with %s, and is being replaced.", status)
                    mark_process_dead(child.process.pid)  # type: ignore[no-untyped-call]
                    children[place] = _Child(settings, listener)
            time.sleep(_SECONDS_BETWEEN_REPLACEMENTS)


class _Child:
    def __init__(self, settings: Settings, listener: socket.socket | None) -> None:
        # A fork would copy the parent's threads' locks and its database connections.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        with theirs, for_one_process(listener) if listener else nullcontext() as own:
            self.process = context.Process(target=_run_child, args=(settings, own, theirs))
            self.process.start()

    def wait_until_ready(self) -> None:
        try:
            self.pipe.recv()
        except (EOFError, OSError):
            raise SetupError("A server process could not start. Its error is above.") from None


def _stop(children: list[_Child]) -> None:
    for child in children:
        child.pipe.close()
    for child in children:
        child.process.join()


def _run_child(settings: Settings, listener: socket.socket | None, parent: Connection) -> None:
    def stop_when_pipe_closes() -> None:
        """Unlike a signal, that also comes when the parent is killed, and is gentle on Windows."""
        with suppress(EOFError, OSError):
            parent.recv()
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=stop_when_pipe_closes, name="parent", daemon=True).start()
    server.run(settings, listener, lambda: parent.send("ready"))
