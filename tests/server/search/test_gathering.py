import pytest

from postil.search.gathering import Gathering
from postil.search.libraries import MOST_FRESH
from postil.search.queue import enqueue


@pytest.fixture
def gathering(app, index):
    """Just after a slow write, which need not have been this process's."""
    gathering = Gathering("paper")
    gathering.wrote(1, seconds=30)
    enqueue("paper", ["first"])
    assert gathering.is_due()
    index()
    assert gathering.is_due() is None
    return gathering


def test_a_trickle_waits_until_searches_could_no_longer_read_it_all(gathering):
    for number in range(MOST_FRESH["paper"] - 1):
        enqueue("paper", [f"{number}"])
    assert gathering.is_due() is False
    enqueue("paper", ["last"])
    assert gathering.is_due()


def test_an_import_never_waits(gathering):
    enqueue("paper", ["saved"])
    assert gathering.is_due() is False
    enqueue("paper", [f"{number}" for number in range(21)])
    assert gathering.is_due()
