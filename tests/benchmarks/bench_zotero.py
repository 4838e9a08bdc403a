"""Zotero: how the import of a data folder scales, and what a linked list's rounds cost."""

import json
import lzma
import tempfile
from itertools import islice
from pathlib import Path

from flask import current_app
from sqlalchemy import func, select

from postil.core.db import db
from postil.models.files import File
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.models.reading import Reading
from tests.benchmarks.bench_import import library, run_import
from tests.benchmarks.report import Report, arguments
from tests.support.jobs import passing, run_jobs
from tests.support.pdfs import paper_pdf
from tests.support.services import Services
from tests.support.zotero_api import KEY, Zotero
from tests.support.zotero_folder import ZoteroFolder

HIGHLIGHTS_PER_PDF = 10
LINKED_PAPERS = 500


def distinct_papers(data, size):
    """From one venue, since a paper's two versions would rightly count as one."""
    with lzma.open(data / "corpus/ml_papers.jsonl.xz") as lines:
        papers = (json.loads(line) for line in lines)
        wanted = (one for one in papers if one["venue"] == "NeurIPS" and one.get("abstract"))
        return list(islice(wanted, size))


def write_folder(path, papers):
    """Every paper has two tags and a collection, every second a note, and every fifth a PDF with
    ten highlights. Gives the folder, still locked, and what it holds."""
    folder, pdf = ZoteroFolder(path), paper_pdf()
    parents = [folder.collection(f"Project {n}") for n in range(len(papers) // 500)]
    collections = [folder.collection(f"Topic {n}", one) for one in parents for n in range(10)]
    for number, paper in enumerate(papers):
        item = folder.item(
            "conferencePaper",
            title=paper["title"],
            abstractNote=paper["abstract"],
            proceedingsTitle=paper["venue"],
            date=f"{paper['year']}-00-00 {paper['year']}",
            citationKey=f"key{number}",
            creators=[("author", *name.rsplit(" ", 1)) for name in paper["authors"]],
            tags=[f"tag {number % 97}", f"year {paper['year']}"],
            inside=[collections[number % len(collections)]],
        )
        if number % 2 == 0:
            folder.note(item, '<ul><li>Check <span class="math">$x_1$</span></li></ul>')
        if number % 5 == 0:
            attachment = folder.attachment(item, pdf + b"%%%d\n" % number)
            for page in range(HIGHLIGHTS_PER_PDF):
                quote = paper["abstract"][page * 10 :][:120] or paper["title"]
                folder.annotation(attachment, quote, f"Comment {page}", pageIndex=page)
    folder.saved()
    size = len(papers)
    return folder, {
        "saved_papers": size,
        "tags": 2 * size,
        "lists": len(parents) + len(collections),
        "entries": size,
        "notes": size // 2,
        "files": size // 5,
        "highlights": size // 5 * HIGHLIGHTS_PER_PDF,
    }


def stored():
    def count(model, *conditions):
        return db.session.scalar(select(func.count()).select_from(model).where(*conditions))

    return {
        "saved_papers": count(Reading),
        "tags": sum(map(len, db.session.scalars(select(Reading.tags)))),
        "lists": count(ReadingList),
        "entries": count(Entry),
        "notes": count(Note, Note.quote.is_(None)),
        "files": count(File),
        "highlights": count(Note, Note.quote.is_not(None)),
    }


def import_folder(scratch, papers, *, twice=False):
    """The first import's outcome, the counts that differ, and any second import's outcome."""
    folder, expected = write_folder(scratch / f"Zotero-{len(papers)}", papers)
    with library(scratch / "postil"):
        outcome = run_import(scratch / "postil", folder.path)
        reported = {kind: counts.get("added") for kind, counts in outcome["kinds"].items()}
        found = stored()
        unequal = [
            f"{kind}: {number} in Zotero, {reported.get(kind)} reported, {found[kind]} stored"
            for kind, number in expected.items()
            if not number == reported.get(kind) == found[kind]
        ]
        again = run_import(scratch / "postil", folder.path) if twice else None
    folder.sql.close()
    return outcome, unequal, again


def measure_import(report, scratch, papers):
    base, unequal_in_base, _ = import_folder(scratch, papers[::10])
    full, unequal, again = import_folder(scratch, papers, twice=True)
    ratio, peak = full["cpu"] / base["cpu"], full["megabytes"]
    report.add(
        f"CPU time for {len(papers):,} items and {2 * len(papers):,} highlights, over a tenth",
        f"{ratio:.1f}x ({full['cpu']:.0f} s; {full['seconds']:.0f} s on the clock)",
        baseline=f"{base['cpu']:.1f} s; {base['seconds']:.1f} s",
        target="12x or less",
        met=ratio <= 12,
    )
    report.add("Peak memory", f"{peak:.0f} MB", target="under 500 MB", met=peak < 500)
    unequal += unequal_in_base
    report.add("Counts that differ", "; ".join(unequal) or 0, target="0", met=not unequal)
    kinds = again["kinds"].values()
    changed = again["added"] + again["merged"]
    changed += sum(n for one in kinds for result, n in one.items() if result != "unchanged")
    measured = f"{changed} ({again['cpu']:.0f} s of CPU)"
    report.add("Changed by importing again", measured, target="0", met=not changed)


def measure_link(report, scratch, papers):
    with library(scratch / "linked") as api, Services() as services:
        settings = current_app.extensions["postil.settings"]
        gateway = {"POSTIL_SOURCES_GATEWAY": services.url}
        current_app.extensions["postil.settings"] = settings.changed(**gateway)
        zotero = Zotero(services)
        own, collection = zotero.own, zotero.own.collection("Reading")
        pdfs = [
            own.pdf(own.paper(one["title"], collection, DOI=f"10.1000/{number}"))
            for number, one in enumerate(papers)
        ]
        for pdf in pdfs[::10]:
            own.highlight(pdf, f"A passage of {pdf}")
        list_id = api.post("/lists", {"name": "Reading"}).json["id"]
        api.put("/me/zotero", {"key": KEY})
        api.put(f"/lists/{list_id}/zotero", {"library": own.path, "collection": collection})

        def requests_of_round(number):
            zotero.take_requests()
            with passing(minutes=10 * number):
                run_jobs()
            assert api.get(f"/lists/{list_id}/zotero").json["link"]["error"] is None
            return len(zotero.take_requests())

        report.add(f"Requests to link {len(papers)} papers with PDFs", requests_of_round(0))
        quiet = [requests_of_round(number) for number in range(1, 11)]
        met = set(quiet) == {1}
        report.add("...in a round with no changes", max(quiet), target="1", met=met)
        own.highlight(pdfs[1], "A new passage")
        report.add("...in a round with one new highlight", requests_of_round(11))
        found = stored()
        assert (found["entries"], found["highlights"]) == (len(papers), len(pdfs[::10]) + 1)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--items", type=int, default=10_000, help="a multiple of 5,000")
    options = parser.parse_args()
    report = Report("Zotero")
    papers = distinct_papers(options.data, options.items)
    with tempfile.TemporaryDirectory() as scratch:
        measure_import(report, Path(scratch), papers)
        measure_link(report, Path(scratch), papers[:LINKED_PAPERS])
    report.finish()


if __name__ == "__main__":
    main()
