"""The web app's first sync of many notes in real Chromium, and how its views then feel."""

import random
import statistics
from datetime import timedelta

from playwright.sync_api import sync_playwright
from sqlalchemy import select

from postil.changes.log import touch
from postil.core.db import db, now, writing
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.papers.holdings import hold
from tests.benchmarks.report import percentile
from tests.support.browser import launch_options
from tests.support.web import go_to, sign_in

NOTES_PER_PAPER = 4
REPEATS = 3

WATCH_INDICATOR = """
window.progress = new Set();
new MutationObserver(() => {
  const text = document.querySelector(".sync-indicator")?.textContent ?? "";
  if (/\\d of \\d/.test(text)) progress.add(text);
  if (text === "Synced") window.syncedAt ??= performance.now();
}).observe(document, { subtree: true, childList: true, characterData: true });
"""
SYNC_TIME = """
syncedAt - performance.getEntriesByType("resource").find((r) => r.name.endsWith("/pull")).startTime
"""
SCROLL = """async () => {
  let pane = document.querySelector("article");
  while (pane.parentElement && pane.scrollHeight < pane.clientHeight + 5000 || (pane.parentElement
    && !/auto|scroll/.test(getComputedStyle(pane).overflowY))) pane = pane.parentElement;
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (let last = await frame(), count = 0; count < 200; count++) {
    pane.scrollBy(0, 60);
    const next = await frame();
    times.push(next - last);
    last = next;
  }
  if (pane.scrollTop < 6000) throw new Error("The list did not scroll.");
  pane.scrollTo(0, 0);
  return times;
}"""
SAVE = """async (text) => {
  const start = performance.now();
  document.querySelector(".note-editor").requestSubmit();
  const shown = () => !document.querySelector(".note-editor") &&
    document.querySelector("article").textContent.includes(text);
  while (!shown()) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def _fill(server, name, count):
    account_id = server.add_account(name).account_id
    chance = random.Random(count)
    with server.database(), writing():
        papers = db.session.scalars(select(Paper).limit(count // NOTES_PER_PAPER)).all()
        notes = [
            Note(
                space_id=account_id,
                author_id=account_id,
                paper_id=paper.id,
                body=" ".join(chance.choices((paper.abstract or paper.title).split(), k=40)),
                tags=[f"topic{chance.randrange(20)}"],
                created_at=now() - timedelta(hours=number),
            )
            for number, paper in enumerate(chance.choices(papers, k=count))
        ]
        db.session.add_all(notes)
        db.session.flush()
        for note in notes:
            hold(account_id, [note.paper_id])
            touch(account_id, "note", [note.id])


def _first_sync(browser, server, name, count):
    page = browser.new_context(locale="en-GB", service_workers="block").new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(WATCH_INDICATOR)
    sign_in(page, f"{server.url}/notes", name)
    page.get_by_text(f"{count:,} notes").wait_for()
    return page, page.evaluate(SYNC_TIME)


def _use(page):
    go_to(page, "My notes")
    frames, saves = page.evaluate(SCROLL), []
    for number in range(10):
        page.get_by_role("button", name="Edit note").first.click()
        page.get_by_role("textbox", name="Note", exact=True).fill(f"Rewritten {number}")
        saves.append(page.evaluate(SAVE, f"Rewritten {number}"))
    return percentile(frames, 95), statistics.median(saves)


def _measure_size(browser, server, count):
    name, times = f"reader{count}", []
    _fill(server, name, count)
    for repeat in range(REPEATS):
        page, took = _first_sync(browser, server, name, count)
        times.append(took)
        if repeat == REPEATS - 1:
            figures = (statistics.median(times), page.evaluate("progress.size"), *_use(page))
        page.context.close()
    return figures


def measure(report, server, notes):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        few, many = (_measure_size(browser, server, count) for count in (notes // 10, notes))
    at_few = f"at {notes // 10:,}"
    report.add(
        f"First sync of {notes:,} notes",
        f"{many[0] / 1000:.2f} s ({many[0] / few[0]:.1f}x)",
        baseline=f"{few[0] / 1000:.2f} s {at_few}",
        target="12x",
        met=many[0] / few[0] <= 12,
    )
    report.add("Steps of progress shown meanwhile", many[1], target="2 or more", met=many[1] > 1)
    report.add(
        f"Frame time scrolling {notes:,} notes, p95",
        f"{many[2]:.0f} ms",
        baseline=f"{few[2]:.0f} ms {at_few}",
        target="2x",
        met=many[2] <= 2 * few[2],
    )
    report.add(
        f"From Save to shown among {notes:,} notes, median",
        f"{many[3]:.0f} ms",
        baseline=f"{few[3]:.0f} ms {at_few}",
        target="100 ms more",
        met=many[3] <= few[3] + 100,
    )
