"""The official client, extended in two ways.

It keeps its connections open and asks for no gzip, which adds 40 ms to a reply on an open
connection. And `multi_search` leaves out `federation`, which Meilisearch 1.5 refuses.
"""

from collections.abc import Callable, Mapping, Sequence
from io import IOBase
from typing import Any

import meilisearch
import orjson
import urllib3
from meilisearch._httprequests import HttpRequests
from meilisearch.config import Config
from meilisearch.index import Index

from postil_search.meili.errors import MeiliError, refusal

_QUICK = urllib3.Timeout(connect=1, read=5)
_UPLOAD = urllib3.Timeout(connect=1, read=120)


class PooledClient(meilisearch.Client):
    def __init__(self, url: str, key: str | None, pool: urllib3.PoolManager) -> None:
        super().__init__(url.rstrip("/"), key)
        self.http = self.task_handler.http = _PooledRequests(self.config, pool)

    def index(self, uid: str) -> Index:
        index = super().index(uid)
        index.http, index.task_handler = self.http, self.task_handler
        return index

    def multi_search(
        self, queries: Sequence[Mapping[str, Any]], federation: dict[str, Any] | None = None
    ) -> Any:
        return self.http.post(self.config.paths.multi_search, {"queries": queries})


class _PooledRequests(HttpRequests):
    def __init__(self, config: Config, pool: urllib3.PoolManager) -> None:
        super().__init__(config, {"Accept-Encoding": "identity"})
        if not config.api_key:
            del self.headers["Authorization"]
        self._pool = pool.connection_from_url(config.url)
        self._root = urllib3.util.parse_url(config.url).path or ""

    def send_request(
        self,
        http_method: Callable[..., Any],
        path: str,
        body: Any = None,
        content_type: str | None = None,
        **_: Any,
    ) -> Any:
        url, is_upload = self.config.url, isinstance(body, IOBase)
        try:
            response = self._pool.urlopen(
                http_method.__name__.upper(),
                f"{self._root}/{path}",
                body=body if is_upload or body is None else orjson.dumps(body),
                headers=self.headers | {"Content-Type": content_type or "application/json"},
                timeout=_UPLOAD if is_upload else _QUICK,
            )
            reply = orjson.loads(response.data)
        except urllib3.exceptions.HTTPError as error:
            raise MeiliError(f"Meilisearch does not answer at {url}.") from error
        except orjson.JSONDecodeError as error:
            raise MeiliError(f"What answers at {url} is not Meilisearch.") from error
        if response.status >= 300:
            raise refusal(reply)
        return reply
