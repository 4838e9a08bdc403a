import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import click
from flask import Flask

from postil.changes.log import commit_noticed
from postil.core.locks import named_lock
from postil.core.settings import current_settings
from postil.core.workers import Worker
from postil.models.search import INDEX_KINDS, IndexKind
from postil.search import indexer
from postil.search.debounce import Backlog, Debouncer, any_task
from postil.search.engine import SearchEngine, current_engine
from postil.search.scope import warm_up
from postil_search.meili.binary import NoMeilisearchError
from postil_search.meili.client import MeiliError

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_STEPS = 0.2
_POLL_SECONDS = 1.0  # where a commit wakes the indexer
_CHECK_SECONDS = 5.0  # between checks that an idle index is still there
_SECONDS_BETWEEN_READS = 0.6  # of a queue whose changes are gathering
_LONGEST_REST = 5.0
_QUIET_SECONDS = 3.0  # A start or a restart of Meilisearch is no outage.
# The server starts without it if installing takes longer, and search is degraded meanwhile.
_PATIENCE_TO_INSTALL = 30.0
_PATIENCE_TO_START = 1.0


@contextmanager
def running(app: Flask) -> Iterator[None]:
    with app.app_context():
        settings = current_settings()
    if settings.runs_jobs:
        every = 0 if settings.role == "worker" else _POLL_SECONDS
        worker = Worker(app, "indexer", _Indexing().step, every=every, rest=_SECONDS_BETWEEN_STEPS)
    else:
        worker = Worker(app, "warm-up", _warm_up_if_up, every=0, rest=_CHECK_SECONDS)
    with ExitStack() as meilisearch, commit_noticed.connected_to(worker.wake):
        meilisearch.enter_context(meilisearch_running(app))
        with worker:
            try:
                yield
            finally:
                worker.stopping.set()
                meilisearch.close()  # which cuts a batch short


@contextmanager
def meilisearch_running(app: Flask) -> Iterator[None]:
    with app.app_context():
        engine = current_engine()
    starter = threading.Thread(target=_start, args=[engine], name="meilisearch-setup", daemon=True)
    starter.start()
    try:
        starter.join(_PATIENCE_TO_INSTALL)
        engine.wait_until_up(_PATIENCE_TO_START)
        yield
    finally:
        engine.stop()


def _warm_up_if_up() -> None:
    with suppress(MeiliError):
        warm_up()


def _start(engine: SearchEngine) -> None:
    try:
        engine.start()
    except NoMeilisearchError as error:
        click.echo(f"{error} Until then, search falls back on plain matching.", err=True)


class _Indexing:
    def __init__(self) -> None:
        self._resting_until = 0.0
        self._debouncers = {kind: Debouncer(kind) for kind in INDEX_KINDS}
        self._checked_at = dict.fromkeys(INDEX_KINDS, -_CHECK_SECONDS)
        self._unread_until = dict.fromkeys(INDEX_KINDS, 0.0)
        self._failing_since: float | None = None
        self._has_complained = False

    def step(self) -> None:
        has_tasks = any_task()
        due = [kind for kind in INDEX_KINDS if self._is_due(kind, has_tasks)]
        if not due:
            return
        try:
            with named_lock("indexer", wait=False) as is_ours:
                done = [self._advance(kind) for kind in due if is_ours]
        except MeiliError as error:
            self._note_failure(error)
            return
        self._failing_since, self._has_complained = None, False
        if not any(done):
            self._checked_at.update(dict.fromkeys(due, time.monotonic()))
            warm_up()

    def _is_due(self, kind: IndexKind, has_tasks: bool) -> bool:
        if time.monotonic() < max(self._resting_until, self._unread_until[kind]):
            return False
        backlog = self._debouncers[kind].backlog(has_tasks=has_tasks)
        if backlog is Backlog.DEBOUNCING:
            self._unread_until[kind] = time.monotonic() + _SECONDS_BETWEEN_READS
        if backlog is Backlog.EMPTY:
            return time.monotonic() > self._checked_at[kind] + _CHECK_SECONDS
        return backlog is Backlog.DUE

    def _advance(self, kind: IndexKind) -> int:
        started = time.monotonic()
        done = indexer.advance(kind)
        self._debouncers[kind].wrote(done, time.monotonic() - started)
        return done

    def _note_failure(self, error: MeiliError) -> None:
        now = time.monotonic()
        self._failing_since = self._failing_since or now
        outage = now - self._failing_since
        if outage > _QUIET_SECONDS:
            self._resting_until = now + min(outage / 4, _LONGEST_REST)
            if not self._has_complained and current_engine().is_expected:
                log.warning("Indexing is waiting. %s", error)
            self._has_complained = True
