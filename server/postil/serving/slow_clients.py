"""Keeps slow and vanished clients from holding the request threads.

A laptop that falls asleep in mid-push never closes its connection. So the event loop collects
an ordinary body before Flask is called, and any transfer that stalls is given up.
"""

import asyncio
from collections import deque

from postil.core.limits import REQUEST_BYTES
from postil.serving.asgi import App, Message, Receive, Send

STALL_SECONDS = 60
_GONE: Message = {"type": "http.disconnect"}


def guard_threads(inner: App, stall_seconds: float = STALL_SECONDS) -> App:
    async def app(scope: Message, receive: Receive, send: Send) -> None:
        client = _Client(receive, send, stall_seconds)
        # An upload is larger than is safe to hold in memory, and a refusal needs no body.
        if int(dict(scope["headers"]).get(b"content-length", 0)) <= REQUEST_BYTES:
            await client.collect()
        await inner(scope, client.receive, client.send)

    return app


class _Client:
    def __init__(self, receive: Receive, send: Send, stall_seconds: float) -> None:
        self._receive = receive
        self._send = send
        self._stall_seconds = stall_seconds
        self._collected: deque[Message] = deque()
        self._is_listening = True

    async def collect(self) -> None:
        size, has_more = 0, True
        while has_more and size <= REQUEST_BYTES:
            self._collected.append(message := await self._next())
            size += len(message.get("body", b""))
            has_more = message.get("more_body", False)

    async def receive(self) -> Message:
        return self._collected.popleft() if self._collected else await self._next()

    async def send(self, message: Message) -> None:
        """Never raises: the thread would wait for ever to hand over the rest of the reply."""
        if self._is_listening:
            try:
                async with asyncio.timeout(self._stall_seconds):
                    await self._send(message)
            except (OSError, RuntimeError):  # The latter is how uvloop reports a closed socket.
                self._is_listening = False

    async def _next(self) -> Message:
        try:
            async with asyncio.timeout(self._stall_seconds):
                return await self._receive()
        except TimeoutError:
            return _GONE
