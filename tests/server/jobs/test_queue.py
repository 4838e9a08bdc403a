from datetime import timedelta

import pytest

from postil.core.db import writing
from postil.core.errors import UnavailableError
from postil.jobs import queue
from postil.jobs.runner import JobKind, add_recurring, run_next
from tests.support.jobs import another_process, passing

pytestmark = pytest.mark.usefixtures("app")


def recording(effect=lambda run: None, **options):
    """A kind of job, and the runs that it has had."""
    runs = []

    def run(one):
        runs.append(one)
        return effect(one)

    return JobKind("chore", run, **options), runs


def work_off(kind):
    while run_next(kind):
        pass


def fail_on_bad(run):
    if run.key == "bad":
        raise UnavailableError("The service is down.")


def test_a_job_stands_or_falls_with_the_transaction_that_causes_it():
    def add_and_fail():
        with writing():
            queue.add("chore", ["dropped"])
            raise LookupError

    kind, runs = recording()
    with pytest.raises(LookupError):
        add_and_fail()
    queue.add("chore", ["kept", "kept"])
    queue.add("chore", ["kept"])

    work_off(kind)

    assert [run.key for run in runs] == ["kept"]
    assert queue.count("chore") == 0


def test_a_job_waits_until_it_is_due():
    kind, runs = recording()
    queue.add("chore", ["a"], delay=timedelta(minutes=5))
    assert not run_next(kind)
    with passing(minutes=6):
        work_off(kind)
    assert len(runs) == 1


def test_a_job_that_is_added_while_it_runs_runs_again_but_not_at_once():
    def add_again(run):
        if len(runs) == 1:
            queue.add("chore", [run.key])
            assert not run_next(kind)
            with another_process():
                assert not run_next(kind)

    kind, runs = recording(add_again)
    queue.add("chore", ["a"])
    work_off(kind)
    assert [run.attempt for run in runs] == [1, 1]


def test_a_job_that_keeps_failing_blocks_no_other_and_is_shown_to_the_admin(admin_api):
    kind, runs = recording(fail_on_bad)
    queue.add("chore", ["bad"])
    queue.add("chore", ["good"])
    work_off(kind)
    assert [run.key for run in runs] == ["bad", "good"]
    assert admin_api.get("/admin/jobs").json == {"failures": []}

    for seconds, attempts in [(5, 1), (11, 2), (40, 2), (60, 3)]:
        with passing(seconds=seconds):
            work_off(kind)
        assert len(runs) == attempts + 1

    (failure,) = admin_api.get("/admin/jobs").json["failures"]
    assert (failure["kind"], failure["error"]) == ("chore", "The service is down.")
    assert (failure["jobs"], failure["attempts"]) == (1, 3)
    admin_api.post("/admin/jobs/retry")
    work_off(recording()[0])
    assert admin_api.get("/admin/jobs").json == {"failures": []}


def test_an_unforeseen_errors_message_is_not_shown(admin_api):
    kind, _ = recording(lambda run: {}["a private word"])
    queue.add("chore", ["a"])
    for hours in (0, 1, 2):
        with passing(hours=hours):
            work_off(kind)
    reply = admin_api.get("/admin/jobs")
    assert "KeyError" in reply.text
    assert "private" not in reply.text


def test_another_process_takes_over_only_once_the_lease_is_no_longer_renewed():
    kind, runs = recording(lambda run: timedelta(hours=1))
    queue.add("chore", ["a"])
    with queue.leased("chore", ["a"]) as (attempt,):
        with passing(seconds=30):
            queue.renew_leases()
        with passing(seconds=60), another_process():
            assert not run_next(kind)
        with passing(seconds=80), another_process():
            work_off(kind)
        queue.finish(attempt)
    assert [run.attempt for run in runs] == [2]
    assert queue.count("chore") == 1, "the first process must not finish what it has lost"


def test_a_secret_keeps_its_job_in_this_process_while_that_lives():
    kind, runs = recording()
    queue.add_with_secret("chore", "a", "hunter2")
    with another_process():
        assert not run_next(kind)
    work_off(kind)
    queue.add_with_secret("chore", "b", "hunter2")
    with passing(minutes=1), another_process():
        work_off(kind)
    assert [(run.key, run.secret) for run in runs] == [("a", "hunter2"), ("b", None)]


def test_a_recurring_job_runs_once_a_period_whichever_process_looks():
    kind, runs = recording(lambda run: len(runs) == 1, every=timedelta(hours=1))
    for minutes, count in [(0, 2), (30, 2), (61, 3)]:
        with passing(minutes=minutes), another_process():
            add_recurring([kind])
            work_off(kind)
        assert len(runs) == count
