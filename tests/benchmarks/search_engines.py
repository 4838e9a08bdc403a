"""Postil and stock Meilisearch, asked in the same way: keep-alive, identity encoding, no cache."""

import http.client
import json
import time
from urllib.parse import urlencode, urlsplit

import psutil

from postil_search.meili.client import Client
from postil_search.meili.process import Process
from tests.support.api import HttpCaller
from tests.support.provision import require
from tests.support.waiting import wait_until

_SEARCHED = ("title", "authors", "abstract")
_STOCK_FIELDS = (*_SEARCHED, "venue", "year")
_STOCK_BATCH = 20_000


def cpu_seconds(process):
    """Of the process and all that it started, running or ended."""
    return sum(sum(one.cpu_times()[:4]) for one in (process, *process.children(recursive=True)))


def import_and_index(server, file):
    """What it cost, until the last paper can be searched."""
    watcher = HttpCaller(server.url)
    started, used = time.perf_counter(), cpu_seconds(psutil.Process())
    server.run("import", file)
    # Asking ten times a second would take a share of the processor from the indexer.
    wait_until(
        lambda: not watcher.get("/health").json()["index_pending"], seconds=36_000, pause=0.5
    )
    return {"seconds": time.perf_counter() - started, "cpu": cpu_seconds(psutil.Process()) - used}


def index_bytes(server):
    files = (file for file in (server.data / "search").rglob("*") if file.is_file())
    return sum(file.stat().st_size for file in files)


class _Engine:
    def __init__(self, url, key):
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)
        self._headers = {
            "Authorization": f"Bearer {key}",
            "Accept-Encoding": "identity",
            "Content-Type": "application/json",
        }
        self._used_at = 0

    def call(self, path, body=None):
        """The reply, and the seconds that it took to arrive."""
        if time.monotonic() > self._used_at + 3:  # Meilisearch closes an idle connection.
            self._connection.close()
            self._connection.connect()
        payload = body and json.dumps(body).encode()
        started = time.perf_counter()
        self._connection.request("POST" if body else "GET", path, payload, self._headers)
        response = self._connection.getresponse()
        content = response.read()
        seconds = time.perf_counter() - started
        self._used_at = time.monotonic()
        assert response.status < 300, content
        return json.loads(content), seconds


class Postil(_Engine):
    def ask(self, query):
        """The titles of each paper that it names or ranks, and the seconds taken."""
        if query["route"] == "search":
            reply, seconds = self.search(query["text"])
            papers = reply["hits"]
        else:
            reply, seconds = self.call("/api/v1/lookup", {"text": query["text"]})
            papers = filter(None, [reply["match"]])
        assert not reply["degraded"]
        # Two versions of a paper are one record, which answers to both titles.
        return [[one["title"] for one in (p, *p["appearances"])] for p in papers], seconds

    def search(self, text, path="/search"):
        return self.call(f"/api/v1{path}?{urlencode({'q': text, 'limit': 10})}")


class Stock(_Engine):
    def __init__(self, folder):
        self._process = Process(require("meilisearch"), folder)
        assert self._process.wait_until_up()
        super().__init__(self._process.address.url, self._process.address.key)

    def close(self):
        self._process.stop()

    def index(self, papers):
        """Returns what it cost. Batches sent together are indexed together."""
        client = Client(lambda: self._process.address)
        documents = [
            {"id": number} | {name: paper[name] for name in _STOCK_FIELDS}
            for number, paper in enumerate(papers)
        ]
        batches = [
            documents[start : start + _STOCK_BATCH] for start in range(0, len(papers), _STOCK_BATCH)
        ]
        index = client.index("papers")
        client.wait(index.update_searchable_attributes(_SEARCHED).task_uid)
        started, used = time.perf_counter(), cpu_seconds(psutil.Process())
        tasks = [index.add_documents(batch, "id") for batch in batches]
        client.wait(tasks[-1].task_uid)
        seconds = time.perf_counter() - started
        return {"seconds": seconds, "cpu": cpu_seconds(psutil.Process()) - used}

    def ask(self, query):
        reply, seconds = self.call("/indexes/papers/search", {"q": query["text"], "limit": 10})
        return [[hit["title"]] for hit in reply["hits"]], seconds
