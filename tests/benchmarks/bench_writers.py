"""Whether writers in different spaces wait for each other on PostgreSQL, and whether many
listening devices slow an edit down."""

import asyncio
import resource
import tempfile
import time

import orjson

from postil.core.ids import new_id
from tests.benchmarks.load.connection import Connection
from tests.benchmarks.load.population import TEAM_SIZE, populate
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.factories import PaperFactory
from tests.support.postgres import Postgres
from tests.support.provision import require
from tests.support.server import Server

WRITERS, WRITE_SECONDS, WRITE_RATIO = 16, 6, 8
# The longer delay leaves the cores idle, so that only a lock can hold the ratio down.
COMMIT_DELAYS_MS = (5, 500)
FEW_LISTENING, EDITS, EDIT_RATIO = 50, 200, 2
# It runs as a transaction commits, with all its locks held.
SLOW_COMMITS = """
    CREATE OR REPLACE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_sleep({seconds}); RETURN NULL; END';
    DROP TRIGGER IF EXISTS pause ON checkpoints;
    CREATE CONSTRAINT TRIGGER pause AFTER INSERT ON checkpoints DEFERRABLE INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION pause();
"""


class Device:
    def __init__(self, port, reader, paper_id):
        self.reader, self.paper_id = reader, paper_id
        self.calls, self.stream = (Connection(port, reader.token) for _ in range(2))
        self.cursors, self.arrivals = {}, asyncio.Queue()

    async def write(self, space_id):
        note = {"id": new_id(), "space_id": space_id, "paper_id": self.paper_id, "body": "Why?"}
        mutation = {"id": new_id(), "name": "note.create", "args": note}
        assert (await self._call("push", mutations=[mutation]))["results"][0]["ok"]
        return note["id"]

    async def listen(self):
        async for _ in self.stream.events("/sync/pokes"):
            page = await self._call("pull", cursors=self.cursors)
            self.cursors = {space["id"]: space["cursor"] for space in page["spaces"]}
            self.arrivals.put_nowait(({row["id"] for row in page["changes"]}, time.perf_counter()))

    async def arrival_of(self, note_id):
        while True:
            ids, moment = await self.arrivals.get()
            if note_id in ids:
                return moment

    async def _call(self, route, **body):
        body |= {"protocol": 1, "account_id": self.reader.id}
        status, reply = await self.calls.call(f"/sync/{route}", body)
        assert status == 200, reply
        return orjson.loads(reply)


async def writes_a_second(port, readers, paper_id, space_of):
    async def keep_writing(reader):
        device, count = Device(port, reader, paper_id), 0
        while time.monotonic() < start + WRITE_SECONDS:
            await device.write(space_of(reader))
            count += 1
        return count

    start = time.monotonic()
    return sum(await asyncio.gather(*map(keep_writing, readers))) / (time.monotonic() - start)


async def delays_among(port, readers, paper_id):
    """Milliseconds from a push until each teammate has pulled the note."""
    devices, tasks, delays = [Device(port, reader, paper_id) for reader in readers], [], []
    for number, device in enumerate(devices):
        tasks.append(asyncio.create_task(device.listen()))
        await device.arrivals.get()
        if number >= FEW_LISTENING:
            device.calls.close()
    for edit in range(EDITS):
        first = edit % (FEW_LISTENING // TEAM_SIZE) * TEAM_SIZE
        author, *others = devices[first : first + TEAM_SIZE]
        start = time.perf_counter()
        note_id = await author.write(author.reader.team_id)
        delays += [(await other.arrival_of(note_id) - start) * 1000 for other in others]
        await asyncio.sleep(0.1)  # so that the run spans a round of heartbeats
    for task, device in zip(tasks, devices, strict=True):
        assert not task.done(), "a stream ended"
        task.cancel()
        device.stream.close()
    return delays


def measure_listening(report, port, readers, paper_id):
    few, many = (
        percentile(asyncio.run(delays_among(port, some, paper_id)), 95)
        for some in (readers[:FEW_LISTENING], readers)
    )
    report.add(
        f"An edit reaches a teammate, p95, {len(readers):,} listening",
        f"{many:.0f} ms, {many / few:.2f}x",
        baseline=f"{few:.0f} ms with {FEW_LISTENING}",
        target=f"{EDIT_RATIO}x",
        met=many <= EDIT_RATIO * few,
    )


def measure_writing(report, port, readers, paper_id, delay):
    team = readers[:TEAM_SIZE]
    one = asyncio.run(writes_a_second(port, team, paper_id, lambda reader: reader.team_id))
    many = asyncio.run(writes_a_second(port, readers[:WRITERS], paper_id, lambda reader: reader.id))
    report.add(
        f"Writes a second in {WRITERS} spaces, {delay} ms added to each commit",
        f"{many:.0f}, {many / one:.1f}x",
        baseline=f"{one:.0f} in one",
        target=f"{WRITE_RATIO}x",
        met=many >= WRITE_RATIO * one,
    )


def main():
    parser = arguments(__doc__)
    parser.add_argument("--listening", type=int, default=5000, help="0 skips that part")
    parser.add_argument("--workers", default="2")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    report = Report("Writers and listeners, on PostgreSQL")
    with tempfile.TemporaryDirectory() as folder, Postgres(require("postgres")) as postgres:
        url = postgres.new_database()
        variables = {"POSTIL_WORKERS": options.workers, "POSTIL_REQUESTS_PER_MINUTE": "0"}
        server = Server(folder, own_meilisearch=True, POSTIL_DATABASE_URL=url, **variables)
        with server.database():
            paper_id = PaperFactory().id
            readers = populate(max(options.listening, WRITERS), 0, [])
        with server:
            if options.listening:
                measure_listening(report, server.port, readers, paper_id)
            for delay in COMMIT_DELAYS_MS:
                slow = SLOW_COMMITS.format(seconds=delay / 1000)
                postgres.execute(slow, url.rpartition("/")[2])
                measure_writing(report, server.port, readers, paper_id, delay)
    report.finish()


if __name__ == "__main__":
    main()
