"""Has pulls take turns, so that somebody who is searching need not wait behind them.

One commit makes every device of a team pull at once, and a restart every device there is. Side by
side they would finish no sooner, since Python runs one thread at a time, except while they wait for
a database on another machine.
"""

import asyncio

from postil.app import API_PREFIX
from postil.serving.asgi import App, Message, Receive, Send

_PULL = f"{API_PREFIX}/sync/pull"
# A long pull, such as a page of a first sync, goes on beside the others after this.
LONGEST_TURN_SECONDS = 0.02


def queue_pulls(inner: App, at_once: int, longest_turn: float = LONGEST_TURN_SECONDS) -> App:
    turn = asyncio.Semaphore(at_once)

    async def app(scope: Message, receive: Receive, send: Send) -> None:
        if scope["path"] != _PULL:
            return await inner(scope, receive, send)
        async with turn:
            answering = asyncio.ensure_future(inner(scope, receive, send))
            await asyncio.wait([answering], timeout=longest_turn)
        return await answering

    return app
