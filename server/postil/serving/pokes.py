"""The streams that tell devices to pull.

Flask answers the request as it does any other, guards and sign-in included. Its thread and its
database connection are then free, and the event loop keeps the reply open.
"""

import asyncio
import contextlib
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator

from flask import Flask

from postil.accounts import tokens
from postil.api.poke_stream import LISTENER
from postil.core.workers import Worker
from postil.operations.metrics import OPEN_STREAMS
from postil.serving.asgi import App, Message, Receive, Send
from postil.serving.commits import watch_commits

# Under the 30 s after which browsers stop an idle background worker, and proxies' 60 s.
_HEARTBEAT_SECONDS = 25
_TOKEN_CHECK_SECONDS = 2
# A stream ends in time, so that an expired session or a vanished device does not keep it.
_LIFE_SECONDS = (1200, 1800)


class PokeStreams:
    """An ASGI app around the WSGI one."""

    def __init__(self, app: Flask, inner: App) -> None:
        self._app = app
        self._inner = inner
        self._listeners: dict[str, set[asyncio.Event]] = defaultdict(set)
        # The token of each stream. A stream that is taken out of here ends.
        self._tokens: dict[asyncio.Event, str] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = False

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        checks = Worker(self._app, "streams", self._end_revoked, every=_TOKEN_CHECK_SECONDS)
        with watch_commits(self._app, self._poke_from_thread), checks:
            yield

    def close_all(self) -> None:
        self._closing = True
        self._poke(list(self._listeners))

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async def send_unless_held(message: Message) -> None:
            if LISTENER not in scope or message["type"] == "http.response.start":
                await send(message)

        await self._inner(scope, receive, send_unless_held)
        if LISTENER in scope:
            await self._stream(receive, send, *scope[LISTENER])

    async def _stream(self, receive: Receive, send: Send, account_id: str, token_id: str) -> None:
        loop = self._loop = asyncio.get_running_loop()
        poked = asyncio.Event()
        poked.set()  # Something may have changed while the device was not listening.
        self._listeners[account_id].add(poked)
        self._tokens[poked] = token_id
        OPEN_STREAMS.inc()
        gone = asyncio.create_task(_disconnected(receive))
        gone.add_done_callback(lambda _: poked.set())
        end = loop.time() + random.uniform(*_LIFE_SECONDS)
        try:
            while (
                poked in self._tokens and not (gone.done() or self._closing) and loop.time() < end
            ):
                event = b"data: pull\n\n" if poked.is_set() else b": still here\n\n"
                poked.clear()
                await send({"type": "http.response.body", "body": event, "more_body": True})
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        await poked.wait()
            await send({"type": "http.response.body", "body": b""})
        finally:
            gone.cancel()
            OPEN_STREAMS.dec()
            self._tokens.pop(poked, None)
            self._listeners[account_id].discard(poked)
            if not self._listeners[account_id]:
                del self._listeners[account_id]

    def _end_revoked(self) -> None:
        if (streams := self._tokens.copy()) and self._loop is not None:
            valid = tokens.existing(streams.values())
            for poked, token_id in streams.items():
                if token_id not in valid:
                    self._tokens.pop(poked, None)
                    self._loop.call_soon_threadsafe(poked.set)

    def _poke_from_thread(self, account_ids: Iterable[str]) -> None:
        if self._loop is not None and not self._closing:
            self._loop.call_soon_threadsafe(self._poke, account_ids)

    def _poke(self, account_ids: Iterable[str]) -> None:
        for account_id in account_ids:
            for poked in self._listeners.get(account_id, ()):
                poked.set()


async def _disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
