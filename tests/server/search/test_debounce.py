import time
from types import SimpleNamespace

import pytest

from postil.changes.index_queue import enqueue
from postil.search import debounce
from postil.search.debounce import Backlog, Debouncer
from postil.search.index_kinds import SOURCES


@pytest.fixture
def gathering(app, index):
    """Just after a slow write, which need not have been this process's."""
    gathering = Debouncer("paper")
    gathering.wrote(1, seconds=30)
    enqueue("paper", ["first"])
    assert gathering.backlog() is Backlog.DUE
    index()
    assert gathering.backlog() is Backlog.EMPTY
    return gathering


def test_a_trickle_waits_until_searches_could_no_longer_read_it_all(gathering):
    for number in range(SOURCES["paper"].most_fresh - 1):
        enqueue("paper", [f"{number}"])
    assert gathering.backlog() is Backlog.DEBOUNCING
    enqueue("paper", ["last"])
    assert gathering.backlog() is Backlog.DUE


def test_an_import_never_waits(gathering):
    enqueue("paper", ["saved"])
    assert gathering.backlog() is Backlog.DEBOUNCING
    enqueue("paper", [f"{number}" for number in range(21)])
    assert gathering.backlog() is Backlog.DUE


def test_the_wait_runs_from_the_last_write_and_not_from_the_next_change(app, index, monkeypatch):
    debouncer = Debouncer("paper")
    debouncer.wrote(1, seconds=30)
    enqueue("paper", ["first"])
    debouncer.backlog()
    index()
    assert debouncer.backlog(has_tasks=False) is Backlog.EMPTY
    monkeypatch.setattr(debounce, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 60))
    enqueue("paper", ["much later"])
    assert debouncer.backlog() is Backlog.DUE
