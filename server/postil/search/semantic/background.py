"""Loads the model, and keeps every paper's vector up to date."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from flask import Flask

from postil.changes import checkpoints, index_queue
from postil.changes.embedding_queue import enqueue_missing
from postil.core.db import is_sqlite
from postil.core.settings import current_settings
from postil.core.workers import Worker
from postil.search import engine as search_engine
from postil.search.semantic import embedding
from postil.search.semantic.engine import SemanticEngine, current_engine
from postil.search.semantic.loading import load_new_vectors
from postil_search.semantic.client import ModelClient, ModelError
from postil_search.semantic.hosting import Hosting
from postil_search.semantic.process import ModelProcess

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 5.0, 3600.0
# So few papers go to the process that answers questions, rather than wait for another to start.
_FEW = 4
_IDLE_SECONDS = 10.0
# Long, since a busy machine may starve the backlog's process. A stuck one is then started again.
_PATIENCE_FOR_A_PAPER = 300.0
# With more changes than this to index, an import is under way, and words come first.
_INDEX_BACKLOG = 500


@contextmanager
def running(app: Flask) -> Iterator[None]:
    with app.app_context():
        engine = current_engine()
        embedder = Embedder(engine) if engine.is_on else None
        if embedder is None and current_settings().semantic_search:
            log.warning("Semantic search is off. %s", engine.why_off)
    if embedder is None:
        yield
        return
    with Worker(app, "embedder", embedder.step, every=_POLL_SECONDS) as worker:
        try:
            yield
        finally:
            worker.stopping.set()
            embedder.stop()  # which cuts a download or a batch short


class Embedder:
    """One server on a machine hosts the model's process, and the others there use it.

    A backlog gets a second process, at the lowest priority, for as long as it lasts.
    """

    def __init__(self, engine: SemanticEngine) -> None:
        self._engine = engine
        settings = current_settings()
        # Servers on PostgreSQL need not share a data folder.
        folder = settings.data if is_sqlite() else settings.cache
        self._embeds = settings.runs_jobs
        # Only the host embeds, so a process that runs jobs must not follow one that does not.
        role = [] if self._embeds else ["web"]
        self._hosting = Hosting(folder, settings.database_url, engine.model, *role)
        self._processes: list[ModelProcess] = []  # the prompt one, and then the backlog's
        self._backlog: ModelClient | None = None
        self._epoch: str | None = None
        self._worked_at = 0.0
        self._retry_at, self._retry_after = 0.0, _FIRST_RETRY_SECONDS
        self._changing = threading.Lock()
        self._is_stopped = False

    def step(self) -> bool:
        """Says whether there may be more to do."""
        if time.monotonic() < self._retry_at:
            self._follow_host()  # Another server may have had better luck.
            return False
        try:
            if not self._is_host():
                self._follow_host()
                return False
            has_worked = self._work_as_host()
        except ModelError as error:
            self._give_up_for_now(str(error))
            return False
        self._retry_after = _FIRST_RETRY_SECONDS
        return has_worked

    def stop(self) -> None:
        with self._changing:
            self._is_stopped = True
        self._resign()

    def _is_host(self) -> bool:
        if self._hosting.is_ours:
            return True
        try:
            if is_new_host := self._hosting.claim():
                self._use(None)
        except OSError as error:
            raise ModelError(f"{error.filename} cannot be written: {error.strerror}.") from error
        return is_new_host

    def _follow_host(self) -> None:
        address, client = self._hosting.address(), self._engine.client
        if client is None or client.address != address:
            client = ModelClient(address) if address else None
        try:
            if client is not None:
                client.refresh()
        except ModelError:  # The host starts it again, or leaves that to us.
            client = None
        self._use(client)

    def _work_as_host(self) -> bool:
        client = self._engine.client
        epoch = checkpoints.current(None)[0]
        # A restore brings back vectors under serials that the process has already passed.
        if client is None or epoch != self._epoch:
            self._use(None)
            client, self._epoch = self._load(), epoch
        client.refresh()
        has_worked = self._embeds and self._embed_next(client)
        load_new_vectors(client)
        if has_worked:
            self._worked_at = time.monotonic()
        elif time.monotonic() > self._worked_at + _IDLE_SECONDS:
            self._end_processes(keep=1)
        return has_worked

    def _load(self) -> ModelClient:
        self._end_processes()
        client = self._start(for_backlog=False)
        load_new_vectors(client)
        enqueue_missing(client.address.fingerprint)
        self._hosting.publish(client.address)
        self._use(client)
        return client

    def _use(self, client: ModelClient | None) -> None:
        former, self._engine.client = self._engine.client, client
        if client is not None:
            self._engine.fault = None
        if former is not None and former is not client:
            former.close()

    def _embed_next(self, prompt: ModelClient) -> bool:
        newest = embedding.next_newest()
        if not newest:
            return False
        saved = embedding.next_saved()
        if not 0 < len(saved) <= _FEW and _is_indexing():
            return False
        client = self._client_for(saved or newest, prompt)
        encode = partial(client.encode, "document", patience=_PATIENCE_FOR_A_PAPER)
        embedding.embed(saved or newest, encode, self._engine.model, prompt.address.fingerprint)
        return True

    def _client_for(self, paper_ids: Sequence[str], prompt: ModelClient) -> ModelClient:
        if len(paper_ids) <= _FEW:
            return prompt
        client = self._backlog
        if client is None:
            client = self._backlog = self._start(for_backlog=True)
        if client.address.fingerprint != prompt.address.fingerprint:
            raise ModelError("The model's files have changed, so it will be loaded again.")
        return client

    def _start(self, *, for_backlog: bool) -> ModelClient:
        with self._changing:
            if self._is_stopped:
                raise ModelError("The server is stopping.")
            process = ModelProcess(self._engine.model, for_backlog=for_backlog)
            self._processes.append(process)
        return ModelClient(process.wait_until_loaded())

    def _give_up_for_now(self, fault: str) -> None:
        if fault != self._engine.fault and not self._is_stopped:
            log.warning("Semantic search is unavailable. %s", fault)
        self._engine.fault = fault
        self._resign()
        self._retry_at = time.monotonic() + self._retry_after
        self._retry_after = min(4 * self._retry_after, _LONGEST_RETRY_SECONDS)

    def _resign(self) -> None:
        self._use(None)
        self._end_processes()
        self._hosting.resign()

    def _end_processes(self, keep: int = 0) -> None:
        with self._changing:
            while len(self._processes) > keep:
                self._processes.pop().close()
            if self._backlog is not None:
                self._backlog.close()
            self._backlog = None


def _is_indexing() -> bool:
    is_behind = index_queue.queue_length() > _INDEX_BACKLOG
    return is_behind and search_engine.current_engine().client.is_up()
