from contextlib import AbstractContextManager

from flask import Flask

from postil.accounts import activity
from postil.workers import Worker


def running(app: Flask) -> AbstractContextManager[Worker]:
    return Worker(app, "activity", activity.flush, every=1)
