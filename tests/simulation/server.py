"""`postil`, as the simulation runs it. POSTIL_BREAK names a fault to put in on purpose."""

import os
from datetime import datetime, timedelta
from random import Random
from types import SimpleNamespace

from flask import request, request_started

from postil import wiring
from postil.cli import main
from postil.core import db, ids
from postil.notes import merge
from postil.sync import push, verdicts


class Dice(Random):
    """Stands in for the `secrets` module."""

    token_bytes = Random.randbytes


class Clock(datetime):
    """Stands in for `datetime`. Time passes only when it is read."""

    seconds = 0.0
    readings = 0

    @classmethod
    def now(cls, tz=None):
        cls.readings += 1
        return datetime.fromtimestamp(cls.seconds, tz) + timedelta(microseconds=cls.readings)


def follow_the_seed(app):
    """Takes ids, times and the places where a push commits from what the request says."""
    if moment := request.headers.get("Simulated-Moment"):
        ids.secrets = dice = Dice(moment)
        app.extensions.pop("postil.checkpoints", None)
        Clock.seconds, Clock.readings, db.datetime = int(moment.split()[1]) / 1000, 0, Clock
        push.time = SimpleNamespace(monotonic=lambda: dice.random() / 5)


def break_the_merge():
    """An overlap goes to the later edit, and the other wording is dropped."""
    merge._agree = lambda base, start, end, theirs, ours: (
        theirs if ours == base[start:end] else ours
    )


def break_the_resend_check():
    verdicts.earlier = lambda account, ids: {}
    verdicts.remember = lambda account, fresh: None


BREAKAGES = {"merge": break_the_merge, "resend": break_the_resend_check}

if __name__ == "__main__":
    # Sync needs no index, and work that ran by the clock would make a seed unrepeatable.
    wiring.BACKGROUND.clear()
    request_started.connect(follow_the_seed)
    if breakage := os.environ.get("POSTIL_BREAK"):
        BREAKAGES[breakage]()
    main()
