from contextlib import AbstractContextManager
from datetime import timedelta

from flask import Flask

from postil.db import now
from postil.lists import bin as lists_bin
from postil.notes import bin as notes_bin
from postil.workers import Worker

BIN_DAYS = 30


def empty_bin() -> None:
    before = now() - timedelta(days=BIN_DAYS)
    notes_bin.purge(before)
    lists_bin.purge(before)


def running(app: Flask) -> AbstractContextManager[Worker]:
    return Worker(app, "bin", empty_bin, every=3600)
