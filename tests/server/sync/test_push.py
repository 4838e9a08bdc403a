import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy.exc import OperationalError

from postil.core.ids import new_id
from postil.notes import states
from postil.sync import push as pushing
from tests.support.factories import AccountFactory, NoteFactory


def mutation(name, **args):
    return {"id": new_id(), "name": name, "args": args}


def push(api, mutations, **envelope):
    body = {"protocol": 1, "account_id": api.account_id, "mutations": mutations, **envelope}
    return api.post("/sync/push", body)


def verdicts(reply):
    return [result["ok"] or result["error"]["code"] for result in reply.json["results"]]


@pytest.fixture
def note(account):
    return NoteFactory(author=account, body="one")


def append(note, word):
    return mutation("note.edit", id=note.id, base_body="one", body=f"one. {word}")


def test_a_resend_gets_the_same_verdicts_and_changes_nothing(api, note):
    batch = [append(note, "two"), mutation("note.edit", id="missing", body="?")]
    first = push(api, batch)
    api.mutate("note.edit", id=note.id, body="one")

    again = push(api, batch)

    assert again.json["results"] == first.json["results"]
    assert note.body == "one"


def test_two_views_that_push_one_outbox_at_once_apply_it_once(app, api, note):
    texts = [str(number) for number in range(30)]
    batch = [mutation("note.edit", id=note.id, body=text) for text in texts]

    def push_from_a_view(_):
        with app.app_context():
            return verdicts(push(type(api)(app, api.account_id, api.token), batch))

    with ThreadPoolExecutor(3) as views:
        assert list(views.map(push_from_a_view, range(3))) == [[True] * 30] * 3

    versions = api.get(f"/notes/{note.id}/history").json["versions"]
    assert [version["body"] for version in versions] == [*reversed(texts), "one"]


def test_one_account_cannot_use_up_anothers_mutation_ids(api, api_for, note):
    edit = append(note, "two")
    push(api_for(AccountFactory()), [edit])

    assert verdicts(push(api, [edit])) == [True]


def test_a_refusal_does_not_hold_up_the_mutations_behind_it(api, note):
    too_long = mutation("note.edit", id=note.id, body="x" * 100_001)

    reply = push(api, [too_long, mutation("note.fold"), append(note, "two")])

    assert verdicts(reply) == ["invalid", "unknown_mutation", True]
    assert note.body == "one. two"


def fail_when_recording(monkeypatch, text, error):
    record_change = states.record_change

    def failing(note):
        record_change(note)
        if text in note.body:
            raise error

    monkeypatch.setattr(states, "record_change", failing)


def test_a_mutation_that_meets_a_bug_is_undone_and_refused_alone(api, note, monkeypatch):
    fail_when_recording(monkeypatch, "poison", KeyError("a bug"))

    reply = push(api, [append(note, "poison"), append(note, "two")])

    assert verdicts(reply) == ["internal", True]
    assert note.body == "one. two"


def test_a_full_disk_is_no_verdict_so_the_mutation_succeeds_later(api, note, monkeypatch):
    full = sqlite3.OperationalError("database or disk is full")
    full.sqlite_errorname = "SQLITE_FULL"
    fail_when_recording(monkeypatch, "two", OperationalError("INSERT", {}, full))
    batch = [append(note, "two")]
    assert (push(api, batch).status_code, note.body) == (507, "one")

    monkeypatch.undo()

    assert (verdicts(push(api, batch)), note.body) == ([True], "one. two")


def test_a_push_that_commits_in_parts_keeps_its_order(api, note, monkeypatch):
    monkeypatch.setattr(pushing, "_SECONDS_PER_TRANSACTION", 0)
    batch = [mutation("note.edit", id=note.id, body=text) for text in "abc"]

    assert verdicts(push(api, [*batch, batch[0]])) == [True] * 4
    assert note.body == "c"


@pytest.mark.parametrize(
    ("envelope", "status", "code"),
    [
        ({"protocol": 2}, 426, "protocol"),
        ({"protocol": 1.5}, 426, "protocol"),
        ({"protocol": "2"}, 426, "protocol"),
        ({"protocol": 2, "account_id": {"in": "a later shape"}}, 426, "protocol"),
        ({"account_id": "someone-else"}, 409, "wrong_account"),
        ({"checkpoint": "from-a-lost-future"}, 409, "restored"),
    ],
)
def test_a_push_with_the_wrong_envelope_applies_nothing(api, note, envelope, status, code):
    reply = push(api, [append(note, "two")], **envelope)

    assert (reply.status_code, reply.json["error"]["code"], note.body) == (status, code, "one")


def test_an_oversized_push_is_refused_whole_with_its_limit(api, note):
    many = push(api, [append(note, "two") for _ in range(201)])
    large = push(api, [append(note, "x" * 90_000) for _ in range(50)])

    assert (many.status_code, large.status_code, note.body) == (413, 413, "one")
    assert "200 mutations" in many.json["error"]["message"]
    assert "4 MB" in large.json["error"]["message"]


def test_another_version_is_refused_whatever_the_content_type(api):
    reply = api.call("POST", "/sync/push", data='{"protocol": 2}', content_type="text/plain")
    assert reply.status_code == 426
