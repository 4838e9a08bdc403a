"""Work that goes on beside the requests."""

import logging
import threading
from collections.abc import Callable
from typing import Self

from flask import Flask

from postil.core.storage_faults import explain_storage_fault
from postil.core.switching import working

log = logging.getLogger(__name__)
_SECONDS_TO_FINISH = 5


class Worker:
    """Calls `step` in a thread of its own, at once and then `every` so many seconds.

    Each call has a fresh app context. A step that returns True has more to do, and is called
    again without a pause. One that raises is logged and tried again later. Waking cuts the pause
    short, but not the `rest` that comes before it.
    """

    def __init__(
        self, app: Flask, name: str, step: Callable[[], object], *, every: float, rest: float = 0
    ) -> None:
        self._app = app
        self._step = step
        self._every, self._rest = every, rest
        self._woken = threading.Event()
        self.stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def wake(self, *_: object) -> None:
        self._woken.set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        self.wake()
        self._thread.join(_SECONDS_TO_FINISH)

    def _run(self) -> None:
        failing = False
        while not self.stopping.is_set():
            self._woken.clear()
            more = False
            try:
                with working(), self._app.app_context():
                    more = self._step() is True
                failing = False
            except Exception as error:
                if not failing:  # Once an outage, not once a second.
                    self._report(error)
                failing = True
            if not more and not self.stopping.wait(self._rest):
                self._woken.wait(self._every)

    def _report(self, error: Exception) -> None:
        fault = explain_storage_fault(error)
        if fault is not None:
            log.error("The %s worker is waiting. %s", self._thread.name, fault.message)
        else:
            log.error("The %s worker failed.", self._thread.name, exc_info=error)
