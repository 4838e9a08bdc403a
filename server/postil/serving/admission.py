"""Decides when a request gets a thread. Until then it waits in the event loop, at no cost."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress

from flask import Flask
from werkzeug.exceptions import HTTPException

from postil.api import lanes
from postil.api.lanes import Lane
from postil.core.switching import expect_long_work
from postil.serving.asgi import App, Message, Receive, Send
from postil.serving.slow_clients import DISCONNECT_KEY

# Every admitted request finds a free thread.
THREADS = sum(lane.at_once for lane in lanes.LANES)
_SECONDS_AFTER_SEARCHES = 0.1
# So many of one caller's requests keep a thread as busy as one long request does.
_WAITING_AS_LONG_WORK = 4
_CREDENTIALS_REMEMBERED = 50_000


class _Queue:
    """A caller waits for its own share first, so it never has more than that ahead of others."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._places = asyncio.Semaphore(lane.at_once)
        self._shares: dict[Hashable, asyncio.Semaphore] = {}
        self._requests: Counter[Hashable] = Counter()
        self.is_empty = asyncio.Event()
        self.is_empty.set()

    def is_full_for(self, caller: Hashable) -> bool:
        return self._requests[caller] >= self._lane.each_at_once + self._lane.each_waiting

    @asynccontextmanager
    async def place(self, caller: Hashable) -> AsyncIterator[None]:
        share = self._shares.setdefault(caller, asyncio.Semaphore(self._lane.each_at_once))
        self._requests[caller] += 1
        self.is_empty.clear()
        if self._requests[caller] >= self._lane.each_at_once + _WAITING_AS_LONG_WORK:
            expect_long_work()
        try:
            async with share, self._places:
                yield
        finally:
            self._requests[caller] -= 1
            if not self._requests[caller]:
                del self._requests[caller], self._shares[caller]
            if not self._requests:
                self.is_empty.set()


class Admission:
    """An ASGI app around the one that runs Flask in `THREADS` threads."""

    def __init__(self, app: Flask, inner: App) -> None:
        self._views = app.view_functions
        self._routes = app.url_map.bind("")
        self._inner = inner
        self._queues = {lane: _Queue(lane) for lane in lanes.LANES}
        # The event loop must not wait for the database, so it learns from earlier requests whose
        # a token is. All the tokens of an account then have one share.
        self._accounts: OrderedDict[int, str] = OrderedDict()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        endpoint = self._endpoint(scope)
        headers = dict(scope["headers"])
        credential = hash((headers.get(b"authorization"), headers.get(b"cookie")))
        caller = self._accounts.get(credential, endpoint)
        lane = lanes.lane_of(self._views.get(endpoint), scope["method"])
        if self._queues[lane].is_full_for(caller):
            lane = lanes.REFUSED
        scope[lanes.LANE_KEY] = lane
        deadline = asyncio.get_running_loop().time() + _SECONDS_AFTER_SEARCHES
        async with self._queues[lane].place(caller):
            if lane.after_searches:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await self._queues[lanes.SEARCH].is_empty.wait()
            if _is_abandoned(scope) and lane is not lanes.WRITE:
                return
            await self._inner(scope, receive, send)
        if lanes.ACCOUNT_KEY in scope:
            self._remember(credential, scope[lanes.ACCOUNT_KEY])

    def _endpoint(self, scope: Message) -> str:
        try:
            return str(self._routes.match(scope["path"], scope["method"])[0])
        except HTTPException:
            return ""

    def _remember(self, credential: int, account_id: str) -> None:
        self._accounts[credential] = account_id
        self._accounts.move_to_end(credential)
        if len(self._accounts) > _CREDENTIALS_REMEMBERED:
            self._accounts.popitem(last=False)


def _is_abandoned(scope: Message) -> bool:
    return DISCONNECT_KEY in scope and scope[DISCONNECT_KEY].done()
