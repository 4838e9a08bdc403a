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

from postil.db import db
from postil.teams.models import Space
from tests.benchmarks.load.people import Person, Scene, Tally
from tests.benchmarks.load.population import Reader, populate, sample_papers
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.postgres import Postgres
from tests.support.provision import require
from tests.support.server import Server

ACCOUNTS, NOTES, ACTIVE_PEOPLE = 1000, 200_000, 200
SLOWDOWN = 3
MEMORY_NOISE = 1.03
IDLE_SEARCHES = 200
PACES = (1.5, 2, 3, 4, 6, 8)
SECONDS_PER_PACE = 20


def main():
    parser = arguments(__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--keep", type=Path, help="build the server in this folder, or reuse it")
    databases = ["SQLite", "PostgreSQL"]
    parser.add_argument("--databases", nargs="*", choices=databases, default=databases)
    options = parser.parse_args()
    lines = (options.data / "queries" / "100k.jsonl").read_text().splitlines()
    queries = [row["text"] for row in map(json.loads, lines) if row["route"] == "search"]
    report = Report("Load")
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = Server(folder, own_meilisearch=True, POSTIL_DAILY_BACKUPS="0")
        readers = build(server, options.data / "corpus", folder / "readers.json")
        with server.database():
            papers = sample_papers()
        for database in options.databases:
            if database == "PostgreSQL":
                url = stack.enter_context(
                    Postgres(require("postgres"), durable=True)
                ).new_database()
                server.run("move-to-postgres", url)
                server.variables["POSTIL_DATABASE_URL"] = url
            with server:
                server.wait_for_index(3600)
                trial = Trial(database, server, Scene(server.port, queries, papers), report)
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
    def __init__(self, database, server, scene, report):
        self.server, self.scene = server, scene
        self.process = psutil.Process(server.process.pid)
        self.add = lambda what, *row, **more: report.add(f"{database}: {what}", *row, **more)

    async def run(self, readers, seconds):
        with self.server.database():
            versions = dict(db.session.execute(select(Space.id, Space.version)).all())
        self.people = [
            Person(self.scene, reader, {s: versions[s] for s in (reader.id, reader.team_id)}, seed)
            for seed, reader in enumerate(readers)
        ]
        await self._idle_search()  # Warms the caches.
        self.idle = await self._idle_search()
        listening = [asyncio.create_task(person.listen()) for person in self.people]
        await asyncio.sleep(3)
        await self._ramp(await self._steady(seconds))
        for task in listening:
            task.cancel()

    async def _idle_search(self):
        self.scene.tally = Tally()
        for number in range(IDLE_SEARCHES):
            await self.people[number % len(self.people)].search(pause=0)
        return percentile(self.scene.tally.milliseconds["search"], 95)

    async def _work(self, seconds, pace):
        self.scene.tally = Tally()
        end = time.monotonic() + seconds
        await asyncio.gather(*(person.act_until(end, pace) for person in self.people))
        return self.scene.tally

    async def _steady(self, seconds):
        work = asyncio.create_task(self._work(seconds, 1))
        megabytes = []
        while not work.done():
            megabytes.append(self.process.memory_info().rss / 2**20)
            await asyncio.wait([work], timeout=1)
        tally, fifth = work.result(), len(megabytes) // 5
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
        self.add("other p95", ", ".join(f"{kind} {ms:.0f} ms" for kind, ms in sorted(p95.items())))
        self.add(
            "memory, last fifth of the run",
            f"{late:.0f} MB",
            baseline=f"{early:.0f} MB, second fifth",
            target=f"{MEMORY_NOISE}x",
            met=late <= early * MEMORY_NOISE,
        )
        return tally.requests / seconds if self._holds(tally) else 0

    def _holds(self, tally):
        p95 = percentile(tally.milliseconds["search"], 95)
        return not tally.errors and p95 <= SLOWDOWN * self.idle

    async def _ramp(self, highest):
        for pace in PACES:
            self.process.cpu_percent(), psutil.cpu_percent()
            tally = await self._work(SECONDS_PER_PACE, pace)
            rate = tally.requests / SECONDS_PER_PACE
            p95 = percentile(tally.milliseconds["search"], 95)
            self.add(
                f"at {pace}x the pace",
                f"{rate:.0f} requests/s, search p95 {p95:.0f} ms",
                baseline=f"CPU: server {self.process.cpu_percent():.0f}% of a core, "
                f"machine {psutil.cpu_percent():.0f}%",
            )
            if not self._holds(tally):
                break
            highest = rate
        self.add("highest rate that holds", f"{highest:.0f} requests/s")


if __name__ == "__main__":
    main()
