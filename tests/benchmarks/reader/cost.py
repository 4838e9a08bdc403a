"""The time to the first page, and the memory after scrolling, in the whole web app."""

import statistics

import psutil
import pypdfium2

from tests.support.waiting import wait_until
from tests.support.web import open_signed_in, wait_until_synced

SCREEN = {"width": 1360, "height": 860}
# pdf.js marks a page with "loadingIcon" until it is drawn.
DRAWN = ".page[data-page-number='{}']:not(.loadingIcon) canvas"
WATCH = f"""new MutationObserver((_, watching) => {{
  if (!document.querySelector("{DRAWN.format(1)}")) return;
  window.drawnAt = performance.now();
  watching.disconnect();
}}).observe(document, {{ subtree: true, childList: true, attributeFilter: ["class"] }});
addEventListener("click", () => {{ window.clickedAt = performance.now(); }}, true);"""
FORGET_COPIES = """async () => {
  for (const { name } of await indexedDB.databases()) {
    if (!name.startsWith("postil-pdfs-")) continue;
    await new Promise((done) => { indexedDB.deleteDatabase(name).onsuccess = done; });
  }
}"""
SCROLL = """async ([first, last, drawn]) => {
  for (let page = first; page <= last; page++) {
    document.querySelector(`.page[data-page-number='${page}']`).scrollIntoView();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(drawn.replace("{}", page)));
  }
}"""


def _open_app(browser, server, name):
    context = browser.new_context(viewport=SCREEN)
    context.set_default_timeout(120_000)
    context.add_init_script(WATCH)
    return open_signed_in(context.new_page(), server, "/files", name)


def first_page_times(browser, server, name, viewer_address, files):
    """Median ms, and median ratio to pdf.js's viewer, by way of opening. Code is cached, and no
    PDF is on the device."""
    page = _open_app(browser, server, name)
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")

    def elapsed():
        wait_until(lambda: page.evaluate("window.drawnAt"), "the first page", pause=0.3)
        return page.evaluate("drawnAt - (window.clickedAt ?? 0)")

    def by_address(address):
        page.goto("about:blank")
        page.goto(address)
        return elapsed()

    def at_paper(file):
        page.goto(f"{server.url}/papers/{file['paper_id']}")
        page.evaluate(FORGET_COPIES)
        wait_until_synced(page)
        page.get_by_role("region", name="References").wait_for()

    def by_click(file):
        at_paper(file)
        page.get_by_role("button", name="Read PDF").click()
        return elapsed()

    def afresh(file):
        at_paper(file)
        return by_address(f"{server.url}/read/{file['id']}")

    ways = {
        "viewer": lambda file: by_address(f"{viewer_address}/viewer.html?file=pdfs/{file['name']}"),
        "click": by_click,
        "address": afresh,
    }
    # The first two rounds fill the browser's caches of code.
    rounds = [{way: run(file) for way, run in ways.items()} for file in [*files[-2:], *files]][2:]
    page.context.close()
    return {
        way: (
            statistics.median(times[way] for times in rounds),
            statistics.median(times[way] / times["viewer"] for times in rounds),
        )
        for way in ways
    }


def bind(paths, pages, target):
    """One book of real pages, each paper with its own fonts."""
    book = pypdfium2.PdfDocument.new()
    for path in paths:
        paper = pypdfium2.PdfDocument(path)
        book.import_pages(paper, list(range(min(len(paper), pages - len(book)))))
        if len(book) == pages:
            book.save(target)
            return target
    raise ValueError(f"The PDFs have fewer than {pages} pages.")


def memory_after(browser, server, name, file, stops):
    """MB that the page's process, with its worker, and the drawing process hold at each stop."""
    page = _open_app(browser, server, name)
    page.goto(f"{server.url}/read/{file['id']}")
    page.locator(".reader-bar").wait_for()
    devtools, system = page.context.new_cdp_session(page), browser.new_browser_cdp_session()
    sizes = []
    for first, last in zip([0, *stops], stops, strict=False):
        page.evaluate(SCROLL, [first + 1, last, DRAWN])
        page.wait_for_timeout(3000)
        devtools.send("HeapProfiler.collectGarbage")
        page.wait_for_timeout(1000)
        processes = system.send("SystemInfo.getProcessInfo")["processInfo"]
        ids = [one["id"] for one in processes if one["type"] in ("renderer", "GPU")]
        sizes.append(sum(psutil.Process(one).memory_full_info().uss for one in ids) / 1e6)
    page.context.close()
    return sizes
