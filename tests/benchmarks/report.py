"""What every benchmark shares: its arguments, its table and its verdict."""

import argparse
import math
import sys
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text


def arguments(description):
    """A parser that has --data. Add your own options."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=_folder, required=True, help="the folder of real data")
    return parser


def _folder(name):
    if not Path(name).is_dir():
        raise argparse.ArgumentTypeError(f"{name} is not a folder; run make bench DATA=FOLDER")
    return Path(name)


def percentile(values, percent):
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


class Report:
    def __init__(self, title):
        self.table = Table("What", "Postil", "Baseline", "Target", "", title=title)
        self.missed = False

    def add(self, what, measured, *, baseline="", target="", met=None):
        """A row with a target says whether it was `met`."""
        self.missed |= met is not None and not met
        verdict = "" if met is None else "ok" if met else "MISSED"
        self.table.add_row(
            *(Text(str(cell)) for cell in (what, measured, baseline, target, verdict))
        )

    def finish(self):
        Console(width=130).print(self.table)
        sys.exit(self.missed)
