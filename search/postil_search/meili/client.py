"""A small Meilisearch client that keeps its connections open.

The official one opens a connection for each call, asks for gzip (which adds 40 ms to a reply on a
kept connection) and sends fields that Meilisearch 1.5 refuses.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import orjson
import urllib3

_QUICK = urllib3.Timeout(connect=1, read=5)
_UPLOAD = urllib3.Timeout(connect=1, read=120)
# One more try, since the other end may have closed a kept connection.
_RETRY = urllib3.Retry(total=1, allowed_methods=None, redirect=False)


class MeiliError(Exception):
    """Meilisearch could not be reached, or refused. The message is fit to show."""

    def __init__(self, message: str, code: str = "unreachable") -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Address:
    url: str
    key: str | None = field(default=None, repr=False)


class Client:
    def __init__(self, locate: Callable[[], Address | None]) -> None:
        """`locate` is asked before each call, as a restarted Meilisearch has a new port."""
        self._locate = locate
        self._matcher = urllib3.PoolManager(num_pools=2, maxsize=16, retries=_RETRY)

    def call(self, method: str, path: str, body: object = None) -> Any:
        address = self._locate()
        if address is None:
            raise MeiliError("Meilisearch is not running.")
        headers = {"Accept-Encoding": "identity", "Content-Type": "application/json"}
        if address.key:
            headers["Authorization"] = f"Bearer {address.key}"
        try:
            response = self._matcher.request(
                method,
                address.url.rstrip("/") + path,
                body=None if body is None else orjson.dumps(body),
                headers=headers,
                timeout=_UPLOAD if path.endswith("/documents") else _QUICK,
            )
            reply = orjson.loads(response.data)
        except urllib3.exceptions.HTTPError as error:
            raise MeiliError(f"Meilisearch does not answer at {address.url}.") from error
        except orjson.JSONDecodeError as error:
            raise MeiliError(f"What answers at {address.url} is not Meilisearch.") from error
        if response.status >= 300:
            raise _refusal(reply)
        return reply

    def start(self, method: str, path: str, body: object) -> int:
        """Make a call that starts a task, and return the task's id."""
        return int(self.call(method, path, body)["taskUid"])

    def wait(self, task_id: int) -> None:
        pause = 0.002
        while True:
            task = self.call("GET", f"/tasks/{task_id}")
            if task["status"] == "succeeded":
                return
            if task["status"] not in ("enqueued", "processing"):
                raise _refusal(task["error"])
            time.sleep(pause)
            pause = min(pause * 1.5, 0.1)

    def is_up(self) -> bool:
        try:
            self.call("GET", "/health")
        except MeiliError:
            return False
        return True

    def close(self) -> None:
        """Any further call fails, which ends a wait in another thread."""
        self._locate = lambda: None
        self._matcher.clear()


def _refusal(reply: object) -> MeiliError:
    # Meilisearch's own message can quote a query or a document, which must stay out of logs.
    code = str(reply.get("code", "unknown")) if isinstance(reply, dict) else "unknown"
    if code in ("invalid_api_key", "missing_authorization_header"):
        return MeiliError("Meilisearch refused the key. Check POSTIL_MEILI_KEY.", code)
    return MeiliError(f"Meilisearch reported the error {code}.", code)
