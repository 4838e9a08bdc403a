"""Decides how often Python's threads take turns.

A search gives up the interpreter at each row and socket, and must then wait a turn for a busy
thread to give it back. So beside long work, such as an export, turns must be very short. But among
ordinary requests such turns would waste a fifth of the processor.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

SHORT_TURN, USUAL_TURN = 0.0001, 0.003  # seconds
# Work is long once it has had this much CPU time, unless it mostly waits.
_LONG_CPU_SECONDS, _LEAST_BUSY_SHARE = 0.08, 0.1
# More is likely to follow, such as the next page of a first sync.
_SECONDS_AFTER_LONG_WORK = 1.0

# By each working thread's CPU clock, that clock's time and the real time at which it began.
_began: dict[int, tuple[float, float]] = {}
_short_until = 0.0


@contextmanager
def working() -> Iterator[None]:
    """Around a request, or a step of background work."""
    if sys.platform != "linux":  # Elsewhere, no thread can read another's clock.
        sys.setswitchinterval(SHORT_TURN)
        yield
        return
    _look_for_long_work()
    sys.setswitchinterval(SHORT_TURN if time.monotonic() < _short_until else USUAL_TURN)
    clock = time.pthread_getcpuclockid(threading.get_ident())
    _began[clock] = time.clock_gettime(clock), time.monotonic()
    try:
        yield
    finally:
        _look_for_long_work()
        del _began[clock]


def expect_long_work() -> None:
    global _short_until
    _short_until = time.monotonic() + _SECONDS_AFTER_LONG_WORK


def _look_for_long_work() -> None:
    moment = time.monotonic()
    for clock, (cpu, real) in _began.copy().items():
        with suppress(OSError):  # Its thread has just ended.
            used = time.clock_gettime(clock) - cpu
            if used > max(_LONG_CPU_SECONDS, _LEAST_BUSY_SHARE * (moment - real)):
                expect_long_work()
