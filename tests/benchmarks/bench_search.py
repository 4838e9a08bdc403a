"""Search and lookup beside stock Meilisearch, through the HTTP API, at 3,330 and 100,000 papers."""

import json
import lzma
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import psutil
from sqlalchemy import insert, select

from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.models.papers import Paper
from postil.models.reading import Reading
from postil.papers.holdings import hold
from tests.benchmarks import scifact
from tests.benchmarks.report import Report, arguments, percentile
from tests.benchmarks.search_engines import Postil, Stock, import_and_index, index_bytes
from tests.benchmarks.search_queries import Queries, hard_absentees, plain_words
from tests.support.server import Server
from tests.support.waiting import wait_until

HELD_OUT = 600
PARTS = ("sample", "fresh", "absent", "citations", "names", "filters", "start")
SAVED = 3000  # papers in a large account
NAMES = Path(__file__).with_name("search_names.tsv")
# The share of queries whose paper must be first, and among the first five.
TARGETS = defaultdict(
    lambda: (0.99, None),
    author_year=(0.98, None),
    author_year_lookup=(0.98, None),
    name_in_text=(0.8, 0.95),
    name_given_by_others=(None, None),
)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--sizes", nargs="+", choices=["icml", "100k"], default=["icml", "100k"])
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--fresh", type=int, default=300, help="fresh queries of each kind")
    parser.add_argument("--seed", type=int, default=2025, help="for the fresh queries")
    parser.add_argument(
        "--keep",
        type=Path,
        help="a folder in which to keep, or find, both indexes. Delete its `postil` or `stock` "
        "to time that import again.",
    )
    parser.add_argument("--stock", choices=["on", "off"], default="on")
    parser.add_argument("--meaning", choices=["on", "off"], default="on")
    options = parser.parse_args()
    report = Report("Search and lookup (baseline: stock Meilisearch)")
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            Run(report, options, size, (options.keep or Path(scratch)).absolute() / size).measure()
    report.finish()


def read_lines(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def kept(path, make):
    """The rows in the file, which `make` supplies if there is none."""
    if not path.exists():
        rows = list(make())
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return read_lines(path)


class Run:
    def __init__(self, report, options, size, folder):
        self.report, self.options, self.folder = report, options, folder
        self.is_large = size == "100k"
        self.sample = self.queries(size)
        self.stock = None
        self.peak_memory = 0
        folder.mkdir(parents=True, exist_ok=True)
        self.library = folder / "papers.jsonl"

    def queries(self, name):
        return read_lines(self.options.data / "queries" / f"{name}.jsonl")

    def measure(self):
        options = self.options
        held_out = kept(self.folder / "held-out.jsonl", self.choose_library)
        settings = {"POSTIL_REQUESTS_PER_MINUTE": "0", "POSTIL_MEANING": options.meaning}
        self.server = Server(self.folder / "postil", own_meilisearch=True, **settings)
        with ExitStack() as stack:
            stock = stack.enter_context(self.open_stock()) if options.stock == "on" else None
            built = self.folder / "postil" / "built.jsonl"
            if not built.exists():
                shutil.rmtree(self.server.data, ignore_errors=True)
            stack.enter_context(self.server)
            self.caller = self.server.add_account(new_id())
            self.postil = Postil(self.server.url, self.caller.token)
            (imported,) = kept(built, self.load)
            self.server.wait_for_index(3600)
            self.wait_for_vectors()
            self.stock = stock
            self.ask_parts(held_out)
            if self.is_large:
                self.importing(imported)
                if "start" in options.parts:
                    self.start_time()

    def choose_library(self):
        """Returns papers that it lacks. Among 100,000, SciFact's abstracts take their places."""
        data = self.options.data
        papers = read_lines(data / "corpus" / "icml2025.jsonl")
        others = read_lines(data / "corpus" / "ml_papers.jsonl.xz")
        asked = [*self.sample, *self.queries("real-citations"), *self.queries("everyday"), *names()]
        wanted = {tuple(plain_words(query["title"])) for query in asked}
        spare = [paper for paper in others if tuple(plain_words(paper["title"])) not in wanted]
        papers += others if self.is_large else []
        held_out = hard_absentees(papers, spare, HELD_OUT, self.options.seed)
        held = set(map(id, held_out))
        library = [paper for paper in papers if id(paper) not in held]
        fillers = scifact.papers(data / "scifact")[: len(papers) - len(library)]
        library += [paper | {"authors": [], "venue": None, "year": None} for paper in fillers]
        self.library.write_text("".join(json.dumps(paper) + "\n" for paper in library))
        return held_out

    def open_stock(self):
        folder = self.folder / "stock"
        if not (folder / "built.jsonl").exists():
            shutil.rmtree(folder, ignore_errors=True)
        stock = Stock(folder)
        (self.stock_import,) = kept(
            folder / "built.jsonl", lambda: [stock.index(read_lines(self.library))]
        )
        return closing(stock)

    def ask_parts(self, held_out):
        parts, seed, count = self.options.parts, self.options.seed, self.options.fresh
        generator = cache(lambda: Queries(read_lines(self.library), seed))
        if "sample" in parts:
            timings = self.accuracy("sample", self.sample)
            self.paragraphs()
            if self.is_large and self.stock:
                self.speed(timings)
        if "fresh" in parts:
            file = self.folder / f"fresh-{seed}-{count}.jsonl"
            self.accuracy("fresh", kept(file, lambda: generator().present(count)))
        if "absent" in parts:
            file = self.folder / f"absent-{seed}.jsonl"
            self.accuracy("held out", kept(file, lambda: generator().absent(held_out)))
        if self.is_large and "citations" in parts:
            self.accuracy("real", self.queries("real-citations"))
        if self.is_large and "names" in parts:
            self.accuracy("everyday", self.queries("everyday"))
            for part in ("tuning", "held out"):
                self.accuracy(part, [query for query in names() if query["part"] == part])
        if self.is_large and "filters" in parts:
            self.filters()

    def filters(self):
        caller = self.server.add_account(new_id())
        with self.server.database(), writing():
            ids = db.session.scalars(select(Paper.id).order_by(Paper.id).limit(SAVED)).all()
            hold(caller.account_id, ids)
            rows = [{"account_id": caller.account_id, "paper_id": one} for one in ids]
            db.session.execute(insert(Reading), rows)
        postil = Postil(self.server.url, caller.token)
        texts = [query["text"] for query in self.sample if query["route"] == "search"][::16]
        for what, queries in (
            ("alone", [""] * 20),
            ("with a word", [max(text.split(), key=len) for text in texts]),
            ("with a whole query", texts),
        ):
            pairs = [[postil.search(one + q)[1] for one in ("is:saved ", "")] for q in queries]
            ours, plain = (percentile(column, 50) * 1000 for column in zip(*pairs, strict=True))
            self.add(
                f"median of is:saved {what}, {SAVED:,} saved",
                f"{ours:.0f} ms ({ours / plain:.1f}x)",
                baseline=f"{plain:.0f} ms unfiltered",
            )

    def add(self, what, measured, **columns):
        self.report.add(f"{'100,000' if self.is_large else '3,330'}: {what}", measured, **columns)

    def load(self):
        """Imports and indexes the library. Meanwhile it searches, and writes and finds notes."""
        searches, notes = [], []
        texts = [query["text"] for query in self.sample if query["route"] == "search"]
        self.server.wait_for_index()
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(import_and_index, self.server, self.library)
            while not working.done():
                reply, seconds = self.postil.search(texts[len(searches) % len(texts)])
                assert not reply["degraded"]
                searches.append(seconds)
                if reply["hits"] and len(searches) % 5 == 0:
                    notes.append(self.find_new_note(reply["hits"][0]["id"], f"memo{len(notes)}"))
                self.watch_memory()
                time.sleep(0.5)
        yield {
            **working.result(),
            "searches": searches,
            "notes": notes,
            "memory": self.peak_memory,
            "index_bytes": index_bytes(self.server),
        }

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
        places, timings = defaultdict(list), defaultdict(list)
        for query in queries:
            engines = [self.postil, *([self.stock] if self.stock and query["title"] else [])]
            answers = [engine.ask(query) for engine in engines]
            places[query["kind"]].append([place_of(hits, query["title"]) for hits, _ in answers])
            if places[query["kind"]][-1][0] != 0:
                print("Missed:", json.dumps(query), "->", answers[0][0][:1], file=sys.stderr)
            timings[query["route"]].append([seconds for _, seconds in answers])
        self.watch_memory()
        for kind, outcomes in places.items():
            what = f"{kind}, {len(outcomes)} {source}"
            if "absent" in kind:
                wrong = 1 - shares(outcomes, 1)[0]
                self.add(what, f"{wrong:.2%} matched", target="≤ 0.5%", met=wrong <= 0.005)
                continue
            first, five = TARGETS[kind]
            self.share(what, shares(outcomes, 1), first)
            if kind.startswith("name"):
                self.share(f"{what}, in the first five", shares(outcomes, 5), five)
        return timings

    def share(self, what, found, least):
        ours, *stock = found
        target = {"target": f"≥ {least:.0%}", "met": ours >= least} if least else {}
        self.add(what, f"{ours:.1%}", baseline=f"{stock[0]:.1%}" if stock else "", **target)

    def paragraphs(self):
        found = [
            place_of(self.postil.ask({"route": "lookup", "text": text})[0], title) == 0
            for text, title in founding_paragraphs(self.options.data / "abstracts")
        ]
        self.add(
            "founding paragraphs", f"{sum(found)} of {len(found)}", target="all", met=all(found)
        )

    def speed(self, timings):
        for route, most in (("search", 1.8), ("lookup", 2)):
            ours, stock = (percentile(column, 95) for column in zip(*timings[route], strict=True))
            self.ratio(f"p95 of {route}", ours * 1000, stock * 1000, "ms", most)

    def importing(self, imported):
        if self.stock:
            stock = self.stock_import
            self.ratio("import and index", imported["seconds"], stock["seconds"], "s", 0.6)
            cpu = f"{imported['cpu']:.0f} s ({imported['cpu'] / stock['cpu']:.2f}x)"
            self.add("the same in CPU time", cpu, baseline=f"{stock['cpu']:.0f} s")
        size = imported["index_bytes"] / 1e9
        self.add("index on disk", f"{size:.2f} GB", target="≤ 0.8 GB", met=size <= 0.8)
        searches, worst = imported["searches"], max(imported["notes"])
        self.add(
            "search meanwhile", f"p95 {percentile(searches, 95):.2f} s, worst {max(searches):.2f} s"
        )
        self.add(
            "a new note found meanwhile", f"worst {worst:.2f} s", target="≤ 1 s", met=worst <= 1
        )
        megabytes = max(self.peak_memory, imported["memory"]) / 1e6
        self.add(
            "server's peak memory", f"{megabytes:.0f} MB", target="< 400 MB", met=megabytes < 400
        )

    def start_time(self):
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


def names():
    """Model-labelled names of papers among the 100,000."""
    rows = (line.split("\t") for line in NAMES.read_text("utf-8").splitlines())
    return [
        {"route": "search", "part": part, "kind": kind, "text": text, "title": title}
        for part, kind, text, title in rows
    ]


def is_right(titles, wanted):
    return plain_words(wanted) in map(plain_words, titles)


def place_of(hits, wanted):
    """From 0, or None. For a paper that is absent, 0 means that none was named."""
    if not wanted:
        return None if hits else 0
    return next((place for place, titles in enumerate(hits) if is_right(titles, wanted)), None)


def shares(outcomes, depth):
    """For each engine, the share of its places that are within the depth."""
    return [
        sum(place is not None and place < depth for place in column) / len(outcomes)
        for column in zip(*outcomes, strict=True)
    ]


def founding_paragraphs(folder):
    for row in json.loads((folder / "expected.json").read_text("utf-8")):
        lines = (folder / row["file"]).read_text("utf-8").strip().split("\n\n")
        yield lines[row["paragraph"]], row["title"]  # the heading is paragraph 0


if __name__ == "__main__":
    main()
