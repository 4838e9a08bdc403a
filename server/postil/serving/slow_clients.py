"""Keeps slow and vanished clients from holding the request threads.

A laptop that falls asleep in mid-push never closes its connection. So the event loop collects
an ordinary body before Flask is called, and sends an ordinary reply after Flask has returned.
Any transfer that stalls is given up.
"""

import asyncio
import math
from collections import deque

from postil.core.limits import REQUEST_BYTES
from postil.serving.asgi import App, Message, Receive, Send

STALL_SECONDS = 60
# In the scope of a request whose body was collected: that, and a task that ends when its client
# has gone.
BODY_KEY, DISCONNECT_KEY = "postil.body", "postil.disconnect"
_GONE: Message = {"type": "http.disconnect"}


def guard_threads(inner: App, stall_seconds: float = STALL_SECONDS) -> App:
    async def app(scope: Message, receive: Receive, send: Send) -> None:
        client = _Client(receive, send, stall_seconds)
        # An upload is larger than is safe to hold in memory, and a refusal needs no body.
        if _length(scope, unstated=0) <= REQUEST_BYTES and await client.collect():
            scope[BODY_KEY] = client.take_body()
            scope[DISCONNECT_KEY] = asyncio.ensure_future(receive())
        try:
            await inner(scope, client.receive, client.send)
        finally:
            if DISCONNECT_KEY in scope:
                scope[DISCONNECT_KEY].cancel()
        await client.flush()

    return app


def is_ordinary(start: Message) -> bool:
    """Whether the reply that starts so is small enough to hold in memory."""
    return _length(start, unstated=math.inf) <= REQUEST_BYTES


def _length(message: Message, unstated: float) -> float:
    return float(dict(message["headers"]).get(b"content-length", unstated))


class _Client:
    def __init__(self, receive: Receive, send: Send, stall_seconds: float) -> None:
        self._receive = receive
        self._send = send
        self._stall_seconds = stall_seconds
        self._collected: deque[Message] = deque()
        self._reply: list[Message] = []
        self._is_listening = True

    async def collect(self) -> bool:
        """Says whether that was the whole body."""
        size, has_more = 0, True
        while has_more and size <= REQUEST_BYTES:
            self._collected.append(message := await self._next())
            size += len(message.get("body", b""))
            has_more = message.get("more_body", False)
        return not has_more

    def take_body(self) -> bytes:
        collected, self._collected = self._collected, deque()
        return b"".join(message.get("body", b"") for message in collected)

    async def receive(self) -> Message:
        return self._collected.popleft() if self._collected else await self._next()

    async def send(self, message: Message) -> None:
        if self._reply or (message["type"] == "http.response.start" and is_ordinary(message)):
            self._reply.append(message)
        else:
            await self._deliver(message)

    async def flush(self) -> None:
        for message in self._reply:
            await self._deliver(message)

    async def _deliver(self, message: Message) -> None:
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
