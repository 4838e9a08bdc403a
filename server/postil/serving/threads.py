"""Runs a WSGI app in a pool of threads, as an ASGI app.

a2wsgi's own middleware waits for the event loop four times in an ordinary request. Here a thread
gets the whole body as it starts, and hands back the whole reply as it ends.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import Body, build_environ

from postil.core.switching import working
from postil.serving.asgi import Message, Send
from postil.serving.slow_clients import BODY_KEY, is_ordinary


class InThreads:
    def __init__(self, app: WSGIApplication, threads: int) -> None:
        self._app = app
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="request")

    async def __call__(self, scope: Any, receive: Any, send: Send) -> None:
        loop = asyncio.get_running_loop()
        body: Any = BytesIO(scope[BODY_KEY]) if BODY_KEY in scope else Body(loop, receive)
        environ = build_environ(scope, body)
        rest = await loop.run_in_executor(
            self._pool, Context().run, self._answer, environ, loop, send
        )
        await _send_all(send, rest)

    @working()
    def _answer(self, environ: Any, loop: asyncio.AbstractEventLoop, send: Send) -> list[Message]:
        """Returns the messages that it has not sent."""
        unsent: list[Message] = []

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            pairs = [(name.lower().encode(), value.encode("latin1")) for name, value in headers]
            unsent[:] = [
                {"type": "http.response.start", "status": int(status[:3]), "headers": pairs}
            ]

        chunks = self._app(environ, start_response)
        try:
            if is_ordinary(unsent[0]):
                return [*unsent, {"type": "http.response.body", "body": b"".join(chunks)}]
            for chunk in chunks:
                unsent.append({"type": "http.response.body", "body": chunk, "more_body": True})
                asyncio.run_coroutine_threadsafe(_send_all(send, unsent), loop).result()
                unsent = []
            return [*unsent, {"type": "http.response.body", "body": b""}]
        finally:
            if hasattr(chunks, "close"):
                chunks.close()


async def _send_all(send: Send, messages: list[Message]) -> None:
    for message in messages:
        await send(message)
