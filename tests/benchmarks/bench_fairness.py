"""One account keeps 32 heavy requests open, while another searches ICML 2025."""

import asyncio
import json
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from urllib.parse import quote

from postil.core.db import writing
from tests.benchmarks.load.connection import Connection
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.server import Server
from tests.support.web import make_list

AT_ONCE, SLOWDOWN = 32, 5
SEARCHES = 100
PAUSE = 0.03
WAITING_WRITES = "writes that wait for the lock"


def main():
    options = arguments(__doc__).parse_args()
    lines = (options.data / "queries" / "icml.jsonl").read_text().splitlines()
    queries = [row["text"] for row in map(json.loads, lines) if row["route"] == "search"]
    queries = queries[:: len(queries) // SEARCHES][:SEARCHES]
    report = Report(f"Search p95 beside another account's {AT_ONCE} heavy requests")
    with tempfile.TemporaryDirectory() as folder, Server(folder, own_meilisearch=True) as server:
        server.run("import", options.data / "corpus" / "icml2025.jsonl")
        server.wait_for_index(600)
        greedy, other = server.add_account("Greedy"), server.add_account("Other")
        asyncio.run(compare(server, greedy, other, heavy_requests(greedy), queries, report))
    report.finish()


def heavy_requests(account):
    """Each is a path and a body, by its name."""
    pages = (account.get("/search", q="", limit=1000, offset=n * 1000) for n in range(4))
    papers = [paper for page in pages for paper in page.json()["hits"]]
    list_id = make_list(account, "Everything", [paper["id"] for paper in papers])
    link = account.put(f"/lists/{list_id}/links/public").json()["public"]
    probes = [{"title": paper["title"], "authors": paper["authors"]} for paper in papers[:1000]]
    first_sync = {"protocol": 1, "account_id": account.account_id, "cursors": {}, "limit": 1000}
    return {
        "exports of every paper": (
            "/exports",
            {"format": "bibtex", "list_id": list_id},
        ),
        "account exports": ("/account/export", None),
        "lookups of 500 titles": ("/lookup/batch", {"texts": [p["title"] for p in papers[:500]]}),
        "recognitions of 1,000 papers": ("/papers/recognise", {"probes": probes}),
        "public pages of 1,000 papers": (f"/public/{link.rpartition('/')[2]}", None),
        "pages of 1,000 entries": (f"/lists/{list_id}/entries?limit=1000", None),
        "pulls of 1,000 changes": ("/sync/pull", first_sync),
        "searches for 1,000 hits": ("/search?q=learning&limit=1000", None),
        WAITING_WRITES: ("/lists", {"name": "Later"}),
    }


async def compare(server, greedy, other, heavy, queries, report):
    searcher = Connection(server.port, other.token)
    await time_searches(searcher, queries)  # Fills the caches.
    for name, request in heavy.items():
        # Before each, since a machine's speed drifts.
        baseline = percentile(await time_searches(searcher, queries), 95)
        statuses = Counter()
        with write_lock(server) if name == WAITING_WRITES else nullcontext():
            flood = [
                asyncio.create_task(repeat(server.port, greedy.token, request, statuses))
                for _ in range(AT_ONCE)
            ]
            await asyncio.sleep(0.3)
            p95 = percentile(await time_searches(searcher, queries), 95)
            health = await timed(searcher, "/health")
            for task in flood:
                assert task.cancel(), task.exception()
        # It is answered after the one that is still running.
        await Connection(server.port, greedy.token).status(*request)
        report.add(
            f"{name} (replies: {dict(statuses)})",
            f"{p95:.0f} ms, {p95 / baseline:.1f}x; /health {health:.0f} ms",
            baseline=f"{baseline:.0f} ms idle",
            target=f"{SLOWDOWN}x",
            met=p95 <= SLOWDOWN * baseline and set(statuses) <= {200, 429},
        )


@contextmanager
def write_lock(server):
    with server.database(), writing():
        yield


async def repeat(port, token, request, statuses):
    while True:
        statuses[await Connection(port, token).status(*request)] += 1


async def time_searches(connection, queries):
    return [await timed(connection, f"/search?q={quote(query)}") for query in queries]


async def timed(connection, path):
    await asyncio.sleep(PAUSE)
    start = time.perf_counter()
    status, _ = await connection.call(path)
    assert status == 200
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    main()
