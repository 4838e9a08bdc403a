import pytest

from postil.sources import pacing
from tests.support.services import Services


class Clock:
    """Time passes only while Postil waits, and at once."""

    def __init__(self):
        self.now = 0.0

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(pacing, "time", clock)
    return clock


@pytest.fixture(autouse=True)
def services(configure, clock):
    """In every test here, so that none can reach a real service."""
    with Services() as running:
        configure(POSTIL_SOURCES_GATEWAY=running.url)
        yield running
