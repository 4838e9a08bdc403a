from contextlib import AbstractContextManager

from flask import Flask

from postil.accounts import activity
from postil.core.workers import Worker


def running(app: Flask) -> AbstractContextManager[Worker]:
    with app.app_context():
        activity.prepare()
    return Worker(app, "activity", activity.flush, every=1)
