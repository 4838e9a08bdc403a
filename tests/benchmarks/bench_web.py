"""The web app with a list of 3,330 entries and 10,000 notes, against a small account.

Times are the CPU time of the page's main thread, which is what makes a page stutter.
"""

import statistics
import tempfile
from itertools import cycle

from playwright.sync_api import sync_playwright

from postil.core.ids import new_id
from tests.benchmarks.report import Report, arguments
from tests.support.browser import launch_options
from tests.support.server import Server
from tests.support.web import go_to, make_list, make_team, sign_in, wait_until_synced

SMALL = {"entries": 300, "notes": 1000}
PUSH_SIZE = 100
FRAMES = 120
PIXELS_A_FRAME = 80
REPEATS = 9
SCROLL_RATIO = 1.5
ACTION_RATIO = 3
CHANGE_RATIO = 1.5
CHANGES = ("Move a row", "Vote")
# An answer within this time feels immediate, whatever the ratio.
IMMEDIATE_MS = 100

SCROLL = """async ([frames, pixels]) => {
  let blank = 0;
  for (let frame = 0; frame < frames; frame++) {
    scrollBy(0, pixels);
    await new Promise(requestAnimationFrame);
    const last = document.querySelector(".virtual-row:last-child");
    blank += last.getBoundingClientRect().bottom < innerHeight;
  }
  return blank;
}"""
FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def make_account(server, name, papers, entries, notes):
    """One team list. A fifth of the notes are a teammate's, and the rest the account's own."""
    owner, teammate = server.add_account(name), server.add_account(f"{name}-teammate")
    team = make_team(owner, "Lab", editors=[teammate])
    make_list(owner, "Venue", [paper["id"] for paper in papers[:entries]], team)
    mutations = [
        {
            "id": new_id(),
            "name": "note.create",
            "args": {
                "id": new_id(),
                "space_id": team if number % 2 else owner.account_id,
                "paper_id": paper["id"],
                "body": " ".join(paper["abstract"].split()[number % 40 :][:30]) or "Unclear.",
                "tags": [f"topic-{number % 25}"],
            },
        }
        for number, paper in zip(range(notes), cycle(papers[:entries]))
    ]
    theirs = mutations[1::10] + mutations[3::10]
    mine = [mutation for number, mutation in enumerate(mutations) if number % 10 not in (1, 3)]
    for author, written in ((owner, mine), (teammate, theirs)):
        for start in range(0, len(written), PUSH_SIZE):
            batch = written[start : start + PUSH_SIZE]
            body = {"protocol": 1, "account_id": author.account_id, "mutations": batch}
            assert all(one["ok"] for one in author.post("/sync/push", body).json()["results"])
    return name


class Probe:
    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_ms(self):
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(one["value"] for one in metrics if one["name"] == "TaskDuration")

    def scroll(self):
        before = self.busy_ms()
        blank = self.page.evaluate(SCROLL, [FRAMES, PIXELS_A_FRAME])
        spent = self.busy_ms() - before
        assert self.page.evaluate("scrollY") > FRAMES * PIXELS_A_FRAME / 2, "it did not scroll"
        self.page.evaluate("scrollTo(0, 0)")
        return spent / FRAMES, blank

    def action(self, act, shown, prepare=lambda: None):
        """The median time from an action until `shown(turn)` is on the screen."""
        times = []
        for turn in range(REPEATS):
            prepare()
            wait_until_synced(self.page)
            self.page.evaluate(FRAME)
            before = self.busy_ms()
            act()
            self.page.wait_for_function("(css) => document.querySelector(css)", arg=shown(turn))
            self.page.evaluate(FRAME)
            times.append(self.busy_ms() - before)
        return statistics.median(times)

    def opening(self, address, shown):
        link = self.page.query_selector(f"nav a[href^='{address}']")
        return self.action(
            lambda: link.dispatch_event("click"), lambda _: shown, lambda: go_to(self.page, "Bin")
        )


def measure(page):
    probe, keys = Probe(page), page.keyboard
    actions, scrolls = {}, {}
    for view, address, shown in (
        ("My library", "/library", ".paper-row"),
        ("My notes", "/notes", ".note-line .paper-link"),
        ("What's new", "/new", ".news-item"),
        ("the list", "/lists/", ".entries .paper-row"),
    ):
        actions[f"Open {view}"] = probe.opening(address, shown)
        scrolls[f"Scroll {view}"] = probe.scroll()

    def focused_row(position):
        return f"[aria-posinset='{position}'] .focused"

    actions["Next row"] = probe.action(lambda: keys.press("j"), lambda turn: focused_row(turn + 1))
    actions["Move a row"] = probe.action(
        lambda: keys.press("J"), lambda turn: focused_row(REPEATS + turn + 1)
    )
    actions["Vote"] = probe.action(
        lambda: keys.press("v"),
        lambda turn: f".focused .vote[aria-pressed={'false' if turn % 2 else 'true'}]",
    )
    keys.press("Enter")

    def write():
        page.get_by_role("button", name="Write a note").click()
        page.locator(".note-editor textarea").fill("A thought.")

    actions["Save a note"] = probe.action(
        lambda: keys.press("Control+Enter"), lambda _: ".note-composer", write
    )
    return scrolls, actions


def main():
    parser = arguments(__doc__)
    parser.add_argument("--notes", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server.run("import", options.data / "corpus" / "icml2025.jsonl")
        server.wait_for_index()
        reader = server.add_account("reader")
        pages = (reader.get("/search", limit=1000, offset=at) for at in range(0, 4000, 1000))
        papers = [hit for page in pages for hit in page.json()["hits"]]
        small = make_account(server, "small", papers, **SMALL)
        large = make_account(server, "large", papers, len(papers), options.notes)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(**launch_options())
            results = []
            for name in (small, large):
                page = browser.new_page(viewport={"width": 1360, "height": 860})
                page.set_default_timeout(300_000)
                results.append(measure(sign_in(page, server.url, name)))
                page.close()

    (base_scrolls, base_actions), (scrolls, actions) = results
    report = Report(
        f"{len(papers):,} entries and {options.notes:,} notes, "
        f"against {SMALL['entries']} and {SMALL['notes']}"
    )
    for what, (spent, blank) in scrolls.items():
        base = base_scrolls[what][0]
        report.add(
            what,
            f"{spent:.1f} ms a frame ({spent / base:.2f}x), {blank} blank",
            baseline=f"{base:.1f} ms",
            target=f"{SCROLL_RATIO}x, none blank",
            met=spent <= SCROLL_RATIO * base and not blank,
        )
    for what, spent in actions.items():
        base, is_change = base_actions[what], what in CHANGES
        most = CHANGE_RATIO * base if is_change else max(ACTION_RATIO * base, IMMEDIATE_MS)
        report.add(
            what,
            f"{spent:.0f} ms ({spent / base:.1f}x)",
            baseline=f"{base:.0f} ms",
            target=f"{CHANGE_RATIO}x" if is_change else f"{ACTION_RATIO}x, or {IMMEDIATE_MS} ms",
            met=spent <= most,
        )
    report.finish()


if __name__ == "__main__":
    main()
