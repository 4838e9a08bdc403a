"""Scrolls pages of all 3,330 ICML papers in Chromium, with the extension and without it."""

import html
import statistics
import tempfile
import time
from itertools import pairwise

from playwright.sync_api import sync_playwright

from postil.core.ids import new_id
from tests.benchmarks.anchoring.passages import catalogue
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.extension import Profile
from tests.support.host_pages import ChromiumTab
from tests.support.server import Server
from tests.support.waiting import wait_until

HELD_EVERY = 11
TURNS_OF_THE_WHEEL = 60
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
    space_id = caller.get("/me").json()["id"]
    for paper in caller.post("/papers/recognise", {"probes": probes}).json()["papers"]:
        words = paper["abstract"].split(" ")
        parts = (" ".join(words[start:end]) for start, end in [(4, 10), (10, 20), (20, 26)])
        quote = dict(zip(("prefix", "exact", "suffix"), parts, strict=True))
        note = {"id": new_id(), "space_id": space_id, "body": ""}
        caller.mutate("reading.set", paper_id=paper["id"], status="to_read")
        caller.mutate("note.create", paper_id=paper["id"], quote=quote, **note)


def processor_ms(tab):
    """The CPU time of the page's main thread, which other work on the machine does not inflate."""
    metrics = tab.session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def scroll(tab):
    """Turns the wheel while the pointer wanders. Gives frame times, and CPU time for each turn."""
    tab.run(RECORD_FRAMES)
    before = processor_ms(tab)
    for turn in range(TURNS_OF_THE_WHEEL):
        tab.hover((200 + turn % 7 * 30, 150 + turn % 11 * 40))
        tab.page.mouse.wheel(0, 500)
    work = (processor_ms(tab) - before) / TURNS_OF_THE_WHEEL
    return [later - earlier for earlier, later in pairwise(tab.run("frameTimes"))], work


def measure(report, tab, name, address, page, held):
    tab.visit("example.com/", page)
    bare_frames, bare_work = scroll(tab)
    tab.extension.worker.evaluate(COUNT_REQUESTS)
    started = time.monotonic()
    tab.visit(address, page)
    tab.command("tab.describe")
    wait_until(lambda: tab.run(MARKS) >= held, "the marks")
    ready = time.monotonic() - started
    frames, work = scroll(tab)
    requests = tab.extension.worker.evaluate("requests")

    def shown(times):
        return f"{statistics.mean(times):.1f} ms (p95 {percentile(times, 95):.0f})"

    report.add(
        f"{name}: frame while scrolling",
        shown(frames),
        baseline=shown(bare_frames),
        target=f"≤ {SLOWDOWN}x",
        met=statistics.mean(frames) <= SLOWDOWN * statistics.mean(bare_frames),
    )
    report.add(f"{name}: CPU for each turn", f"{work:.1f} ms", baseline=f"{bare_work:.1f} ms")
    report.add(f"{name}: requests", requests, target=f"≤ {REQUESTS}", met=requests <= REQUESTS)
    report.add(f"{name}: loaded, marked and painted", f"{ready:.1f} s")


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
            tab.session.send("Performance.enable")
            tab.page.set_default_timeout(300_000)
            for layout in layouts(papers):
                measure(report, tab, *layout, len(held))
    report.finish()


if __name__ == "__main__":
    main()
