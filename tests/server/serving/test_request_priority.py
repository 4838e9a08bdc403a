import asyncio

import pytest

from postil.serving.request_priority import PriorityMiddleware, Seconds

SEARCH, NOTES = "/api/v1/search", "/api/v1/notes/search"
PULL, PUSH, OTHER = "/api/v1/sync/pull", "/api/v1/sync/push", "/api/v1/me"
FOR_EVER = {"search_turn": 600, "sync_turn": 600, "search_patience": 600, "sync_patience": 600}


class Desk:
    """Requests that are answered only when the test says so."""

    def __init__(self, syncs_at_once=1, **seconds):
        self.app = PriorityMiddleware(self._hang, syncs_at_once, Seconds(**FOR_EVER | seconds))
        self.answers, self.requests = [], []

    @property
    def started(self):
        return [path for path, _ in self.answers]

    async def send(self, *paths):
        self.requests += [asyncio.create_task(self.app({"path": p}, None, None)) for p in paths]
        await self._settle()

    async def answer(self, number, error=None):
        answer = self.answers[number][1]
        answer.set_exception(error) if error else answer.set_result(None)
        await self._settle()

    async def _hang(self, scope, *_):
        self.answers.append((scope["path"], answer := asyncio.Future()))
        await answer

    async def _settle(self):
        for _ in range(100):
            await asyncio.sleep(0)


def started(paths, **options):
    desk = Desk(**options)
    asyncio.run(desk.send(*paths))
    return desk.started


def test_searches_go_one_at_a_time_and_before_a_sync_that_came_earlier():
    async def story():
        desk = Desk()
        await desk.send(SEARCH, PULL, NOTES)
        assert desk.started == [SEARCH]
        await desk.answer(0)
        assert desk.started == [SEARCH, NOTES]
        await desk.answer(1)
        assert desk.started == [SEARCH, NOTES, PULL]

    asyncio.run(story())


def test_syncs_take_turns_and_hold_up_no_search():
    assert started([PULL, PUSH, PULL, SEARCH]) == [PULL, SEARCH]
    assert started([PULL, PUSH, PULL, SEARCH], syncs_at_once=2) == [PULL, PUSH, SEARCH]


def test_other_requests_never_wait():
    assert started([PULL, SEARCH, OTHER, OTHER]).count(OTHER) == 2


@pytest.mark.parametrize(
    ("paths", "limit"),
    [
        ([SEARCH, SEARCH, PULL], "search_turn"),
        ([PULL, PUSH, PULL], "sync_turn"),
        ([SEARCH, SEARCH, SEARCH], "search_patience"),
        ([SEARCH, PUSH], "sync_patience"),
    ],
)
def test_a_request_that_hangs_holds_nobody_up_for_long(paths, limit):
    assert started(paths) == paths[:1]
    assert started(paths, **{limit: 0}) == paths


def test_a_request_that_fails_or_is_cancelled_gives_up_its_turn():
    async def story():
        desk = Desk()
        await desk.send(SEARCH, SEARCH, NOTES, PUSH)
        desk.requests[1].cancel()
        await desk.answer(0, OSError("broken"))
        assert isinstance(desk.requests[0].exception(), OSError)
        await desk.answer(1)
        assert desk.started == [SEARCH, NOTES, PUSH]

    asyncio.run(story())
