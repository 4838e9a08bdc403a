"""Carries random highlights between versions of real abstracts and articles, in Chromium."""

import json
import random
from collections import Counter
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.anchoring import passages
from tests.benchmarks.anchoring.passages import is_formula, letters
from tests.benchmarks.report import Report, arguments
from tests.support.browser import launch_options
from tests.support.node import page_script
from tests.support.typesetters import TYPESETTERS, typeset

RIGHT, WRONG = 99.5, 0.1
ON_ARTICLES = 99
ARTICLES = ("arxiv-html", "elife-dublin-core", "nature-2020", "springer")
ROUNDS = 20
SPAN_LENGTHS = (1, 1, 2, 3, 4, 6, 9, 14, 20, 30)


class Bench:
    def __init__(self, browser, seed, verbose):
        self.browser, self.random, self.verbose = browser, random.Random(seed), verbose

    def page(self, typesetter, texts):
        page = self.browser.new_page()
        typeset(page, typesetter, texts)
        return page

    def span(self, segments, around=None):
        """Starts and ends on a word or formula, and holds the segment `around`."""
        solid = [at for at, one in enumerate(segments) if letters(one) or is_formula(one)]
        length = min(self.random.choice(SPAN_LENGTHS), len(solid))
        if around is None:
            first = self.random.randrange(len(solid) - length + 1)
        else:
            first = max(0, solid.index(around) - self.random.randrange(length))
        return solid[first], solid[min(first + length, len(solid)) - 1]

    def judge(self, page, texts, quotes, expected):
        """Counts right, wrong and lost. Where None is expected, the quote is gone."""
        tally = Counter()
        landings = _call(page, "locate", quotes)
        for segments, *row in zip(texts, quotes, expected, landings, strict=True):
            for quote, span, landed in zip(*row, strict=True):
                outcome = _outcome(segments, span, landed)
                tally[outcome] += 1
                if self.verbose and outcome != "right":
                    found = landed and "".join(segments[landed["first"] : landed["last"] + 1])
                    print(outcome, quote, "->", found)
        return tally

    def carry(self, source, spans, target, expected):
        """From one (typesetter, passages) to another."""
        with self.page(*source) as page:
            quotes = _call(page, "describe", spans)
        with self.page(*target) as page:
            return self.judge(page, target[1], quotes, expected)


def _call(page, name, argument):
    """As JSON, which is many times faster than Playwright's own encoding."""
    script = f"(json) => JSON.stringify(judge.{name}(JSON.parse(json)))"
    return json.loads(page.evaluate(script, json.dumps(argument)))


def _outcome(segments, span, landed):
    if not landed:
        return "lost" if span else "right"
    if not span or landed["partial"]:
        return "wrong"
    found = _with_letters(segments, landed["first"], landed["last"])
    return "right" if found == _with_letters(segments, *span) else "wrong"


def _with_letters(segments, first, last):
    return [at for at in range(first, last + 1) if letters(segments[at])]


def between_markups(bench, data):
    dumps, records = zip(
        *(passages.aligned(*pair) for pair in passages.founding_pairs(data)), strict=True
    )
    sides = ("TeX source", dumps), ("MathJax 2", records)
    for label, (source, target) in {"to PMLR": sides, "from PMLR": sides[::-1]}.items():
        spans = [[bench.span(text) for _ in range(100)] for text in source[1]]
        yield f"57 abstracts, {label}", bench.carry(source, spans, target, spans)


def between_typesetters(bench, data, limit):
    texts = [passages.words_and_formulas(paper["abstract"]) for paper in passages.catalogue(data)]
    texts = [text for text in texts if any(map(is_formula, text))][:limit]

    def draw(text):
        formula = bench.random.choice([at for at, one in enumerate(text) if is_formula(one)])
        return [bench.span(text, formula), bench.span(text)]

    pages = {name: bench.page(name, texts) for name in TYPESETTERS}
    spans = {name: [draw(text) for text in texts] for name in pages}
    quotes = {name: _call(page, "describe", spans[name]) for name, page in pages.items()}
    for name, page in pages.items():
        tallies = (
            bench.judge(page, texts, quotes[source], spans[source])
            for source in pages
            if source != name
        )
        yield f"{len(texts)} with maths, into {name}", sum(tallies, Counter())
        page.close()


def without_their_sentence(bench, data, limit):
    """The hard case for the floor: the rest of an abstract is full of the same phrases."""
    whole, cut, spans = [], [], []
    for paper in passages.catalogue(data)[:limit]:
        text = passages.words(paper["abstract"])
        ends = [0, *(at + 1 for at, word in enumerate(text) if word.strip().endswith("."))]
        sentences = [(a, b) for a, b in pairwise(ends) if b - a > 5]
        if len(sentences) > 1:
            start, end = bench.random.choice(sentences)
            whole.append(text)
            cut.append(text[:start] + text[end:])
            spans.append([[start + at for at in bench.span(text[start:end])] for _ in range(5)])
    gone = [[None] * len(row) for row in spans]
    return bench.carry(("TeX source", whole), spans, ("TeX source", cut), gone)


def between_revisions(bench, data):
    """Spans whose two ends, and four fifths of whose words, survive a real revision."""
    sources, targets, spans, expected = [], [], [], []
    for pair in passages.revised_pairs(data):
        for ours, theirs in (pair, pair[::-1]):
            ours, theirs = passages.words(ours), passages.words(theirs)
            kept = passages.unchanged_runs(ours, theirs)
            drawn = [
                (first, last)
                for first, last in (bench.span(ours) for _ in range(40))
                if first in kept and last in kept
                if sum(at in kept for at in range(first, last + 1))
                >= 0.8 * (1 + max(last - first, kept[last] - kept[first]))
            ]
            sources.append(ours)
            targets.append(theirs)
            spans.append(drawn)
            expected.append([(kept[first], kept[last]) for first, last in drawn])
    return bench.carry(("TeX source", sources), spans, ("TeX source", targets), expected)


def on_edited_articles(bench, data):
    """Whole real pages, whose paragraphs come and go around the highlights."""
    script = page_script(Path(__file__).parent / "anchoring/articles.js", "articles")
    abstracts = [paper["abstract"] for paper in passages.catalogue(data)[:300]]
    tallies = {"kept": Counter(), "once": Counter(), "removed": Counter()}
    for name in ARTICLES:
        with bench.browser.new_page() as page:
            html = (data / f"pages/{name}.html").read_text("utf-8", "replace")
            page.evaluate(script)
            task = [html, abstracts, bench.random.getrandbits(31), ROUNDS]
            for found in page.evaluate("(task) => articles.run(...task)", task):
                tallies[found["paragraph"]][found["outcome"]] += 1
                if found["paragraph"] == "kept" and not found["repeated"]:
                    tallies["once"][found["outcome"]] += 1
                if bench.verbose and found["outcome"] != "right":
                    print(name, found)
    return tallies["kept"], tallies["once"], tallies["removed"]


def add_row(report, what, tally, *, right=None, wrong=None):
    share = {name: 100 * tally[name] / tally.total() for name in ("right", "wrong")}
    targets = [f"right ≥ {right}%"] * bool(right) + [f"wrong ≤ {wrong}%"] * bool(wrong)
    met = share["right"] >= (right or 0) and share["wrong"] <= (wrong or 100)
    report.add(
        f"{what} ({tally.total():,} spans)",
        f"{share['right']:.2f}% right, {share['wrong']:.3f}% wrong",
        target=", ".join(targets),
        met=met if targets else None,
    )


def main():
    parser = arguments(__doc__)
    parser.add_argument("--limit", type=int, help="use only this many abstracts")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print each miss")
    parser.add_argument("--articles", action="store_true", help="leave the abstracts out")
    options = parser.parse_args()
    data, limit = options.data, options.limit
    report = Report("Anchoring")
    with sync_playwright() as playwright:
        setting = playwright.chromium.launch(**launch_options()), options.seed, options.verbose
        kept, once, removed = on_edited_articles(Bench(*setting), data)
        add_row(report, "Article with paragraphs added and removed", kept, right=ON_ARTICLES)
        add_row(report, "  in a paragraph that the page has only once", once)
        add_row(report, "Its own paragraph removed, so not painted", removed)
        if options.articles:
            report.finish()
        bench = Bench(*setting)
        for what, tally in (
            *between_markups(bench, data),
            *between_typesetters(bench, data, limit),
        ):
            add_row(report, what, tally, right=RIGHT, wrong=WRONG)
        gone = without_their_sentence(bench, data, limit)
        add_row(report, "Sentence deleted, so not painted", gone, wrong=WRONG)
        add_row(report, "Across real revisions", between_revisions(bench, data))
    report.finish()


if __name__ == "__main__":
    main()
