from contextlib import AbstractContextManager
from datetime import timedelta

from flask import Flask

from postil.core.db import now
from postil.core.workers import Worker
from postil.lists import bin as lists_bin
from postil.notes import bin as notes_bin

BIN_DAYS = 30


def empty_bin() -> None:
    before = now() - timedelta(days=BIN_DAYS)
    notes_bin.purge(before)
    lists_bin.purge(before)


def running(app: Flask) -> AbstractContextManager[Worker]:
    return Worker(app, "bin", empty_bin, every=3600)
