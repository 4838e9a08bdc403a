"""Loads the model, and keeps every paper's vector up to date."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from flask import Flask

from postil.meaning import embedding
from postil.meaning.engine import Engine, Loaded, current_engine
from postil.meaning.queue import enqueue_missing
from postil.search import engine as search_engine
from postil.search import queue as index_queue
from postil.search.turns import indexers_turn
from postil.workers import Worker
from postil_search.meaning.encoder import Encoder, EncoderError
from postil_search.meaning.vectors import VectorTable

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 5.0, 3600.0
# So few papers go to the process that answers questions, rather than wait for another to start.
_FEW = 4
_LOWEST_PRIORITY = 19
_IDLE_SECONDS = 10.0
# With more changes than this to index, an import is under way, and words come first.
_INDEX_BACKLOG = 500


@contextmanager
def running(app: Flask) -> Iterator[None]:
    with app.app_context():
        engine = current_engine()
    if not engine.is_on:
        yield
        return
    embedder = Embedder(engine)
    with Worker(app, "embedder", embedder.step, every=_POLL_SECONDS) as worker:
        try:
            yield
        finally:
            worker.stopping.set()
            embedder.stop()  # which cuts a download or a batch short


class Embedder:
    """A backlog gets a second process, at the lowest priority, for as long as it lasts."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._prompt: Encoder | None = None
        self._patient: Encoder | None = None
        self._worked_at = 0.0
        self._retry_at, self._retry_after = 0.0, _FIRST_RETRY_SECONDS
        self._starting = threading.Lock()
        self._is_stopped = False

    def step(self) -> bool:
        """Says whether there may be more to do."""
        if time.monotonic() < self._retry_at:
            return False
        try:
            loaded = self._engine.loaded or self._load()
            if not loaded.encoder.is_running:
                raise EncoderError("The model's process ended unexpectedly.")
            has_worked = self._embed_next(loaded)
        except EncoderError as error:
            self._give_up_for_now(str(error))
            return False
        loaded.catch_up()
        self._retry_after = _FIRST_RETRY_SECONDS
        if has_worked:
            self._worked_at = time.monotonic()
        elif self._patient and time.monotonic() > self._worked_at + _IDLE_SECONDS:
            self._patient.close()
            self._patient = None
        return has_worked

    def stop(self) -> None:
        with self._starting:
            self._is_stopped = True
        self._close()

    def _load(self) -> Loaded:
        self._close()
        encoder = self._start(is_patient=False)
        fingerprint, dimensions = encoder.wait_until_loaded()
        loaded = Loaded(encoder, fingerprint, VectorTable(dimensions))
        loaded.catch_up()
        enqueue_missing(fingerprint)
        self._engine.loaded, self._engine.fault = loaded, None
        return loaded

    def _embed_next(self, loaded: Loaded) -> bool:
        newest = embedding.next_newest()
        if not newest:
            return False
        with indexers_turn(wait=False, job="embedder") as is_ours:
            saved = embedding.next_saved() if is_ours else []
            if not is_ours or (not 0 < len(saved) <= _FEW and _is_indexing()):
                return False
            encode = partial(self._encoder_for(saved or newest, loaded).encode, "document")
            embedding.embed(saved or newest, encode, self._engine.model, loaded.fingerprint)
        return True

    def _encoder_for(self, numbers: Sequence[int], loaded: Loaded) -> Encoder:
        if len(numbers) <= _FEW:
            return loaded.encoder
        encoder = self._patient or self._start(is_patient=True)
        if encoder.wait_until_loaded()[0] != loaded.fingerprint:
            raise EncoderError("The model's files have changed, so it will be loaded again.")
        return encoder

    def _start(self, *, is_patient: bool) -> Encoder:
        with self._starting:
            if self._is_stopped:
                raise EncoderError("The server is stopping.")
            if is_patient:
                self._patient = Encoder(self._engine.model, niceness=_LOWEST_PRIORITY)
                return self._patient
            self._prompt = Encoder(self._engine.model)
            return self._prompt

    def _give_up_for_now(self, fault: str) -> None:
        if fault != self._engine.fault and not self._is_stopped:
            log.warning("Search by meaning is unavailable. %s", fault)
        self._engine.fault, self._engine.loaded = fault, None
        self._close()
        self._retry_at = time.monotonic() + self._retry_after
        self._retry_after = min(4 * self._retry_after, _LONGEST_RETRY_SECONDS)

    def _close(self) -> None:
        encoders, self._prompt, self._patient = (self._prompt, self._patient), None, None
        for encoder in filter(None, encoders):
            encoder.close()


def _is_indexing() -> bool:
    is_behind = index_queue.queue_length() > _INDEX_BACKLOG
    return is_behind and search_engine.current_engine().client.is_up()
