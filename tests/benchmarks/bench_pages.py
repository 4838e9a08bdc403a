"""Scrolls pages of all 3,330 ICML papers in Chromium, with the extension and without it."""

import html
import statistics
import tempfile
import time
from itertools import pairwise

from playwright.sync_api import sync_playwright

from postil.ids import new_id
from tests.benchmarks.anchoring.passages import catalogue
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.extension import Profile
from tests.support.host_pages import ChromiumTab
from tests.support.server import Server
from tests.support.waiting import wait_until

HELD_EVERY = 11
ROUNDS, TURNS_OF_THE_WHEEL = 3, 80
SLOWDOWN, REQUESTS = 1.25, 4
MARKS = "() => document.querySelectorAll('body span[style]').length"
RECORD_FRAMES = """() => {
    window.frameTimes = [];
    const record = (time) => { frameTimes.push(time); requestAnimationFrame(record); };
    requestAnimationFrame(record);
}"""
COUNT_REQUESTS = """() => {
    globalThis.realFetch ??= fetch;
    globalThis.requests = 0;
    globalThis.fetch = (...request) => { requests++; return realFetch(...request); };
}"""


def layouts(papers):
    """Each is an address where Postil runs, and a page in that site's markup."""
    rows = [
        {name: html.escape(str(value)) for name, value in paper.items()}
        | {"authors": html.escape(", ".join(paper["authors"]))}
        for paper in papers
    ]
    index = """<div class="paper"><p class="title">{title}</p>
        <p><span class="authors">{authors}</span>
        <p class="links"><a href="{url}">abs</a> <a href="{pdf_url}">PDF</a></div>"""
    listing = """<dt></dt><dd><div class="list-title">{title}</div>
        <div class="list-authors"><a>{authors}</a></div><p class="mathjax">{abstract}</p></dd>"""
    for name, address, entry in [
        ("Index of titles", "proceedings.mlr.press/v267/", index),
        ("List with abstracts", "arxiv.org/list/cs.LG/new", listing),
        ("Plain abstracts", "example.org/abstracts", "<p>{abstract}</p>"),
    ]:
        yield name, address, "<!doctype html>" + "".join(entry.format(**row) for row in rows)


def hold(caller, papers):
    """Saves each paper, and highlights a few words of it."""
    probes = [{"identifiers": [f"openreview:{paper['openreview_id']}"]} for paper in papers]
    for paper in caller.post("/papers/recognise", {"probes": probes}).json()["papers"]:
        words = paper["abstract"].split(" ")
        parts = (" ".join(words[start:end]) for start, end in [(4, 10), (10, 20), (20, 26)])
        quote = dict(zip(("prefix", "exact", "suffix"), parts, strict=True))
        note = {"id": new_id(), "space_id": caller.get("/me").json()["id"], "body": ""}
        caller.mutate("reading.set", paper_id=paper["id"], status="to_read")
        caller.mutate("note.create", paper_id=paper["id"], quote=quote, **note)


def frame_times(page):
    """Milliseconds between frames while the wheel turns and the pointer wanders."""
    page.evaluate(RECORD_FRAMES)
    for turn in range(TURNS_OF_THE_WHEEL):
        page.mouse.move(200 + turn % 7 * 30, 150 + turn % 11 * 40)
        page.mouse.wheel(0, 500)
    times = page.evaluate("frameTimes")
    return [later - earlier for earlier, later in pairwise(times)]


def measure(report, tab, name, address, page, held):
    frames = {"with": [], "without": []}
    ready, requests = [], []
    for _ in range(ROUNDS):
        tab.visit("example.com/", page)
        frames["without"] += frame_times(tab.page)
        tab.extension.worker.evaluate(COUNT_REQUESTS)
        started = time.monotonic()
        tab.visit(address, page)
        wait_until(lambda: tab.run(MARKS) >= held, "the marks")
        tab.command("tab.describe")
        ready.append(time.monotonic() - started)
        frames["with"] += frame_times(tab.page)
        requests.append(tab.extension.worker.evaluate("requests"))
    mean = {side: statistics.mean(times) for side, times in frames.items()}
    shown = {
        side: f"{mean[side]:.1f} ms (p95 {percentile(times, 95):.0f})"
        for side, times in frames.items()
    }
    report.add(
        f"{name}: frame while scrolling",
        shown["with"],
        baseline=shown["without"],
        target=f"≤ {SLOWDOWN}x",
        met=mean["with"] <= SLOWDOWN * mean["without"],
    )
    most = max(requests)
    report.add(f"{name}: requests", most, target=f"≤ {REQUESTS}", met=most <= REQUESTS)
    report.add(f"{name}: loaded, marked and painted", f"{statistics.median(ready):.1f} s")


def main():
    data = arguments(__doc__).parse_args().data
    papers = catalogue(data)
    held = papers[::HELD_EVERY]
    report = Report(f"A page of {len(papers):,} papers, {len(held)} of them saved and highlighted")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server.run("import", data / "corpus/icml2025.jsonl")
        caller = server.add_account("Reader", admin=True)
        hold(caller, held)
        server.wait_for_index()
        with sync_playwright() as playwright, Profile(playwright) as profile:
            tab = ChromiumTab(profile.pair(caller))
            tab.allow("example.org")
            for layout in layouts(papers):
                measure(report, tab, *layout, len(held))
    report.finish()


if __name__ == "__main__":
    main()
