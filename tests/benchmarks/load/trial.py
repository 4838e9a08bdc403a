"""Puts people to work on one installation, and measures its processes."""

import asyncio
import random
import time
from contextlib import asynccontextmanager
from itertools import cycle

import psutil

from tests.benchmarks.load.people import Person, Scene, Tally

IDLE_SEARCHERS = 60
# Requests that follow each other with no pause find the processor's caches warm, as nobody's do.
IDLE_PAUSE = 0.06


class Trial:
    def __init__(self, servers, readers, queries, papers):
        # None comes again before all have, so that no cache gains by the sample's being small.
        in_turn = cycle(random.Random(8).sample(queries, len(queries)))
        self.scene = Scene([server.port for server in servers], in_turn, papers)
        self.people = [Person(self.scene, reader, seed) for seed, reader in enumerate(readers)]
        parents = [psutil.Process(server.process.pid) for server in servers]
        family = [one for parent in parents for one in (parent, *parent.children(recursive=True))]
        self.processes = [one for one in family if one.name() != "meilisearch"]
        self.meilisearch = [one for one in family if one.name() == "meilisearch"]

    async def warm_up(self):
        """Fills the caches, which would otherwise pass for growth."""
        for person in self.people:
            await person.search_at_once()
            await person.search_notes()
            await person.write()

    async def cpu_for(self, action, who=slice(None)):
        """Postil's milliseconds for a request, when each of these people does this once."""
        self.scene.tally, before = Tally(), _cpu_seconds(self.processes)
        for person in self.people[who]:
            await getattr(person, action)()
        assert not self.scene.tally.errors, self.scene.tally.errors
        return (_cpu_seconds(self.processes) - before) * 1000 / self.scene.tally.requests

    async def idle_searches(self):
        """Their times, with one person after another alone on the server."""
        self.scene.tally = Tally()
        for person in self.people[:IDLE_SEARCHERS]:
            await person.search(IDLE_PAUSE)
        return self.scene.tally.milliseconds["search"]

    @asynccontextmanager
    async def listening(self):
        for person in self.people:
            await person.skip_to_now()
        tasks = [asyncio.create_task(person.listen()) for person in self.people]
        await asyncio.sleep(3)
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    async def work(self, seconds, pace):
        tally = self.scene.tally = Tally()
        groups, start = (self.processes, self.meilisearch), time.monotonic()
        before = [_cpu_seconds(group) for group in groups]
        await asyncio.gather(*(person.act_until(start + seconds, pace) for person in self.people))
        postil, meilisearch = (
            (_cpu_seconds(group) - had) / (time.monotonic() - start)
            for group, had in zip(groups, before, strict=True)
        )
        tally.cpu = f"cores: Postil {postil:.2f}, Meilisearch {meilisearch:.2f}"
        return tally

    def megabytes(self):
        return sum(one.memory_info().rss for one in self.processes) / 2**20


def _cpu_seconds(processes):
    return sum(sum(one.cpu_times()[:2]) for one in processes)
