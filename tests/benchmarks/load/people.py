"""People who search, write and sync. Each acts on a clock of their own, so a slow server does
not slow the load down."""

import asyncio
import contextlib
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode

import orjson

from postil.core.ids import new_id
from tests.benchmarks.load.connection import Connection
from tests.benchmarks.load.population import TEAM_SHARE, note_text

SECONDS_BETWEEN_ACTIONS = 15
SECONDS_BETWEEN_KEYS = 0.4
# A search is typed: two partial queries go out before the whole one.
TYPED_SHARES = (0.5, 0.75, 1)


@dataclass
class Tally:
    milliseconds: dict = field(default_factory=lambda: defaultdict(list))
    errors: Counter = field(default_factory=Counter)
    cpu: str = ""

    @property
    def requests(self):
        return sum(map(len, self.milliseconds.values()))


@dataclass
class Scene:
    ports: list
    queries: Iterator
    papers: list
    tally: Tally = field(default_factory=Tally)


class Person:
    def __init__(self, scene, reader, seed):
        self.scene, self.reader, self.cursors = scene, reader, {}
        self.chance = random.Random(seed)
        port = scene.ports[seed % len(scene.ports)]  # So every team is spread over the servers.
        self.searches, self.syncs, self.stream = (Connection(port, reader.token) for _ in "123")
        self.envelope = {"protocol": 1, "account_id": reader.id}

    async def skip_to_now(self):
        """As a device that has synced already."""
        page = orjson.loads(await self._call("pull", "/sync/pull", {"limit": 1}))
        self.cursors = {space["id"]: space["version"] for space in page["spaces"]}

    async def listen(self):
        try:
            async for _ in self.stream.events("/sync/pokes"):
                if reply := await self._call("pull", "/sync/pull", {"cursors": self.cursors}):
                    self.cursors = {s["id"]: s["cursor"] for s in orjson.loads(reply)["spaces"]}
            self.scene.tally.errors["a stream ended"] += 1
        finally:
            for connection in (self.searches, self.syncs, self.stream):
                connection.close()

    async def act_until(self, end, pace):
        due = time.monotonic()
        while (due := due + self.chance.expovariate(pace / SECONDS_BETWEEN_ACTIONS)) < end:
            await asyncio.sleep(due - time.monotonic())
            actions = (self.search, self.write, self.search_notes)
            await self.chance.choices(actions, weights=(6, 3, 1))[0]()

    async def search(self, pause=SECONDS_BETWEEN_KEYS):
        query = next(self.scene.queries)
        for share in TYPED_SHARES:
            typed = query[: round(len(query) * share)]
            self._expect_index(await self._call("search", f"/search?{urlencode({'q': typed})}"))
            await asyncio.sleep(pause)

    async def search_at_once(self):
        await self.search(pause=0)

    async def search_notes(self):
        words = self.chance.sample(self.chance.choice(self.scene.papers)[1], 2)
        path = f"/notes/search?{urlencode({'q': ' '.join(words)})}"
        self._expect_index(await self._call("note search", path))

    async def write(self):
        paper_id, words = self.chance.choice(self.scene.papers)
        space_id = self.reader.team_id if self.chance.random() < TEAM_SHARE else self.reader.id
        note = {"id": new_id(), "space_id": space_id, "paper_id": paper_id}
        note["body"] = note_text(words, self.chance)
        mutations = [{"id": new_id(), "name": "note.create", "args": note}]
        reply = await self._call("push", "/sync/push", {"mutations": mutations})
        if reply and not orjson.loads(reply)["results"][0]["ok"]:
            self.scene.tally.errors["a note was refused"] += 1

    def _expect_index(self, reply):
        if reply and b'"degraded":false' not in reply:
            self.scene.tally.errors["a search was degraded"] += 1

    async def _call(self, kind, path, body=None):
        connection = self.syncs if body else self.searches
        started, status = time.perf_counter(), "no answer"
        with contextlib.suppress(OSError, EOFError):
            status, reply = await connection.call(path, body and self.envelope | body)
        self.scene.tally.milliseconds[kind].append((time.perf_counter() - started) * 1000)
        if status == 200:
            return reply
        self.scene.tally.errors[f"{kind}: {status}"] += 1
        return None
