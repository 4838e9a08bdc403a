"""Search and lookup beside stock Meilisearch, through the HTTP API, at 3,330 and 100,000 papers."""

import json
import lzma
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil

from tests.benchmarks.report import Report, arguments, percentile
from tests.benchmarks.search_engines import Postil, Stock
from tests.benchmarks.search_queries import Queries, hard_absentees, plain_words
from tests.support.api import HttpCaller
from tests.support.server import Server
from tests.support.waiting import wait_until

HELD_OUT = 600


def main():
    parser = arguments(__doc__)
    parser.add_argument("--sizes", nargs="+", choices=["icml", "100k"], default=["icml", "100k"])
    parser.add_argument("--fresh", type=int, default=300, help="fresh queries of each kind")
    parser.add_argument("--seed", type=int, default=2025, help="for the fresh queries")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the indexes")
    parser.add_argument("--meaning", choices=["on", "off"], default="on")
    options = parser.parse_args()
    icml = read_lines(options.data / "corpus" / "icml2025.jsonl")
    others = read_lines(options.data / "corpus" / "ml_papers.jsonl.xz")
    report = Report("Search and lookup (baseline: stock Meilisearch)")
    for size in options.sizes:
        papers = icml if size == "icml" else icml + others
        with tempfile.TemporaryDirectory() as scratch:
            Run(report, options, size, papers, (options.keep or Path(scratch)) / size).measure(
                others
            )
    report.finish()


def read_lines(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


class Run:
    def __init__(self, report, options, size, papers, folder):
        self.report, self.options, self.papers, self.folder = report, options, papers, folder
        self.is_large = size == "100k"
        self.sample = read_lines(options.data / "queries" / f"{size}.jsonl")
        self.peak_memory = 0

    def measure(self, others):
        maker = Queries(self.papers, self.options.seed)
        held_out = hard_absentees(self.papers, others, HELD_OUT, self.options.seed)
        absent, fresh = list(maker.absent(held_out)), list(maker.present(self.options.fresh))
        del maker
        held = set(map(id, held_out))
        first = [paper for paper in self.papers if id(paper) not in held]
        last = [paper for paper in self.papers if id(paper) in held]

        settings = {"POSTIL_REQUESTS_PER_MINUTE": "0", "POSTIL_MEANING": self.options.meaning}
        server = Server(self.folder, own_meilisearch=True, **settings)
        with closing(Stock(self.folder / "stock")) as self.stock:
            stock_seconds = self.stock.index(self.papers)
            with server as self.server:
                self.caller = server.add_account("reader")
                self.postil = Postil(server.url, self.caller.token)
                seconds, searches, notes = self.load(first)
                self.accuracy("held out", absent)
                seconds += self.load(last)[0] if last else 0
                self.wait_for_vectors()
                timings = self.accuracy("sample", self.sample)
                self.accuracy("fresh", fresh)
                self.paragraphs()
                if self.is_large:
                    self.speed(timings)
                    self.importing(seconds, stock_seconds, searches, notes)
                    self.footprint()

    def add(self, what, measured, **columns):
        self.report.add(f"{len(self.papers):,}: {what}", measured, **columns)

    def load(self, papers):
        """Imports and indexes them. Meanwhile it searches, and writes notes and finds them."""
        file = self.folder / "papers.jsonl"
        file.write_text("".join(json.dumps(paper) + "\n" for paper in papers))

        watcher = HttpCaller(self.server.url)

        def work():
            started = time.perf_counter()
            self.server.run("import", file)
            # Asking ten times a second would take a share of the processor from the indexer.
            wait_until(
                lambda: not watcher.get("/health").json()["index_pending"], seconds=3600, pause=0.5
            )
            return time.perf_counter() - started

        searches, notes = [], []
        texts = [query["text"] for query in self.sample if query["route"] == "search"]
        self.server.wait_for_index()
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work)
            while not working.done():
                reply, seconds = self.postil.search(texts[len(searches) % len(texts)])
                assert not reply["degraded"]
                searches.append(seconds)
                if reply["hits"] and len(searches) % 5 == 0:
                    notes.append(self.find_new_note(reply["hits"][0]["id"], f"memo{len(notes)}"))
                self.watch_memory()
                time.sleep(0.5)
        return working.result(), searches, notes

    def wait_for_vectors(self):
        """100,000 papers would take over an hour, so they are searched while being embedded."""
        if self.options.meaning == "on":

            def is_ready():
                status = self.caller.get("/meaning").json()
                return status["state"] == "on" and (self.is_large or not status["pending"])

            wait_until(is_ready, "the vectors", 3600, pause=1)

    def find_new_note(self, paper_id, body):
        note = self.caller.post("/notes", {"paper_id": paper_id, "body": body}).json()

        def is_found():
            hits = self.postil.search(body, "/notes/search")[0]["hits"]
            return note["id"] in [hit["id"] for hit in hits]

        started = time.perf_counter()
        wait_until(is_found, "the note")
        return time.perf_counter() - started

    def watch_memory(self):
        memory = psutil.Process(self.server.process.pid).memory_info().rss
        self.peak_memory = max(self.peak_memory, memory)

    def accuracy(self, source, queries):
        """The two engines take turns, query by query. Returns their timings, by route."""
        right, timings = defaultdict(list), defaultdict(list)
        for query in queries:
            answers = [self.postil.ask(query), *([self.stock.ask(query)] if query["title"] else [])]
            right[query["kind"]].append([is_right(titles, query["title"]) for titles, _ in answers])
            if not right[query["kind"]][-1][0]:
                print("Missed:", json.dumps(query), "->", answers[0][0][:1], file=sys.stderr)
            timings[query["route"]].append([seconds for _, seconds in answers])
        self.watch_memory()
        for kind, outcomes in right.items():
            ours, *stock = (sum(column) / len(outcomes) for column in zip(*outcomes, strict=True))
            what = f"{kind}, {len(outcomes)} {source}"
            if stock:
                baseline = f"{stock[0]:.1%}"
                self.add(what, f"{ours:.1%}", baseline=baseline, target="≥ 99%", met=ours >= 0.99)
            else:
                self.add(what, f"{1 - ours:.2%} matched", target="≤ 0.5%", met=ours >= 0.995)
        return timings

    def paragraphs(self):
        found = [
            is_right(self.postil.ask({"route": "lookup", "text": text})[0], title)
            for text, title in founding_paragraphs(self.options.data / "abstracts")
        ]
        self.add(
            "founding paragraphs", f"{sum(found)} of {len(found)}", target="all", met=all(found)
        )

    def speed(self, timings):
        for route, most in (("search", 2.5), ("lookup", 3)):
            ours, stock = (percentile(column, 95) for column in zip(*timings[route], strict=True))
            self.ratio(f"p95 of {route}", ours * 1000, stock * 1000, "ms", most)

    def importing(self, seconds, stock_seconds, searches, notes):
        self.ratio("import and index", seconds, stock_seconds, "s", 1.25)
        self.add(
            "search meanwhile", f"p95 {percentile(searches, 95):.2f} s, worst {max(searches):.2f} s"
        )
        self.add(
            "a new note found meanwhile",
            f"worst {max(notes):.2f} s",
            target="≤ 1 s",
            met=max(notes) <= 1,
        )

    def footprint(self):
        megabytes = self.peak_memory / 1e6
        self.add(
            "server's peak memory", f"{megabytes:.0f} MB", target="< 400 MB", met=megabytes < 400
        )
        self.server.stop()
        started = time.perf_counter()
        self.server.start()
        postil = Postil(self.server.url, self.caller.token)
        wait_until(lambda: not postil.search("lerning")[0]["degraded"], pause=0.02)
        seconds = time.perf_counter() - started
        self.add("start to first search", f"{seconds:.1f} s", target="≤ 3 s", met=seconds <= 3)

    def ratio(self, what, ours, stock, unit, most):
        measured, baseline = f"{ours:.1f} {unit} ({ours / stock:.2f}x)", f"{stock:.1f} {unit}"
        self.add(what, measured, baseline=baseline, target=f"≤ {most}x", met=ours <= most * stock)


def is_right(titles, wanted):
    return plain_words(wanted) in map(plain_words, titles) if wanted else not titles


def founding_paragraphs(folder):
    for row in json.loads((folder / "expected.json").read_text("utf-8")):
        lines = (folder / row["file"]).read_text("utf-8").strip().split("\n\n")
        yield lines[row["paragraph"]], row["title"]  # the heading is paragraph 0


if __name__ == "__main__":
    main()
