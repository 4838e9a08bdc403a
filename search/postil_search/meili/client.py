"""The official Meilisearch client, for a Meilisearch whose address can change."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from postil_search.meili.errors import MeiliError, refusal

if TYPE_CHECKING:
    import meilisearch
    from meilisearch.index import Index

__all__ = ["Address", "Client", "MeiliError"]


@dataclass(frozen=True)
class Address:
    url: str
    key: str | None = field(default=None, repr=False)


class Client:
    def __init__(self, locate: Callable[[], Address | None]) -> None:
        """`locate` is asked before each call, as a restarted Meilisearch has a new port."""
        self._locate = locate
        self._api_at = lru_cache(maxsize=1)(self._connect)

    def api(self) -> "meilisearch.Client":
        """Its calls raise MeiliError."""
        address = self._locate()
        if address is None:
            raise MeiliError("Meilisearch is not running.")
        return self._api_at(address)

    def _connect(self, address: Address) -> "meilisearch.Client":
        # Imported here: it takes 0.2 s, and most commands never use it.
        from postil_search.meili.pooled import PooledClient

        return PooledClient(address.url, address.key)

    def index(self, name: str) -> "Index":
        return self.api().index(name)

    def version(self) -> str:
        return self.api().get_version()["pkgVersion"]

    def wait(self, task_id: int, meanwhile: Callable[[], object] = bool) -> None:
        """Unlike `wait_for_task`, it has no time limit, and raises if the task failed.

        `meanwhile` does a little other work, and says whether there was any.
        """
        pause = 0.002
        while (task := self.api().get_task(task_id)).status in ("enqueued", "processing"):
            if not meanwhile():
                time.sleep(pause)
            pause = min(pause * 1.5, 0.25)
        if task.status != "succeeded":
            raise refusal(task.error)

    def is_up(self) -> bool:
        try:
            self.api().health()
        except MeiliError:
            return False
        return True

    def close(self) -> None:
        """Any further call fails, which ends a wait in another thread."""
        self._locate = lambda: None
        self._api_at.cache_clear()
