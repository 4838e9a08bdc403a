"""200 people at work on a server of 100,000 papers, 1,000 accounts and 200,000 notes."""

import asyncio
import json
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
from sqlalchemy import select

from postil.core.db import db
from postil.models.teams import Space
from tests.benchmarks.load.people import Person, Scene, Tally
from tests.benchmarks.load.population import Reader, populate, sample_papers
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.postgres import Postgres
from tests.support.provision import require
from tests.support.server import Server

ACCOUNTS, NOTES, ACTIVE_PEOPLE = 1000, 200_000, 200
SLOWDOWN = 3
MEMORY_NOISE = 1.03
IDLE_SEARCHES = 100
# Requests that follow each other with no pause find the processor's caches warm, as nobody's do.
IDLE_PAUSE = 0.06
PACES = (1.25, 1.5, 2, 3, 4, 6, 8)
SECONDS_PER_PACE = 25


def main():
    parser = arguments(__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--keep", type=Path, help="build the server in this folder, or reuse it")
    parser.add_argument("--servers", type=int, default=2, help="processes, at most one a core")
    databases = ["SQLite", "PostgreSQL"]
    parser.add_argument("--databases", nargs="*", choices=databases, default=databases)
    options = parser.parse_args()
    lines = (options.data / "queries" / "100k.jsonl").read_text().splitlines()
    queries = [row["text"] for row in map(json.loads, lines) if row["route"] == "search"]
    report = Report("Load")
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        first = Server(folder, own_meilisearch=True, POSTIL_DAILY_BACKUPS="0")
        readers = build(first, options.data / "corpus", folder / "readers.json")
        with first.database():
            papers = sample_papers()
        for database in options.databases:
            if database == "PostgreSQL":
                postgres = stack.enter_context(Postgres(require("postgres"), durable=True))
                first.run("move-to-postgres", url := postgres.new_database())
                first.variables["POSTIL_DATABASE_URL"] = url
            others = [
                Server(folder / f"{n}", own_meilisearch=True, **first.variables)
                for n in range(1, options.servers)
            ]
            with ExitStack() as running:
                servers = [running.enter_context(server) for server in (first, *others)]
                first.wait_for_index(3600)
                scene = Scene([server.port for server in servers], queries, papers)
                trial = Trial(database, servers, scene, report)
                asyncio.run(trial.run(readers[:ACTIVE_PEOPLE], options.seconds))
    report.finish()


def build(server, corpus, record):
    if not record.exists():
        with server:
            server.run("import", corpus / "icml2025.jsonl", corpus / "ml_papers.jsonl.xz")
            with server.database():
                readers = populate(ACCOUNTS, NOTES, sample_papers())
            server.wait_for_index(3600)
        record.write_text(json.dumps([vars(reader) for reader in readers]))
    return [Reader(**fields) for fields in json.loads(record.read_text())]


class Trial:
    def __init__(self, database, servers, scene, report):
        self.server, self.scene = servers[0], scene
        self.processes = [psutil.Process(server.process.pid) for server in servers]
        self.add = lambda what, *row, **more: report.add(f"{database}: {what}", *row, **more)

    async def run(self, readers, seconds):
        with self.server.database():
            versions = dict(db.session.execute(select(Space.id, Space.version)).all())
        self.people = [
            Person(self.scene, reader, {s: versions[s] for s in (reader.id, reader.team_id)}, seed)
            for seed, reader in enumerate(readers)
        ]
        for person in self.people:  # Fills the caches, which would otherwise pass for growth.
            await person.search(pause=0)
            await person.search_notes()
        before = await self._searches_of(self.people[:IDLE_SEARCHES], IDLE_PAUSE)
        unpaused = await self._searches_of(self.people[:: len(self.processes)], 0)
        listening = [asyncio.create_task(person.listen()) for person in self.people]
        await asyncio.sleep(3)
        psutil.cpu_times_percent()
        tally, megabytes = await self._steady(seconds)
        stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
        self.add("CPU time that the machine's host withheld", f"{stolen:.1f}%")
        # On both sides of the load, since a machine's speed drifts.
        after = await self._searches_of(self.people[-IDLE_SEARCHES:], IDLE_PAUSE)
        self.idle = percentile(before + after, 95)
        self._judge(tally, megabytes, percentile(unpaused, 95))
        await self._ramp(tally.requests / seconds if self._holds(tally) else 0)
        for task in listening:
            task.cancel()

    async def _searches_of(self, people, pause):
        """Their times, with one person after another alone on the server."""
        self.scene.tally = Tally()
        for person in people:
            await person.search(pause)
        return self.scene.tally.milliseconds["search"]

    async def _work(self, seconds, pace):
        self.scene.tally = Tally()
        end = time.monotonic() + seconds
        await asyncio.gather(*(person.act_until(end, pace) for person in self.people))
        return self.scene.tally

    async def _steady(self, seconds):
        work = asyncio.create_task(self._work(seconds, 1))
        megabytes = []
        while not work.done():
            megabytes.append(sum(one.memory_info().rss for one in self.processes) / 2**20)
            await asyncio.wait([work], timeout=1)
        return work.result(), megabytes

    def _judge(self, tally, megabytes, unpaused):
        fifth = len(megabytes) // 5
        early, late = (
            statistics.mean(m) for m in (megabytes[fifth : 2 * fifth], megabytes[-fifth:])
        )
        p95 = {kind: percentile(values, 95) for kind, values in tally.milliseconds.items()}
        search = p95.pop("search")
        errors = f"{dict(tally.errors) or 0} in {tally.requests:,} requests"
        self.add("errors", errors, target="0", met=not tally.errors)
        self.add(
            "search p95",
            f"{search:.1f} ms, {search / self.idle:.2f}x",
            baseline=f"{self.idle:.1f} ms idle",
            target=f"{SLOWDOWN}x",
            met=search <= SLOWDOWN * self.idle,
        )
        self.add(
            "the same, over one client that never pauses",
            f"{search / unpaused:.2f}x",
            baseline=f"{unpaused:.1f} ms",
        )
        self.add("other p95", ", ".join(f"{kind} {ms:.0f} ms" for kind, ms in sorted(p95.items())))
        self.add(
            "memory, last fifth of the run",
            f"{late:.0f} MB",
            baseline=f"{early:.0f} MB, second fifth",
            target=f"{MEMORY_NOISE}x",
            met=late <= early * MEMORY_NOISE,
        )

    def _holds(self, tally):
        p95 = percentile(tally.milliseconds["search"], 95)
        return not tally.errors and p95 <= SLOWDOWN * self.idle

    async def _ramp(self, highest):
        for pace in PACES:
            self._cpu()
            tally = await self._work(SECONDS_PER_PACE, pace)
            rate = tally.requests / SECONDS_PER_PACE
            p95 = percentile(tally.milliseconds["search"], 95)
            self.add(
                f"at {pace}x the pace",
                f"{rate:.0f} requests/s, search p95 {p95:.0f} ms",
                baseline=self._cpu(),
            )
            if not self._holds(tally):
                break
            highest = rate
        self.add("highest rate that holds", f"{highest:.0f} requests/s")

    def _cpu(self):
        """Since the last call."""
        servers = " and ".join(f"{one.cpu_percent():.0f}%" for one in self.processes)
        return f"CPU: servers {servers} of a core, machine {psutil.cpu_percent():.0f}%"


if __name__ == "__main__":
    main()
