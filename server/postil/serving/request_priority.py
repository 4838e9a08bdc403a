"""Has searches and syncs take turns, and lets the searches go first.

Python runs one thread at a time, so side by side they would all finish as late as the last. One
commit makes every device of a team pull at once, and a restart every device there is, while a
search has somebody waiting for it.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from postil.api import API_PREFIX
from postil.serving.asgi import App, Message, Receive, Send

_SEARCHES = {f"{API_PREFIX}/search", f"{API_PREFIX}/notes/search"}
_PULL, _PUSH = f"{API_PREFIX}/sync/pull", f"{API_PREFIX}/sync/push"
# Only one of them can write. More would wait in threads and connections that readers need.
_MOST_PUSHES = 4


@dataclass(frozen=True)
class Seconds:
    # A request that outlasts its turn, such as a page of a first sync, goes on beside the next.
    search_turn: float = 0.04
    sync_turn: float = 0.02
    # After this long a request goes ahead, so that a slow index holds up no queue and a stream of
    # searches starves no sync.
    search_patience: float = 0.25
    sync_patience: float = 0.1


class PriorityMiddleware:
    """An ASGI app around another. Several syncs at once suit a database that they wait for."""

    def __init__(self, inner: App, syncs_at_once: int, seconds: Seconds | None = None) -> None:
        self._inner = inner
        self._seconds = seconds or Seconds()
        self._search_turn = asyncio.Lock()
        self._sync_turn = asyncio.Semaphore(syncs_at_once)
        self._pushing = asyncio.Semaphore(_MOST_PUSHES)
        self._searches_due = 0
        self._no_search_due = asyncio.Event()
        self._no_search_due.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["path"] in _SEARCHES:
            await (await self._start_search(scope, receive, send))
        elif scope["path"] == _PULL:
            await (await self._start_sync(scope, receive, send))
        elif scope["path"] == _PUSH:
            async with self._pushing:
                await (await self._start_sync(scope, receive, send))
        else:
            await self._inner(scope, receive, send)

    async def _start_search(self, *request: object) -> asyncio.Future[None]:
        self._searches_due += 1
        self._no_search_due.clear()
        has_turn = False
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds.search_patience):
                    has_turn = await self._search_turn.acquire()
            return await self._start(request, self._seconds.search_turn)
        finally:
            if has_turn:
                self._search_turn.release()
            self._searches_due -= 1
            if not self._searches_due:
                self._no_search_due.set()

    async def _start_sync(self, *request: object) -> asyncio.Future[None]:
        deadline = asyncio.get_running_loop().time() + self._seconds.sync_patience
        async with self._sync_turn:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._no_search_due.wait()
            return await self._start(request, self._seconds.sync_turn)

    async def _start(self, request: tuple[object, ...], turn: float) -> asyncio.Future[None]:
        """Returns when the request is answered, or else when its turn is over."""
        answering = asyncio.ensure_future(self._inner(*request))
        await asyncio.wait([answering], timeout=turn)
        return answering
