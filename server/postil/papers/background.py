from contextlib import AbstractContextManager

from flask import Flask

from postil.papers.sweeping import sweep
from postil.workers import Worker


def running(app: Flask) -> AbstractContextManager[Worker]:
    return Worker(app, "paper sweeper", sweep, every=3600)
