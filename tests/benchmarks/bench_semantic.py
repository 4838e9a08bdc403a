"""Semantic search through the HTTP API: quality on real papers, time and memory at 100,000."""

import tempfile
from pathlib import Path

from tests.benchmarks.report import Report, arguments
from tests.benchmarks.semantic import cost, quality

PARTS = {
    "scifact": quality.on_scifact,
    "icml": quality.on_icml,
    "speed": cost.speed,
    "memory": cost.memory,
}


def main():
    parser = arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--keep", type=Path, help="a folder in which to keep, or find, the vectors and the index"
    )
    options = parser.parse_args()
    report = Report("Semantic search (baseline: words alone, in the same run)")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.parts:
            PARTS[name](report, options.data, (options.keep or Path(scratch)).absolute())
    report.finish()


if __name__ == "__main__":
    main()
