from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import delete, func, select

from postil.changes import checkpoints
from postil.core.db import db, now, writing
from postil.core.ids import new_id
from postil.jobs.runner import add_recurring
from postil.models.sync import AppliedMutation, Checkpoint, CheckpointRange
from postil.sync import verdicts
from tests.support.factories import PaperFactory
from tests.support.jobs import run_jobs


def rows_in(model):
    return db.session.scalar(select(func.count()).select_from(model))


@pytest.fixture
def prune(app, monkeypatch):
    """Runs the job as it would run in a year."""
    monkeypatch.setattr(checkpoints, "KEPT_WHOLE", 1)
    monkeypatch.setattr(checkpoints, "_PRUNED_AT_ONCE", 7)
    monkeypatch.setattr(verdicts, "_PRUNED_AT_ONCE", 2)
    monkeypatch.setattr(verdicts, "now", lambda: now() + timedelta(days=365))
    add_recurring([verdicts.prune_history])
    return run_jobs


def push(api, checkpoint, *mutations):
    envelope = {"protocol": 1, "account_id": api.account_id, "checkpoint": checkpoint}
    return api.post("/sync/push", envelope | {"mutations": list(mutations)}).json


def test_a_resend_after_pruning_changes_nothing(api, admin_api, prune):
    paper_id = PaperFactory().id

    def status(mutation_id, value):
        args = {"paper_id": paper_id, "status": value}
        return {"id": mutation_id, "name": "reading.set", "args": args}

    early = [status("m1", "to_read"), status("m2", "bogus")]
    checkpoint = push(api, None, *early)["checkpoint"]
    push(api, checkpoint, status("m3", "read"))
    prune()
    assert (rows_in(AppliedMutation), rows_in(Checkpoint)) == (0, 1)

    again = push(api, checkpoint, *early)

    assert [result["ok"] for result in again["results"]] == [True, False]
    assert api.rows("reading")[0]["status"] == "read"
    push(admin_api, None, status("m1", "reading"))
    assert admin_api.rows("reading")[0]["status"] == "reading"


def test_a_recent_verdict_is_kept_whole(api):
    api.mutate("preference.set", id="theme", value="dark")
    verdicts.prune()
    assert rows_in(AppliedMutation) == 1


@pytest.mark.parametrize("seed", range(3))
def test_pruning_never_changes_which_checkpoints_count_as_lost(app, prune, seed):
    """Servers restart, and the database goes back in time under them, with older tokens in it."""
    dice, tokens = Random(seed), [new_id() for _ in range(3)]
    with writing():
        for _ in range(60):
            if dice.random() < 0.05:
                app.extensions.pop("postil.checkpoints", None)
            tokens.append(checkpoints.new_token())
        db.session.add_all(Checkpoint(token=token, poked=[]) for token in tokens)
        lost = [token for token in tokens[:-1] if dice.random() < 0.1]
        db.session.execute(delete(Checkpoint).where(Checkpoint.token.in_(lost)))

    prune()

    assert checkpoints.lost(tokens) == lost
    assert [token for token in tokens if not checkpoints.current(token)[2]] == lost
    assert rows_in(Checkpoint) + rows_in(CheckpointRange) < len(tokens) / 3
