"""How fast sync is: live edits among many listeners, a first sync, an idle pull and merging."""

import random
import tempfile
import time

from postil.app import create_app
from postil.core.limits import NOTE_CHARACTERS
from postil.core.settings import Settings
from postil.notes.merge import merge
from tests.benchmarks.report import Report, arguments
from tests.benchmarks.sync import first_sync, listening
from tests.support.api import AppCaller
from tests.support.queries import queries_in
from tests.support.server import Server


def measure_idle_pull(report, server):
    caller = server.add_account("idler")
    app = create_app(Settings(server.data, server.variables))
    counts = []
    with app.app_context():
        api = AppCaller(app, caller.account_id, caller.token)
        for teams in (0, 50):
            for number in range(teams):
                api.mutate("team.create", id=f"team{number}", name="Lab")
            page = api.pull()
            cursors = {space["id"]: space["cursor"] for space in page["spaces"]}
            counts.append(queries_in(api.pull, cursors, checkpoint=page["checkpoint"]))
    report.add(
        "Statements in a pull with nothing new, in 50 teams",
        counts[1],
        baseline=f"{counts[0]} in none",
        target="the same",
        met=counts[0] == counts[1],
    )


def measure_merging(report):
    """Against the easy case at the same size, which does little but split the texts."""
    chance = random.Random(1)

    def text(pieces):
        return "".join(chance.choices(pieces, k=NOTE_CHARACTERS))[:NOTE_CHARACTERS]

    def seconds(*texts):
        start = time.process_time()
        merge(*texts)
        return time.process_time() - start

    chinese = [chr(0x4E00 + number) for number in range(3000)]
    alphabets = (
        chinese,
        [*chinese[:20], "。"],
        "ab ",
        "a.",
        "ab .\n",
        [f"w{n} " for n in range(999)],
    )
    base = text(chinese)
    easy = seconds(base, f"甲{base}", f"{base}乙")
    cases = [[text(alphabet) for _ in range(3)] for alphabet in alphabets]
    for alphabet in alphabets:
        base = text(alphabet)
        cases.append([base, *(base.replace(piece, "改") for piece in alphabet[:2])])
    worst = max(seconds(*texts) for texts in cases)
    report.add(
        f"Slowest of {len(cases)} hard merges of {NOTE_CHARACTERS:,} characters",
        f"{worst * 1000:.0f} ms ({worst / easy:.1f}x)",
        baseline=f"{easy * 1000:.0f} ms for two small edits",
        target="15x",
        met=worst <= 15 * easy,
    )


def main():
    parser = arguments(__doc__)
    parser.add_argument("--clients", type=int, default=500, help="0 skips that part")
    parser.add_argument("--notes", type=int, default=10_000, help="0 skips that part")
    options = parser.parse_args()
    report = Report("Sync")
    measure_merging(report)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server.run("import", options.data / "corpus" / "icml2025.jsonl")
        server.wait_for_index()
        measure_idle_pull(report, server)
        if options.clients:
            listening.measure(report, server, options.clients)
        if options.notes:
            first_sync.measure(report, server, options.notes)
    report.finish()


if __name__ == "__main__":
    main()
