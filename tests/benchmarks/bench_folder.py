"""The notes folder: what a first export, a repeat and one round of --watch cost."""

import tempfile
import time
from pathlib import Path

from postil.exports.folder.update import NotesFolder
from tests.benchmarks.bench_import import library
from tests.benchmarks.report import Report, arguments
from tests.support.folder import Through
from tests.support.papers import import_file, write_note


def timed(folder, source):
    """What the update did, and the CPU seconds of both the command and the server."""
    started = time.process_time()
    done = folder.update(source)
    return done, time.process_time() - started


def main():
    corpus = arguments(__doc__).parse_args().data / "corpus/icml2025.jsonl"
    report = Report("The notes folder")
    with tempfile.TemporaryDirectory() as scratch, library(Path(scratch, "data")) as api:
        import_file(api, corpus.read_bytes(), target="library")
        root, source = Path(scratch, "vault"), Through(api)
        root.mkdir()
        first, whole = timed(NotesFolder(root), source)
        report.add(f"First export, {first.added:,} pages", f"{whole:.2f} s")

        folder = NotesFolder(root)
        again, seconds = timed(folder, source)
        is_idle = again.unchanged == first.added and not again.added
        written = f"{again.added + again.updated} pages written, {seconds:.2f} s"
        report.add("The same again", written, target="0 pages", met=is_idle)

        _, seconds = timed(folder, source)
        report.add("A round with no change", f"{seconds * 1000:.1f} ms")

        write_note(api, source.asked[0])
        done, seconds = timed(folder, source)
        report.add(
            "A round after one note",
            f"{done.updated} page written, {seconds / whole:.1%}",
            baseline="the first export",
            target="1 page, under 20%",
            met=done.updated == 1 and seconds < whole / 5,
        )
    report.finish()


if __name__ == "__main__":
    main()
