"""`postil`, as the simulation runs it. POSTIL_BREAK names a fault to put in on purpose."""

import os

from postil import subjects
from postil.cli import main
from postil.notes import merge
from postil.serving import server
from postil.sync import push


def break_the_merge():
    """An overlap goes to the later edit, and the other wording is dropped."""
    merge._agree = lambda base, start, end, theirs, ours: (
        theirs if ours == base[start:end] else ours
    )


def break_the_resend_check():
    push._earlier_outcomes = lambda account, ids: {}
    push._remember = lambda applied: None


BREAKAGES = {"merge": break_the_merge, "resend": break_the_resend_check}

if __name__ == "__main__":
    # Sync needs no index, and work that ran by the clock would make a seed unrepeatable.
    server.load_parts = lambda part: [] if part == "background" else subjects.load_parts(part)
    if breakage := os.environ.get("POSTIL_BREAK"):
        BREAKAGES[breakage]()
    main()
