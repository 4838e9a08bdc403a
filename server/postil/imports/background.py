from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flask import Flask

from postil.core.workers import Worker
from postil.imports import jobs
from postil.imports.running import HEARTBEAT_SECONDS, run_next, tend

# Two, so that a person's small file does not wait for a whole corpus.
IMPORTERS = 2


@contextmanager
def running(app: Flask) -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(Worker(app, "import keeper", tend, every=HEARTBEAT_SECONDS))
        for _ in range(IMPORTERS):
            worker = stack.enter_context(_importer(app))
            stack.enter_context(jobs.queued.connected_to(worker.wake))
        yield


def _importer(app: Flask) -> Worker:
    worker: Worker = Worker(
        app, "import", lambda: run_next(worker.stopping.is_set), every=HEARTBEAT_SECONDS
    )
    return worker
