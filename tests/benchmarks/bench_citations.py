"""Follows in-text citations through a page's reference list to a library of 100,000 papers."""

import functools
import random
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from postil.core.ids import new_id
from tests.benchmarks.bench_search import read_lines
from tests.benchmarks.citations.pages import STYLES, reference_lists
from tests.benchmarks.report import Report, arguments
from tests.benchmarks.search_queries import plain_words
from tests.support.browser import launch_options
from tests.support.node import page_script
from tests.support.server import Server

RIGHT, WRONG = 98, 0.5
CORPORA = ("corpus/icml2025.jsonl", "corpus/ml_papers.jsonl.xz")


def key(title):
    return "".join(plain_words(title or ""))


def judge(meant, papers, tallies):
    """`papers` holds the titles of each paper that the card shows for one citation."""
    wanted = {key(entry.title) for entry in meant if entry.title}
    strays = sum(not titles & wanted for titles in papers)
    for entry in sorted(meant, key=lambda entry: entry.title is None):
        if entry.title and any(key(entry.title) in titles for titles in papers):
            outcome = "right"
        else:
            outcome = "wrong" if strays else "none"
            strays = max(0, strays - 1)
        tallies[entry.title is not None][outcome] += 1
        if outcome == "wrong" or (entry.title and outcome == "none"):
            yield outcome, entry


def measure(report, page, lists, lookup, options):
    chance = random.Random(options.seed)
    for name, style in STYLES.items():
        tallies = {True: Counter(), False: Counter()}
        for entries in lists:
            html, citations = style(entries, chance)
            task = [html, [words for words, _ in citations]]
            asked = page.evaluate("(task) => citations.queries(...task)", task)
            for (words, meant), queries in zip(citations, asked, strict=True):
                for outcome, entry in judge(meant, [*filter(None, map(lookup, queries))], tallies):
                    if options.verbose:
                        print(outcome, words, len(queries), entry)
        held, absent = tallies[True], tallies[False]
        right, wrong = (100 * held[outcome] / held.total() for outcome in ("right", "wrong"))
        report.add(
            f"{name} ({held.total()} in the library)",
            f"{right:.1f}% right, {wrong:.2f}% another",
            target=f"≥ {RIGHT}%, ≤ {WRONG}%",
            met=right >= RIGHT and wrong <= WRONG,
        )
        if absent:
            report.add("  not in it, yet given a paper", f"{absent['wrong']} of {absent.total()}")


def real_page(report, page, options):
    html = (options.data / "pages/arxiv-html.html").read_text("utf-8")
    tally = Counter()
    for citation in page.evaluate("(html) => citations.withoutLinks(html)", html):
        meant, found = set(citation["meant"]), set(citation["found"])
        tally.update(cited=len(meant), right=len(meant & found), wrong=len(found - meant))
        if options.verbose and meant != found:
            print(citation)
    result = "{right} of {cited} right, {wrong} another".format_map(tally)
    report.add("A real arXiv page without its links, as far as the entry", result)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print each miss")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep, or find, the library")
    options = parser.parse_args()
    papers = (paper for name in CORPORA for paper in read_lines(options.data / name))
    authors = {paper["title"]: paper["authors"] for paper in papers}
    rows = read_lines(options.data / "queries/real-citations.jsonl")
    lists = list(reference_lists(rows, authors.__getitem__))
    report = Report("In-text citations")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or scratch
        server = Server(folder, own_meilisearch=True, POSTIL_REQUESTS_PER_MINUTE="0")
        if not server.data.exists():
            server.run("import", *(options.data / name for name in CORPORA))
        with server, sync_playwright() as playwright:
            server.wait_for_index(3600)
            caller = server.add_account(new_id())

            @functools.cache
            def lookup(text):
                match = caller.post("/lookup", {"text": text}).json()["match"]
                return match and {key(one["title"]) for one in (match, *match["appearances"])}

            page = playwright.chromium.launch(**launch_options()).new_page()
            page.route("**", lambda route: route.fulfill(body="", content_type="text/html"))
            page.goto("https://paper.test/")
            page.evaluate(page_script(Path(__file__).parent / "citations/select.js", "citations"))
            measure(report, page, lists, lookup, options)
            real_page(report, page, options)
    report.finish()


if __name__ == "__main__":
    main()
