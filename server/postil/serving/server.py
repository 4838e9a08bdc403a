"""Runs Flask in a pool of threads behind uvicorn, whose event loop holds the idle streams."""

import ctypes
import gc
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

import uvicorn
from flask import Flask

from postil import wiring
from postil.app import create_app
from postil.core.server_lock import marked_as_serving
from postil.core.settings import Settings
from postil.serving.admission import THREADS, Admission
from postil.serving.logs import configure_logging
from postil.serving.pokes import PokeStreams
from postil.serving.slow_clients import guard_threads
from postil.serving.threads import InThreads

# Under the 30 s that the files in deploy/ allow for a stop.
_SECONDS_TO_DRAIN = 20
# At Python's 700, a request's objects outlive a collection, and bring on full ones of 60 ms.
_OBJECTS_BETWEEN_COLLECTIONS = 5000
_M_ARENA_MAX = -8
_OPEN_FILES = 10_240 if sys.platform == "darwin" else 65_536


def run(settings: Settings, listener: socket.socket | None, on_ready: Callable[[], object]) -> None:
    """Runs one process until a signal stops it. With no listener it does only background work."""
    _share_one_heap()
    _allow_many_connections()
    configure_logging(settings)
    app = create_app(settings)
    exit_on_signals()

    def announce() -> None:
        with app.app_context():
            on_ready()

    with ExitStack() as running:
        running.enter_context(marked_as_serving(settings))
        for background in wiring.BACKGROUND:
            running.enter_context(background(app))
        gc.freeze()  # Start-up's objects live for ever. Scanning them again would stall requests.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        if listener is not None:
            _answer_requests(app, listener, announce)
            return
        announce()
        while True:
            time.sleep(1)


def exit_on_signals() -> None:
    """uvicorn raises the signal again once it has drained. Unwind then, to stop the workers."""

    def unwind(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # After Ctrl-C, the parent sends one too.
        sys.exit(0)

    signal.signal(signal.SIGTERM, unwind)
    signal.signal(signal.SIGINT, unwind)


def _answer_requests(app: Flask, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    streams = PokeStreams(app, guard_threads(Admission(app, InThreads(app, THREADS))))
    config = uvicorn.Config(
        streams,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_SECONDS_TO_DRAIN,
    )
    with streams.watching():
        _Server(config, streams, on_ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, streams: PokeStreams, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._streams = streams
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close_all()
        await super().shutdown(sockets)


def _allow_many_connections() -> None:
    """Each listening device takes a file, of which a process starts with as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which keeps the size of its largest request."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # musl has neither the function nor the habit.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
