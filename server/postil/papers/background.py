from contextlib import AbstractContextManager

from flask import Flask

from postil.core.workers import Worker
from postil.papers.cleanup import delete_orphans


def running(app: Flask) -> AbstractContextManager[Worker]:
    return Worker(app, "paper sweeper", delete_orphans, every=3600)
