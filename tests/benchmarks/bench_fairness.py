"""One account keeps 32 heavy requests open, while another searches ICML 2025."""

import asyncio
import json
import re
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from itertools import cycle
from urllib.parse import quote

from urllib3 import encode_multipart_formdata

from postil.api import lanes
from postil.app import create_app
from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.core.settings import Settings
from postil.exports.folder.pages import PAGES_AT_ONCE
from postil.files.parsing import parse_file
from postil.imports.running import import_file
from postil.jobs import queue
from tests.benchmarks.load.connection import Connection, Upload
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.pdfs import paper_pdf
from tests.support.reader import add_pdf
from tests.support.server import Server
from tests.support.waiting import wait_until
from tests.support.web import make_list

AT_ONCE, SLOWDOWN = 32, 5
SEARCHES = 100
PAUSE = 0.03
WAITING_WRITES = "writes that wait for the lock"
HEAVY_LANES = (lanes.HEAVY, lanes.SYNC, lanes.SEARCH, lanes.UPLOAD, lanes.DOWNLOAD)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--kind", default="", help="only the kinds that this pattern finds")
    options = parser.parse_args()
    corpus = options.data / "corpus" / "icml2025.jsonl"
    lines = (options.data / "queries" / "icml.jsonl").read_text().splitlines()
    queries = [row["text"] for row in map(json.loads, lines) if row["route"] == "search"]
    queries = queries[:: len(queries) // SEARCHES][:SEARCHES]
    report = Report(f"Search p95 beside another account's {AT_ONCE} heavy requests")
    with tempfile.TemporaryDirectory() as folder, Server(folder, own_meilisearch=True) as server:
        server.run("import", corpus)
        server.wait_for_index(600)
        greedy, other = server.add_account("Greedy"), server.add_account("Other")
        heavy = heavy_requests(greedy, corpus)
        server.wait_for_index(600)
        missing = unmeasured_routes(server, heavy)
        report.add("heavy routes left out", ", ".join(missing) or 0, target=0, met=not missing)
        chosen = {name: request for name, request in heavy.items() if re.search(options.kind, name)}
        asyncio.run(compare(server, greedy, other, chosen, queries, report))
    report.finish()


def heavy_requests(account, corpus):
    """Each is a path and a body, or a function that gives the next body, by its name."""
    pages = (account.get("/search", q="", limit=1000, offset=n * 1000) for n in range(4))
    papers = [paper for page in pages for paper in page.json()["hits"]]
    list_id = make_list(account, "Everything", [paper["id"] for paper in papers])
    links = account.put(f"/lists/{list_id}/links/public").json()
    links |= account.put(f"/lists/{list_id}/links/calendar").json()
    public, calendar = (links[kind].rpartition("/")[2] for kind in ("public", "calendar"))
    live = account.put(f"/lists/{list_id}/links/bibliography").json()["url"].partition("/api/v1")[2]
    keys = [item["id"] for item in account.get(live.replace(".bib", ".json")).json()]
    mistyped = [f"{key}x" for key in keys[:50]]
    probes = [{"title": paper["title"], "authors": paper["authors"]} for paper in papers[:1000]]
    envelope = {"protocol": 1, "account_id": account.account_id}
    prose = " ".join(paper["abstract"] or "" for paper in papers[:100])

    def push(name, arguments):
        mutations = [{"id": new_id(), "name": name, "args": one} for one in arguments]
        return envelope | {"mutations": mutations}

    def dates():
        entry = {"list_id": list_id, "date": "2031-01-01"}
        return push("entry.edit", (entry | {"paper_id": paper["id"]} for paper in papers[:200]))

    def notes():
        note = {"space_id": account.account_id, "body": prose[:500]}
        some = papers[:200]
        return push("note.create", (note | {"id": new_id(), "paper_id": p["id"]} for p in some))

    texts = [prose[:3000].encode("ascii", "ignore").decode()] * 30
    pdfs = cycle(
        [Upload("application/pdf", paper_pdf(footer=str(n), pages=texts)) for n in range(AT_ONCE)]
    )

    for body in (dates(), *(notes() for _ in range(5))):
        account.post("/sync/push", body).raise_for_status()
    large = paper_pdf() + b"\n%" + b"0" * 20_000_000 + b"\n"
    file_id = account.call("POST", "/files", data=large).json()["id"]
    citing = add_pdf(account, citing_pdf(papers[:200]))["id"]
    noted = [paper["id"] for paper in papers[:PAGES_AT_ONCE]]
    form = {"preview": "true", "file": (corpus.name, corpus.read_bytes())}
    content, content_type = encode_multipart_formdata(form)
    return {
        "exports of every paper": ("/exports", {"format": "bibtex", "list_id": list_id}),
        "account exports": ("/account/export", None),
        "lookups of 500 titles": ("/lookup/batch", {"texts": [p["title"] for p in papers[:500]]}),
        "lookups of 20,000 characters": ("/lookup", {"text": prose[:20_000]}),
        "recognitions of 1,000 papers": ("/papers/recognise", {"probes": probes}),
        "public pages of 1,000 papers": (f"/public/{public}", None),
        "calendars of 200 talks": (f"/calendars/{calendar}", None),
        "live bibliographies of every paper": (live, None),
        "citations of 1,000 keys": ("/citations", {"keys": keys[:950] + mistyped}),
        "pages of 1,000 entries": (f"/lists/{list_id}/entries?limit=1000", None),
        "triage shares of every paper": ("/triage?q=venue:ICML&part=1&parts=3", None),
        "pulls of 1,000 changes": ("/sync/pull", envelope | {"cursors": {}, "limit": 1000}),
        "checks of 5,000 checkpoints": (
            "/sync/lost",
            envelope | {"checkpoints": [new_id() for _ in range(5000)]},
        ),
        "searches for 1,000 hits": ("/search?q=learning&limit=1000", None),
        "searches for 1,000 notes": ("/notes/search?q=&limit=1000", None),
        "searches in PDFs": ("/files/search?q=learning", None),
        "lists of 200 references": (f"/files/{citing}/references", None),
        "lists of citing papers": (f"/papers/{papers[0]['id']}/citing", None),
        "listings of a notes folder": ("/exports/markdown/changes", {"cursor": None}),
        "pages of a notes folder": ("/exports/markdown/pages", {"paper_ids": noted}),
        "downloads of 20 MB": (f"/files/{file_id}/content", None),
        WAITING_WRITES: ("/lists", {"name": "Later"}),
        # These leave work for the background, so they come last.
        "pushes of 200 notes": ("/sync/push", notes),
        "uploads of 30 pages": ("/files", pdfs.__next__),
        "listings of those files": ("/files", None),
        "import previews of every paper": ("/imports", Upload(content_type, content)),
    }


def citing_pdf(papers):
    lines = [
        f"[{number}] A. Author. {paper['title']}. ICML, 2025.".encode("ascii", "ignore").decode()
        for number, paper in enumerate(papers, 1)
    ]
    lines.insert(0, "References")
    pages = ["\n".join(lines[start : start + 20]) for start in range(0, len(lines), 20)]
    return paper_pdf("A Survey of Everything", pages=pages)


def unmeasured_routes(server, heavy):
    """Those in a lane for heavy work that none of the requests reaches."""
    app = create_app(Settings(server.data, server.variables))
    routes = app.url_map.bind("")
    reached = {
        routes.match(f"/api/v1{path.partition('?')[0]}", "POST" if body else "GET")[0]
        for path, body in heavy.values()
    }
    return sorted(
        name
        for name, view in app.view_functions.items()
        if lanes.lane_of(view, "GET") in HEAVY_LANES and name not in reached
    )


async def compare(server, greedy, other, heavy, queries, report):
    searcher = Connection(server.port, other.token)
    await time_searches(searcher, queries)  # Fills the caches.
    for name, request in heavy.items():
        wait_until_idle(server)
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
        statuses[await send(server.port, greedy.token, *request)] += 1
        report.add(
            f"{name} (replies: {dict(statuses)})",
            f"{p95:.0f} ms, {p95 / baseline:.1f}x; /health {health:.0f} ms",
            baseline=f"{baseline:.0f} ms idle",
            target=f"{SLOWDOWN}x",
            met=p95 <= SLOWDOWN * baseline and all(code < 300 or code == 429 for code in statuses),
        )


def wait_until_idle(server):
    """What the last kind left to do must not slow the next one's baseline."""
    server.wait_for_index(600)
    with server.database():
        wait_until(has_read_all_files, "the uploads to be read", 600, pause=0.5)


def has_read_all_files():
    db.session.rollback()
    return not any(queue.count(kind.name) for kind in (parse_file, import_file))


@contextmanager
def write_lock(server):
    with server.database(), writing():
        yield


async def repeat(port, token, request, statuses):
    while True:
        status = await send(port, token, *request)
        statuses[status] += 1
        if status == 429:
            await asyncio.sleep(PAUSE)  # Or this loop would take the core that it measures.


async def send(port, token, path, body):
    return await Connection(port, token).status(path, body() if callable(body) else body)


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
