"""The long run of the sync simulation. A failure names its world's seed."""

import math
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.benchmarks.report import Report, arguments
from tests.simulation.host import concurrent_server, simulate, simulation_server
from tests.support.postgres import Postgres
from tests.support.provision import require

OPERATIONS_PER_WORLD = 1000
INVARIANTS = ("lost words", "convergence", "privacy", "resend", "full storage", "no failures")


def run(seeds):
    with tempfile.TemporaryDirectory() as folder, simulation_server(folder) as server:
        return simulate(server, seed=seeds[0], worlds=len(seeds), operations=OPERATIONS_PER_WORLD)


def run_concurrently(seeds):
    with tempfile.TemporaryDirectory() as folder, Postgres(require("postgres")) as postgres:
        server = concurrent_server(folder, POSTIL_DATABASE_URL=postgres.new_database())
        with server:
            size = {"worlds": len(seeds), "operations": OPERATIONS_PER_WORLD}
            return simulate(server, seed=seeds[0], **size)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--operations", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1, help="that of the first world")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--concurrent", type=int, default=10, help="more worlds, on PostgreSQL")
    options = parser.parse_args()
    worlds = math.ceil(options.operations / OPERATIONS_PER_WORLD)
    seeds, share = range(options.seed, options.seed + worlds), math.ceil(worlds / options.jobs)
    with ProcessPoolExecutor(options.jobs, get_context("spawn")) as pool:
        outcomes = list(pool.map(run, [seeds[at : at + share] for at in range(0, worlds, share)]))
    if options.concurrent:
        outcomes.append(run_concurrently(range(seeds.stop, seeds.stop + options.concurrent)))

    tally = sum((Counter(outcome["tally"]) for outcome in outcomes), Counter())
    broken = Counter(found["invariant"] for outcome in outcomes for found in outcome["violations"])
    report = Report(f"Sync simulation, seeds {seeds[0]} to {seeds[-1]}")
    done = tally.pop("operations")
    report.add(
        "Operations", f"{done:,}", target=f"{options.operations:,}", met=done >= options.operations
    )
    for name in INVARIANTS:
        report.add(f"Worlds that broke: {name}", broken[name], target="0", met=not broken[name])
    for event, times in tally.most_common():
        report.add(event.capitalize(), f"{times:,}")
    report.finish()


if __name__ == "__main__":
    main()
