"""Import, search and memory at 1,000,000 papers, over those at the real 100,000."""

import itertools
import json
import random
import shutil
import sys
import tempfile
from array import array
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
from sqlalchemy import func, select

from postil.core.db import db
from postil.core.ids import new_id
from postil.models.papers import Paper
from tests.benchmarks.bench_search import kept, place_of, read_lines
from tests.benchmarks.larger_corpus import enlarged
from tests.benchmarks.report import Report, arguments, percentile
from tests.benchmarks.search_engines import Postil, import_and_index, index_bytes
from tests.benchmarks.search_queries import Queries
from tests.support.server import Server
from tests.support.waiting import wait_until

LEAST_RIGHT = 0.98
WARM_UP = 30  # queries


def main():
    parser = arguments(__doc__)
    parser.add_argument("--small", type=int, default=100_000, help="real papers")
    parser.add_argument("--large", type=int, default=1_000_000, help="those and made-up ones")
    parser.add_argument("--fresh", type=int, default=200, help="queries of each kind")
    parser.add_argument("--seed", type=int, default=2025)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep, or find, each step")
    options = parser.parse_args()
    report = Report(f"{options.large:,} papers (baseline: {options.small:,})")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folder = (options.keep or Path(scratch)).absolute()
        small, large = (Library(folder / str(n), n) for n in (options.small, options.large))
        write_corpora(small, large, options)
        for library in (small, large):
            library.make_queries(options.seed, options.fresh)
        for library in (small, large):
            library.build()
        for library in (small, large):
            library.open(stack)
        # The two take turns, so that a slow minute falls on both.
        for pair in zip(small.queries, large.queries, strict=True):
            for library, query in zip((small, large), pair, strict=True):
                library.ask(query)
        compare(report, small, large)
    report.finish()


def write_corpora(small, large, options):
    if large.file.exists():
        return
    names = ("icml2025.jsonl", "ml_papers.jsonl.xz")
    papers = [paper for name in names for paper in read_lines(options.data / "corpus" / name)]
    papers = random.Random(options.seed).sample(papers, small.size)
    for library, rows in ((small, papers), (large, enlarged(papers, large.size, options.seed))):
        partial = library.file.with_suffix(".partial")
        with partial.open("w") as lines:
            lines.writelines(json.dumps(row) + "\n" for row in rows)
        partial.rename(library.file)


class Rows:
    """The rows of a file by number, as a million would take 3 GB in memory."""

    def __init__(self, lines):
        self._lines = lines
        self._starts = array("Q", itertools.accumulate(map(len, lines), initial=0))

    def __len__(self):
        return len(self._starts) - 1

    def __getitem__(self, number):
        if number >= len(self):
            raise IndexError(number)
        self._lines.seek(self._starts[number])
        return json.loads(self._lines.readline())


class Library:
    def __init__(self, folder, size):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.size = folder, size
        self.file = folder / "papers.jsonl"
        self.server = Server(folder, own_meilisearch=True, POSTIL_REQUESTS_PER_MINUTE="0")
        self.places, self.seconds = defaultdict(list), defaultdict(list)
        self.memory = 0

    def make_queries(self, seed, count):
        def make():
            with self.file.open("rb") as lines:
                queries = Queries(Rows(lines), seed)
                return [{"words": queries.distinct_words}, *queries.present(count)]

        counted, *self.queries = kept(self.folder / f"queries-{seed}-{count}.jsonl", make)
        self.words = counted["words"]

    def build(self):
        (self.built,) = kept(self.folder / "built.jsonl", self._import)
        print(f"{self.size:,} papers: {self.built}", file=sys.stderr)

    def _import(self):
        shutil.rmtree(self.server.data, ignore_errors=True)
        with self.server, ThreadPoolExecutor(1) as pool:
            self.server.wait_for_index()
            working = pool.submit(import_and_index, self.server, self.file)
            wait_until(lambda: self._watch_memory() or working.done(), seconds=36_000, pause=0.2)
            with self.server.database():
                papers = db.session.scalar(select(func.count()).select_from(Paper))
            sizes = {"memory": self.memory, "papers": papers, "bytes": index_bytes(self.server)}
            return [working.result() | sizes]

    def _watch_memory(self):
        self.memory = max(self.memory, psutil.Process(self.server.process.pid).memory_info().rss)

    def open(self, stack):
        stack.enter_context(self.server).wait_for_index(3600)
        self.postil = Postil(self.server.url, self.server.add_account(new_id()).token)
        for query in self.queries[:: max(1, len(self.queries) // WARM_UP)]:
            self.postil.search(" ".join(reversed(query["title"].split()[:3])))

    def ask(self, query):
        hits, seconds = self.postil.ask(query)
        self.places[query["kind"]].append(place := place_of(hits, query["title"]))
        self.seconds[query["route"]].append(seconds)
        self._watch_memory()
        if place != 0:
            print(f"Missed at {self.size:,}:", json.dumps(query), "->", hits[:1], file=sys.stderr)

    def costs(self):
        """Each with its unit, and the highest ratio that is allowed."""
        built = self.built
        return {
            "Papers stored": (built["papers"], "", None),
            "Distinct words": (self.words, "", None),
            "Import and index": (built["seconds"], " s", 12),
            "The same in CPU time": (built["cpu"], " s", None),
            "Index on disk": (built["bytes"] / 1e6, " MB", None),
            "Search's p95": (percentile(self.seconds["search"], 95) * 1000, " ms", 3),
            "Lookup's p95": (percentile(self.seconds["lookup"], 95) * 1000, " ms", None),
            "The server's peak memory": (max(self.memory, built["memory"]) / 1e6, " MB", 3),
        }

    def share_right(self, kind):
        return self.places[kind].count(0) / len(self.places[kind])


def compare(report, small, large):
    before = small.costs()
    for what, (cost, unit, most) in large.costs().items():
        baseline = before[what][0]
        target = {"target": f"≤ {most}x", "met": cost <= most * baseline} if most else {}
        measured = f"{cost:,.0f}{unit} ({cost / baseline:.1f}x)"
        report.add(what, measured, baseline=f"{baseline:,.0f}{unit}", **target)
    for kind, places in large.places.items():
        share = large.share_right(kind)
        report.add(
            f"{kind}, {len(places)} fresh",
            f"{share:.1%}",
            baseline=f"{small.share_right(kind):.1%}",
            target=f"≥ {LEAST_RIGHT:.0%}",
            met=share >= LEAST_RIGHT,
        )


if __name__ == "__main__":
    main()
