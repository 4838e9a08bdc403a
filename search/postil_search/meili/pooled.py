"""The official client, extended in two ways.

It keeps its connections open and asks for no gzip, which adds 40 ms to a reply on an open
connection. And `multi_search` leaves out `federation`, which Meilisearch 1.5 refuses.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from io import IOBase
from ssl import SSLError
from typing import Any
from urllib.parse import urlsplit

import meilisearch
import orjson
from meilisearch._httprequests import HttpRequests
from meilisearch.config import Config
from meilisearch.index import Index

from postil_search.meili.connection import Connection
from postil_search.meili.errors import MeiliError, refusal

_SECONDS_TO_ANSWER, _SECONDS_TO_UPLOAD = 9, 120


class PooledClient(meilisearch.Client):
    def __init__(self, url: str, key: str | None) -> None:
        super().__init__(url.rstrip("/"), key)
        self.http = self.task_handler.http = _PooledRequests(self.config)

    def index(self, uid: str) -> Index:
        index = super().index(uid)
        index.http, index.task_handler = self.http, self.task_handler
        return index

    def multi_search(
        self, queries: Sequence[Mapping[str, Any]], federation: dict[str, Any] | None = None
    ) -> Any:
        return self.http.post(self.config.paths.multi_search, {"queries": queries})


class _PooledRequests(HttpRequests):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        if not config.api_key:
            del self.headers["Authorization"]
        self._address = urlsplit(config.url)
        self._idle: list[Connection] = []

    def send_request(
        self,
        http_method: Callable[..., Any],
        path: str,
        body: Any = None,
        content_type: str | None = None,
        **_: Any,
    ) -> Any:
        url = self.config.url
        if not isinstance(body, IOBase):
            body = b"" if body is None else orjson.dumps(body)
        try:
            status, content = self._exchange(
                http_method.__name__.upper(),
                f"{self._address.path}/{path}",
                self.headers | {"Content-Type": content_type or "application/json"},
                body,
            )
            reply = orjson.loads(content)
        except OSError as error:
            raise MeiliError(f"Meilisearch does not answer at {url}.") from error
        except orjson.JSONDecodeError as error:
            raise MeiliError(f"What answers at {url} is not Meilisearch.") from error
        if status >= 300:
            raise refusal(reply)
        return reply

    def _exchange(self, *request: Any) -> tuple[int, bytes]:
        if isinstance(request[-1], IOBase):
            with closing(Connection(self._address, _SECONDS_TO_UPLOAD)) as connection:
                return connection.exchange(*request)
        try:
            connection = self._idle.pop()
            reply = connection.exchange(*request)
        except (IndexError, ConnectionError, SSLError):  # The other end closes idle ones in time.
            connection = Connection(self._address, _SECONDS_TO_ANSWER)
            reply = connection.exchange(*request)
        self._idle.append(connection)
        return reply
