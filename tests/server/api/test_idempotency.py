from datetime import timedelta

import pytest
from sqlalchemy import update

from postil.api.idempotency import prune_kept_replies
from postil.core.db import db, now, writing
from postil.jobs.runner import add_recurring
from postil.models.accounts import KeptReply
from tests.support.factories import AccountFactory, PaperFactory
from tests.support.jobs import run_jobs

KEY = {"Idempotency-Key": "one"}


def change_kept(**values):
    with writing():
        db.session.execute(update(KeptReply).values(**values))


def test_a_write_that_is_sent_twice_is_applied_once_and_answered_alike(api):
    note = {"paper_id": PaperFactory().id, "body": "Once é"}

    first, second = (api.post("/notes", note, headers=KEY) for _ in range(2))

    assert (second.status_code, second.json) == (201, first.json)
    assert second.headers["Idempotent-Replayed"] == "true"
    assert len(api.rows("note")) == 1


def test_a_delete_that_is_sent_twice_succeeds_twice(api):
    path = f"/tokens/{api.post('/tokens', {'name': 'Spare'}).json['id']}"
    assert [api.call("DELETE", path, headers=KEY).status_code for _ in range(2)] == [204, 204]


@pytest.mark.parametrize(("path", "name"), [("/lists", "Other"), ("/teams", "Same")])
def test_a_key_cannot_be_used_for_another_request(api, path, name):
    api.post("/lists", {"name": "Same"}, headers=KEY)
    assert api.post(path, {"name": name}, headers=KEY).json["error"]["code"] == "key_reused"


def test_a_key_belongs_to_its_sender(api, api_for):
    callers = (api, api_for(AccountFactory()))
    assert len({one.post("/lists", {"name": "A"}, headers=KEY).json["id"] for one in callers}) == 2


def test_a_refused_request_leaves_its_key_free(api):
    assert api.post("/lists", {}, headers=KEY).status_code == 422
    assert api.post("/lists", {"name": "Mended"}, headers=KEY).status_code == 201


def test_a_write_whose_reply_was_never_stored_is_not_applied_again(api):
    api.post("/lists", {"name": "A"}, headers=KEY)
    change_kept(encrypted=None)
    assert api.post("/lists", {"name": "A"}, headers=KEY).json["error"]["code"] == "outcome_unknown"
    assert len(api.rows("list")) == 1


def test_a_new_token_is_replayed_but_not_stored_as_it_is(api):
    first, second = (api.post("/tokens", {"name": "Script"}, headers=KEY).json for _ in range(2))
    assert first == second
    assert first["token"] not in db.session.query(KeptReply).one().encrypted


@pytest.mark.parametrize(("hours", "lists"), [(23, 1), (25, 2)])
def test_a_key_is_kept_for_a_day(api, hours, lists):
    api.post("/lists", {"name": "A"}, headers=KEY)
    change_kept(created_at=now() - timedelta(hours=hours))
    add_recurring([prune_kept_replies])
    run_jobs()
    api.post("/lists", {"name": "A"}, headers=KEY)
    assert len(api.rows("list")) == lists


@pytest.mark.parametrize("key", ["", "k" * 256])
def test_an_unusable_key_is_refused(api, key):
    assert api.post("/lists", {"name": "A"}, headers={"Idempotency-Key": key}).status_code == 422
