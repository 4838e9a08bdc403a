"""Batches small writes to a large index.

A write to a large index takes a second or two however small it is, so a few notes a second would
keep Meilisearch busy for good. Searches read waiting changes from the database, and lose nothing.
"""

import time
from collections.abc import Sequence
from enum import Enum, auto

from sqlalchemy import bindparam, select

from postil.core.prepared import Prepared
from postil.models.search import IndexKind, IndexTask
from postil.search.index_kinds import SOURCES

# A write that is quicker than this, as to a lab's index, holds nobody up.
_QUICK_WRITE_SECONDS = 0.4
_WAIT_PER_SECOND_OF_WORK = 60

_OLDEST = Prepared(
    select(IndexTask.number, IndexTask.urgent)
    .filter_by(kind=bindparam("kind"))
    .order_by(IndexTask.urgent, IndexTask.number)
    .limit(bindparam("most"))
)
_ANY = Prepared(select(IndexTask.number).limit(1))


def any_task() -> bool:
    return _ANY.scalar() is not None


class Backlog(Enum):
    EMPTY = auto()
    DEBOUNCING = auto()
    DUE = auto()


class Debouncer:
    def __init__(self, kind: IndexKind) -> None:
        self._kind = kind
        self._source = SOURCES[kind]
        self._wait = 0.0
        self._until = 0.0
        self._oldest: int | None = None

    def backlog(self, *, has_tasks: bool = True) -> Backlog:
        """`has_tasks` is what `any_task` has just said, which can save reading the queue."""
        tasks = _OLDEST.rows(kind=self._kind, most=self._source.most_fresh) if has_tasks else []
        self._note_any_write([task.number for task in tasks])
        if not tasks:
            return Backlog.EMPTY
        is_small = tasks[0].urgent and len(tasks) < self._source.most_fresh
        may_wait = is_small and time.monotonic() < self._until
        return Backlog.DEBOUNCING if may_wait else Backlog.DUE

    def wrote(self, tasks: int, seconds: float) -> None:
        if 0 < tasks <= self._source.most_fresh:  # An import says nothing of a small write's cost.
            wait = _WAIT_PER_SECOND_OF_WORK * (seconds - _QUICK_WRITE_SECONDS)
            self._wait = min(max(wait, 2 * seconds), self._source.longest_wait)

    def _note_any_write(self, waiting: Sequence[int]) -> None:
        """Another process's counts too, or each would add writes of its own."""
        if self._oldest is not None and self._oldest not in waiting:
            self._until = time.monotonic() + self._wait
        self._oldest = waiting[0] if waiting else None
