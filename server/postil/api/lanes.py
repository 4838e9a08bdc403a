"""Each route belongs to a lane, which has a fixed share of the server's threads.

A route names its lane with `@lanes.HEAVY`, or the like, directly under the route's decorator.
Without one, a GET is in READ and anything else in WRITE. `serving.admission` holds the queues.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import request

from postil.core.errors import RateLimitedError

View = TypeVar("View", bound=Callable[..., object])

# Keys of the ASGI scope: the server says which lane it used, and Flask whose request it was.
LANE_KEY = "postil.lane"
ACCOUNT_KEY = "postil.account"
_RETRY_SECONDS = 5


@dataclass(frozen=True, eq=False)
class Lane:
    at_once: int
    # For one account. Callers without one count together, route by route.
    each_at_once: int
    each_waiting: int = 100
    # Python runs one thread at a time, so work that can wait a moment starts after the searches.
    after_searches: bool = False

    def __call__(self, view: View) -> View:
        vars(view)["postil_lane"] = self
        return view


READ = Lane(4, 2, each_waiting=1000)
SEARCH = Lane(4, 2)
# What devices ask for by themselves. After a restart, all of them do so at once.
SYNC = Lane(2, 1, each_waiting=1000, after_searches=True)
# On PostgreSQL, these wait for their commits side by side.
WRITE = Lane(8, 1, after_searches=True)
# Work that grows with a library or a batch.
HEAVY = Lane(2, 1, after_searches=True)
# These mostly wait: for a large body, or for another service.
UPLOAD = Lane(3, 2)
DOWNLOAD = Lane(4, 2, each_waiting=1000)
OUTSIDE = Lane(3, 1)
HEALTH = Lane(2, 2, each_waiting=sys.maxsize)
# Flask writes the 429 too, so that it has the usual headers and is logged.
REFUSED = Lane(1, 1, each_waiting=sys.maxsize)

LANES = (READ, SEARCH, SYNC, WRITE, HEAVY, UPLOAD, DOWNLOAD, OUTSIDE, HEALTH, REFUSED)


def lane_of(view: object, method: str) -> Lane:
    if method == "OPTIONS" or view is None:
        return READ
    return getattr(view, "postil_lane", READ if method in ("GET", "HEAD") else WRITE)


def note_account(account_id: str) -> None:
    request.environ.get("asgi.scope", {})[ACCOUNT_KEY] = account_id


def refuse_excess() -> None:
    if request.environ.get("asgi.scope", {}).get(LANE_KEY) is REFUSED:
        raise RateLimitedError(
            "Too many requests like this one are waiting. Try again in a moment.", _RETRY_SECONDS
        )
