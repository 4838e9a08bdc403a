from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from flask import current_app

from postil.core.db import now
from postil.jobs import queue
from postil.jobs.runner import run_next
from postil.wiring import JOBS


def run_jobs():
    """Runs every job that is due, as a server would in the background. Says whether any was."""
    count = 0
    while any(run_next(kind) for kind in JOBS):
        count += 1
    return count > 0


@contextmanager
def passing(**duration):
    """Inside, the queue's clock is that much ahead."""
    with patch.object(queue, "now", lambda: now() + timedelta(**duration)):
        yield


@contextmanager
def another_process():
    """Inside, the queue is used as by a server process that has just started."""
    with patch.dict(current_app.extensions):
        current_app.extensions.pop("postil.jobs", None)
        yield
