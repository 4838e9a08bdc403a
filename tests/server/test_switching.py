import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from postil.core.switching import SHORT_TURN, USUAL_TURN, working
from tests.support.waiting import wait_until


@working()
def turn_of_a_request():
    return round(sys.getswitchinterval(), 4)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, turns are always short")
def test_turns_are_short_beside_long_work_and_not_beside_long_waiting():
    may_start, may_end = Event(), Event()

    @working()
    def export():
        may_start.wait()
        while not may_end.is_set():
            sum(range(1000))

    with ThreadPoolExecutor() as pool:
        pool.submit(export)
        try:
            time.sleep(0.2)
            wait_until(lambda: turn_of_a_request() == USUAL_TURN, "the usual turns")
            may_start.set()
            wait_until(lambda: turn_of_a_request() == SHORT_TURN, "short turns")
        finally:
            may_start.set()
            may_end.set()
    wait_until(lambda: turn_of_a_request() == USUAL_TURN, "the usual turns again")
