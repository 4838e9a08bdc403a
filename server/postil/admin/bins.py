from datetime import timedelta

from postil.core.db import now
from postil.jobs.runner import JobKind
from postil.lists import bin as lists_bin
from postil.notes import bin as notes_bin

BIN_DAYS = 30


def empty_bin() -> None:
    before = now() - timedelta(days=BIN_DAYS)
    notes_bin.purge(before)
    lists_bin.purge(before)


empty_bins = JobKind("empty_bins", lambda _: empty_bin(), every=timedelta(hours=1))
