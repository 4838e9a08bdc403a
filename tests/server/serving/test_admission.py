import asyncio

import pytest

from postil.api import lanes
from postil.serving import admission
from postil.serving.admission import Admission
from postil.serving.slow_clients import DISCONNECT_KEY

EXPORT, NOTE, PULL = "POST /exports", "POST /notes", "POST /sync/pull"
SEARCH, HEALTH, ME = "GET /search", "GET /health", "GET /me"


class Requests:
    """They are answered only when the test says so. The token "ada-2" belongs to "ada"."""

    def __init__(self, app):
        self.admission = Admission(app, self._hang)
        self.running, self.tasks = [], []

    @property
    def started(self):
        return [(scope["token"], scope["route"]) for scope, _ in self.running]

    async def send(self, token, route, times=1, **more):
        method, path = route.split()
        headers = [(b"authorization", token.encode())] if token else []
        scope = {"method": method, "path": f"/api/v1{path}", "headers": headers, **more}
        for _ in range(times):
            request = self.admission(scope | {"token": token, "route": route}, None, None)
            self.tasks.append(asyncio.create_task(request))
        await self._settle()

    async def answer(self, number=0, error=None):
        _, answer = self.running.pop(number)
        answer.set_exception(error) if error else answer.set_result(None)
        await self._settle()

    async def sign_in(self, *tokens):
        for token in tokens:
            await self.send(token, ME)
            await self.answer()

    async def _hang(self, scope, *_):
        if scope["token"]:
            scope[lanes.ACCOUNT_KEY] = scope["token"].partition("-")[0]
        self.running.append((scope, answer := asyncio.Future()))
        await answer

    async def _settle(self):
        for _ in range(100):
            await asyncio.sleep(0)


@pytest.fixture
def play(app, monkeypatch):
    monkeypatch.setattr(admission, "_SECONDS_AFTER_SEARCHES", 600)

    async def run(story):
        requests = Requests(app)
        await requests.sign_in("ada", "ada-2", "bo", "cy")
        await story(requests)

    return lambda story: asyncio.run(run(story))


@pytest.mark.parametrize(
    "route",
    [EXPORT, NOTE, PULL, "POST /lookup/batch", "GET /account/export", "POST /sources/find"],
)
def test_a_flood_from_all_of_an_accounts_tokens_leaves_room_for_everyone_else(play, route):
    @play
    async def _(requests):
        await requests.send("ada", route, 16)
        await requests.send("ada-2", route, 16)
        others = [("bo", route), ("bo", SEARCH), ("ada", ME), (None, HEALTH)]
        for other in others:
            await requests.send(*other)
        assert requests.started == [("ada", route), *others]


def test_visitors_and_tokens_that_are_new_have_one_share_between_them(play):
    @play
    async def _(requests):
        for number in range(5):
            await requests.send(None, f"GET /public/link{number}")
            await requests.send(f"new{number}", NOTE)
        assert requests.started == [(None, "GET /public/link0"), ("new0", NOTE)]


def test_a_newcomer_to_a_full_lane_goes_before_the_backlog(play):
    @play
    async def _(requests):
        await requests.send("ada", EXPORT, 10)
        await requests.send("bo", EXPORT, 10)
        await requests.send("cy", EXPORT)
        await requests.answer()
        assert requests.started == [("bo", EXPORT), ("cy", EXPORT)]


def test_a_sync_starts_after_the_searches_but_never_waits_long(play, monkeypatch):
    @play
    async def _(requests):
        await requests.send("ada", SEARCH)
        await requests.send("bo", PULL)
        assert requests.started == [("ada", SEARCH)]
        monkeypatch.setattr(admission, "_SECONDS_AFTER_SEARCHES", 0)
        await requests.send("cy", PULL)
        await requests.answer()
        assert requests.started == [("cy", PULL), ("bo", PULL)]


def test_a_request_that_fails_or_is_cancelled_gives_up_its_place(play):
    @play
    async def _(requests):
        await requests.send("ada", EXPORT, 2)
        await requests.send("ada-2", EXPORT)
        requests.tasks[-2].cancel()
        await requests.answer(error=OSError("broken"))
        assert isinstance(requests.tasks[-3].exception(), OSError)
        assert requests.started == [("ada-2", EXPORT)]


@pytest.mark.parametrize(("route", "is_run"), [(EXPORT, False), (NOTE, True)])
def test_a_request_whose_client_left_while_it_waited_is_run_only_if_it_writes(play, route, is_run):
    @play
    async def _(requests):
        await requests.send("ada", route)
        await requests.send("ada", route, **{DISCONNECT_KEY: (gone := asyncio.Future())})
        gone.set_result(None)
        await requests.answer()
        assert bool(requests.started) == is_run
