"""The PDF reader in Chromium: where highlights land, the time to a first page, and memory."""

import json
import tempfile

from playwright.sync_api import sync_playwright

from tests.benchmarks.bench_anchoring import Bench, add_row
from tests.benchmarks.reader import cost
from tests.benchmarks.reader.pages import serve_pages
from tests.benchmarks.reader.spans import carry_spans
from tests.benchmarks.report import Report, arguments
from tests.support.browser import launch_options
from tests.support.reader import add_pdf
from tests.support.server import Server

RIGHT, WRONG = 99, 0.1
FIRST_PAGE_RATIO = 1.25
MEMORY_RATIO = 1.5
FEW_PAGES, MANY_PAGES = 50, 500
PARTS = ("spans", "first-page", "memory")


def report_spans(report, bench, address, folder, records):
    into_pdf, into_abstract, foreign = carry_spans(bench, address, folder, records)
    add_row(report, "From the abstract into the PDF", into_pdf, right=RIGHT, wrong=WRONG)
    add_row(report, "From the PDF into the abstract", into_abstract, right=RIGHT, wrong=WRONG)
    add_row(report, "From another abstract, so not painted", foreign, wrong=WRONG)


def report_first_page(report, browser, server, address, paths):
    caller = server.add_account("opener")
    files = [add_pdf(caller, path.read_bytes(), path.name) for path in paths]
    server.wait_for_index()
    times = cost.first_page_times(browser, server, "opener", address, files)
    for way, what in (("click", "after Read"), ("address", "by its address, with the app's start")):
        milliseconds, ratio = times[way]
        report.add(
            f"First page, {what} ({len(files)} PDFs)",
            f"{milliseconds:.0f} ms ({ratio:.2f}x)",
            baseline=f"{times['viewer'][0]:.0f} ms",
            target=f"{FIRST_PAGE_RATIO}x",
            met=ratio <= FIRST_PAGE_RATIO,
        )


def report_memory(report, browser, server, paths):
    book = cost.bind(paths, MANY_PAGES, server.data.with_name("book.pdf"))
    file = add_pdf(server.add_account("scroller"), book.read_bytes())
    few, many = cost.memory_after(browser, server, "scroller", file, [FEW_PAGES, MANY_PAGES])
    report.add(
        f"Memory after {MANY_PAGES} pages, over {FEW_PAGES}",
        f"{many:.0f} MB ({many / few:.2f}x)",
        baseline=f"{few:.0f} MB",
        target=f"{MEMORY_RATIO}x",
        met=many <= MEMORY_RATIO * few,
    )


def main():
    parser = arguments(__doc__)
    parser.add_argument("--parts", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--every", type=int, default=1, help="use only every nth PDF")
    parser.add_argument("--skip", type=int, default=0, help="leave out this many PDFs at the start")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print each miss")
    options = parser.parse_args()
    parts, folder = options.parts, options.data / "pdfs"
    lines = (folder / "records.jsonl").read_text("utf-8").splitlines()
    records = [record for record in map(json.loads, lines) if record.get("sample")]
    paths = [folder / record["sample"] for record in records]
    chosen = slice(options.skip, None, options.every)
    report = Report("The PDF reader")
    with serve_pages(folder / "papers") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        if "spans" in parts:
            bench = Bench(browser, options.seed, options.verbose)
            report_spans(report, bench, address, folder, records[chosen])
        if "first-page" in parts:
            with tempfile.TemporaryDirectory() as data, Server(data) as server:
                report_first_page(report, browser, server, address, paths[chosen])
        if "memory" in parts:
            with tempfile.TemporaryDirectory() as data, Server(data) as server:
                report_memory(report, browser, server, paths)
    report.finish()


if __name__ == "__main__":
    main()
