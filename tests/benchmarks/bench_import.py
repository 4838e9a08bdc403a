"""Imports: how they scale, whether they hold up other writers, and what they join."""

import gzip
import json
import lzma
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import combinations, islice
from pathlib import Path

from postil.accounts import tokens
from postil.app import create_app
from postil.core.db import db
from postil.core.settings import Settings
from postil.models.papers import Paper
from postil.papers.drafts import chunks, load_drafts
from postil_search.text import words
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.api import AppCaller
from tests.support.factories import AccountFactory
from tests.support.papers import save, write_note


@contextmanager
def library(folder):
    """An empty installation, and a caller with an account on it."""
    app = create_app(Settings(folder, {"POSTIL_REQUESTS_PER_MINUTE": "0"}))
    with app.app_context():
        account = AccountFactory()
        yield AppCaller(app, account.id, tokens.issue(account, "api", "Benchmark")[1])
        db.session.remove()
        db.engine.dispose()
    shutil.rmtree(folder)


def run_import(folder, file, meanwhile=None):
    """The report of `postil import`, with its seconds, CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "postil", "import", "--json", "--data", folder, file]
    environment = {name: value for name, value in os.environ.items() if "POSTIL" not in name}
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=environment)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            time.sleep(0.1)
            if meanwhile:
                meanwhile()
        seconds = time.perf_counter() - started
        process.returncode, usage = ended[1:]
        assert process.returncode == 0
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        cost = {"seconds": seconds, "cpu": usage.ru_utime + usage.ru_stime, "megabytes": megabytes}
        return json.load(output) | cost


def note_writer(api, waits):
    paper_id = save(api, {"title": "A paper to write notes on"})

    def write():
        started = time.perf_counter()
        write_note(api, paper_id)
        waits.append(time.perf_counter() - started)

    return write


def joined_versions():
    return [draft.versions for draft in load_drafts(Paper.combined, [True])]


def family_names(version):
    return {word for author in version.authors for word in words(author)[-1:]}


def measure_scale(report, scratch, data, size):
    small, large = scratch / "small.jsonl", scratch / "large.jsonl"
    with large.open("wb") as file, lzma.open(data / "corpus/ml_papers.jsonl.xz") as more:
        file.write(icml := (data / "corpus/icml2025.jsonl").read_bytes())
        file.writelines(islice(more, size - len(icml.splitlines())))
    with large.open("rb") as file, small.open("wb") as tenth:
        tenth.writelines(islice(file, 0, None, 10))
    with library(scratch / "small") as api:
        base = run_import(scratch / "small", small, note_writer(api, []))
    with library(scratch / "large") as api:
        write = note_writer(api, waits := [])
        full = run_import(scratch / "large", large, write)
        ratio = full["seconds"] / base["seconds"]
        report.add(
            f"Import of {size:,} papers, over a tenth of them",
            f"{ratio:.1f}x ({full['seconds']:.0f} s, {full['cpu']:.0f} s of CPU)",
            baseline=f"{base['seconds']:.1f} s",
            target="12x or less",
            met=ratio <= 12,
        )
        peak = full["megabytes"]
        report.add("Peak memory", f"{peak:.0f} MB", target="under 500 MB", met=peak < 500)
        during = f"p95 {percentile(waits, 95) * 1000:.0f} ms, at most {max(waits) * 1000:.0f} ms"
        waits.clear()
        for _ in range(50):
            write()
        report.add(
            "Saving a note meanwhile", during, baseline=f"{percentile(waits, 95) * 1000:.0f} ms"
        )
        measure_merges(report, full)
        measure_recognition(report, api, icml)
        again = run_import(scratch / "large", large)
        changed = again["added"] + again["merged"]
        report.add("Changed by importing again", changed, target="0", met=not changed)


def measure_merges(report, outcome):
    """A paper's versions share an author, and are in different venues or on one review page."""
    wrong = sum(
        a.venue == b.venue or family_names(a).isdisjoint(family_names(b))
        for versions in joined_versions()
        for a, b in combinations(versions, 2)
        if not any(one.startswith("openreview:") and one in b.identifiers for one in a.identifiers)
    )
    report.add("Records joined to another version", outcome["merged"])
    report.add("...within one venue, or with no shared author", wrong, target="0", met=not wrong)


def measure_recognition(report, api, icml):
    papers = [json.loads(line) for line in icml.splitlines()]
    probes = [{"title": paper["title"], "authors": paper["authors"]} for paper in papers]
    started = time.perf_counter()
    found = [
        paper
        for page in chunks(probes, 1000)
        for paper in api.post("/papers/recognise", {"probes": page}).json["papers"]
    ]
    seconds = time.perf_counter() - started
    right = sum(
        bool(one) and one["title"] == it["title"] for one, it in zip(found, papers, strict=True)
    )
    report.add(f"Recognised on a page of {len(papers):,} titles", f"{right:,} in {seconds:.1f} s")


def june_partners(folder, final, june):
    """For each June title that joined a paper, that paper's final address."""
    with library(folder):
        run_import(folder, final)
        run_import(folder, june)
        return {one.url: versions[0].url for versions in joined_versions() for one in versions[1:]}


def measure_june(report, scratch, data):
    final, june = data / "corpus/icml2025.jsonl", data / "corpus/icml2025-june-titles.json.gz"
    listed = len(json.loads(gzip.decompress(june.read_bytes())))
    partners = june_partners(scratch / "june", final, june)
    share = len(partners) / listed
    joined = f"{share:.1%} ({len(partners):,} of {listed:,})"
    report.add("June titles joined", joined, target="97% or more", met=share >= 0.97)

    # With its own paper missing, a title can only join a wrong one.
    lines = final.read_bytes().splitlines(keepends=True)
    half = scratch / "half.jsonl"
    half.write_bytes(b"".join(random.Random(0).sample(lines, len(lines) // 2)))
    tempted = june_partners(scratch / "half", half, june)
    wrong = sum(partners.get(title) != paper for title, paper in tempted.items())
    wrong += len(partners) - len(set(partners.values()))
    report.add("...wrongly, with half the papers held out", wrong, target="0", met=not wrong)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--papers", type=int, default=100_000)
    options = parser.parse_args()
    report = Report("Import")
    with tempfile.TemporaryDirectory() as scratch:
        measure_scale(report, Path(scratch), options.data, options.papers)
        measure_june(report, Path(scratch), options.data)
    report.finish()


if __name__ == "__main__":
    main()
