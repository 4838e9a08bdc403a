"""Runs Flask in a pool of threads behind uvicorn, whose event loop holds the idle streams."""

import ctypes
import errno
import gc
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, cast

import click
import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from postil import wiring
from postil.accounts import links
from postil.accounts.service import has_admin
from postil.app import create_app
from postil.core.addresses import base_url, remember_address
from postil.core.errors import SetupError
from postil.core.server_lock import marked_as_serving
from postil.core.settings import Settings
from postil.serving.admission import THREADS, Admission
from postil.serving.logs import configure_logging
from postil.serving.pokes import PokeStreams
from postil.serving.slow_clients import guard_threads

# A search gives up the interpreter at each row and socket, and must then wait this long for a
# busy thread to give it back. At Python's 5 ms, one export makes a search many times slower.
_SECONDS_BETWEEN_THREADS = 0.0001
_SECONDS_TO_DRAIN = 10
# At Python's 700, a request's objects outlive a collection, and bring on full ones of 60 ms.
_OBJECTS_BETWEEN_COLLECTIONS = 5000
_M_ARENA_MAX = -8
_EVERY_ADDRESS = ("0.0.0.0", "::")


def run(settings: Settings, host: str, port: int, *, open_browser: bool) -> None:
    listener = _listen(host, port)
    _share_one_heap()
    configure_logging(settings)
    app = create_app(settings)
    # uvicorn raises the signal again once it has drained. Unwind then, to stop the workers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    signal.signal(signal.SIGINT, lambda *_: sys.exit(0))
    threads = WSGIMiddleware(cast(Any, app), workers=THREADS)
    streams = PokeStreams(app, guard_threads(Admission(app, threads)))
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
    with ExitStack() as running:
        running.enter_context(marked_as_serving(settings))
        running.enter_context(streams.watching())
        for background in wiring.BACKGROUND:
            running.enter_context(background(app))
        gc.freeze()  # Start-up's objects live for ever. Scanning them again would stall requests.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
        address = _address(host, listener.getsockname()[1])
        _Server(config, streams, lambda: _greet(app, address, open_browser)).run([listener])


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


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which keeps the size of its largest request."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # musl has neither the function nor the habit.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from error
        raise SetupError(f"Postil cannot listen on {host}:{port}: {error.strerror}.") from error


def _address(host: str, port: int) -> str:
    name = socket.gethostname().lower() if host in _EVERY_ADDRESS else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def _greet(app: Flask, address: str, open_browser: bool) -> None:
    with app.app_context():
        remember_address(address)
        link = base_url()
        click.echo(f"Postil is running at {address}" + (f" as {link}" if link != address else ""))
        if not has_admin():
            link = links.make_link(None)
            click.echo(f"Create the admin account with this one-time link:\n  {link}")
    # With no screen, webbrowser would start a text browser in this terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if open_browser and has_screen:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
