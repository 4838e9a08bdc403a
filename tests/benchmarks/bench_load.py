"""200 people at work on a server of 100,000 papers, 1,000 accounts and 200,000 notes, beside the
first release on the same library."""

import asyncio
import json
import statistics
import tempfile
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from tests.benchmarks.load.population import sample_papers
from tests.benchmarks.load.release import Library
from tests.benchmarks.load.trial import Trial
from tests.benchmarks.report import Report, arguments, percentile
from tests.support.postgres import Postgres
from tests.support.provision import require

ACCOUNTS, ACTIVE_PEOPLE = 1000, 200
CORPUS = ("icml2025.jsonl", "ml_papers.jsonl.xz")
SLOWDOWN = 3
MEMORY_NOISE = 1.03
CPU_RATIO, RATE_RATIO = 0.5, 2.5
CPU_ROUNDS = 3
# The two servers take short turns, since a machine's speed drifts.
TURNS = [slice(start, start + 25) for start in range(0, ACTIVE_PEOPLE, 25)] * CPU_ROUNDS
PACES = (1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3, 3.5, 4, 5, 6, 8, 10, 12)
PARTS = ["cpu", "rate", "steady", "postgres"]


def main():
    parser = arguments(__doc__)
    parser.add_argument("--keep", type=Path, help="build the library in this folder, or reuse it")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--notes", type=int, default=200_000)
    parser.add_argument("--seconds", type=int, default=300, help="of steady load")
    parser.add_argument("--step", type=int, default=25, help="seconds at each pace")
    parser.add_argument("--workers", type=int, default=2, help="processes, at most one a core")
    options = parser.parse_args()
    lines = (options.data / "queries" / "100k.jsonl").read_text().splitlines()
    queries = [row["text"] for row in map(json.loads, lines) if row["route"] == "search"]
    corpus = [(options.data / "corpus" / name).absolute() for name in CORPUS]
    report = Report("Load")
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        library = Library(
            folder.absolute(), [one.absolute() for one in corpus], 1000, options.notes
        )
        today = library.today(POSTIL_WORKERS=str(options.workers))
        with today.database():
            papers = sample_papers()
        stack.enter_context(today).wait_for_index(3600)

        def trial(*servers):
            return Trial(servers, library.readers[:ACTIVE_PEOPLE], queries, papers)

        if "steady" in options.parts:
            asyncio.run(hold_steady(report, "SQLite", trial(today), options.seconds))
        if {"cpu", "rate"} & set(options.parts):
            with ExitStack() as running:
                old = [running.enter_context(library.release(n)) for n in range(options.workers)]
                old[0].wait_for_index(3600)
                asyncio.run(compare(report, trial(*old), trial(today), options))
        if "postgres" in options.parts:
            today.stop()
            postgres = stack.enter_context(Postgres(require("postgres"), durable=True))
            today.run("move-to-postgres", url := postgres.new_database())
            today.variables["POSTIL_DATABASE_URL"] = url
            today.start().wait_for_index(3600)
            asyncio.run(hold_steady(report, "PostgreSQL", trial(today), options.seconds))
    report.finish()


async def compare(report, old, new, options):
    for trial in (old, new):
        await trial.warm_up()
    if "cpu" in options.parts:
        for what, action in (("a search", "search_at_once"), ("a note", "write")):
            rounds = [[await one.cpu_for(action, who) for one in (old, new)] for who in TURNS]
            before, after = map(statistics.mean, zip(*rounds, strict=True))
            report.add(
                f"Postil's CPU time for {what}",
                f"{after:.1f} ms, {after / before:.2f}x",
                baseline=f"{before:.1f} ms",
                target=f"{CPU_RATIO}x",
                met=after <= CPU_RATIO * before,
            )
    if "rate" in options.parts:
        # One bound for both, or the server that is quicker when idle would be held to more.
        bound = SLOWDOWN * percentile(await old.idle_searches(), 95)
        async with old.listening(), new.listening():
            trials = {"The release": old, "Today": new}
            before, after = await highest_rates(report, trials, bound, options.step)
        report.add(
            f"Highest rate with search p95 under {bound:.0f} ms",
            f"{after:.0f} requests/s, {after / max(before, 1):.2f}x",
            baseline=f"{before:.0f} requests/s",
            target=f"{RATE_RATIO}x",
            met=after >= RATE_RATIO * before > 0,
        )


async def highest_rates(report, trials, bound, seconds):
    """The servers take turns at each pace."""
    highest, failures = dict.fromkeys(trials, 0), dict.fromkeys(trials, 0)
    for pace, (name, trial) in product(PACES, trials.items()):
        if failures[name] == 2:  # One may be the machine's doing.
            continue
        tally = await trial.work(seconds, pace)
        rate, p95 = tally.requests / seconds, percentile(tally.milliseconds["search"], 95)
        measured = f"{rate:.0f} requests/s, search p95 {p95:.0f} ms"
        report.add(f"{name} at {pace}x the pace", measured, baseline=tally.cpu)
        if p95 <= bound and not tally.errors:
            highest[name], failures[name] = max(rate, highest[name]), 0
        else:
            failures[name] += 1
    return highest.values()


async def hold_steady(report, database, trial, seconds):
    await trial.warm_up()
    idle, megabytes = await trial.idle_searches(), []
    async with trial.listening():
        work = asyncio.create_task(trial.work(seconds, 1))
        while not work.done():
            megabytes.append(trial.megabytes())
            await asyncio.wait([work], timeout=1)
    # On both sides of the load, since a machine's speed drifts.
    tally, idle = work.result(), percentile(idle + await trial.idle_searches(), 95)
    fifth = len(megabytes) // 5
    early, late = map(statistics.mean, (megabytes[fifth : 2 * fifth], megabytes[-fifth:]))
    p95 = {kind: percentile(values, 95) for kind, values in tally.milliseconds.items()}
    search = p95.pop("search")
    errors = f"{dict(tally.errors) or 0} in {tally.requests:,} requests"
    report.add(f"{database}: errors", errors, target="0", met=not tally.errors)
    report.add(
        f"{database}: search p95",
        f"{search:.1f} ms, {search / idle:.2f}x",
        baseline=f"{idle:.1f} ms idle",
        target=f"{SLOWDOWN}x",
        met=search <= SLOWDOWN * idle,
    )
    others = ", ".join(f"{kind} {ms:.0f} ms" for kind, ms in sorted(p95.items()))
    report.add(f"{database}: other p95", others, baseline=tally.cpu)
    report.add(
        f"{database}: memory, last fifth of the run",
        f"{late:.0f} MB",
        baseline=f"{early:.0f} MB, second fifth",
        target=f"{MEMORY_NOISE}x",
        met=late <= early * MEMORY_NOISE,
    )


if __name__ == "__main__":
    main()
