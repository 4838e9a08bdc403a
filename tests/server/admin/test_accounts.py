import pytest
from sqlalchemy import select

from postil import quota
from postil.core.db import Model, db
from postil.core.errors import TooLargeError
from postil.core.ids import new_id
from postil.models.accounts import Account
from tests.support.factories import (
    AccountFactory,
    ListFactory,
    MembershipFactory,
    NoteFactory,
    PaperFactory,
    TeamFactory,
)
from tests.support.papers import import_file, json_lines
from tests.support.server import PASSWORD, password_hash


def whole_database():
    tables = Model.metadata.sorted_tables
    return repr([db.session.execute(select(table)).all() for table in tables])


def test_an_admin_adds_an_account_whose_link_sets_its_password(admin_api, anonymous):
    link = admin_api.post("/admin/accounts", {"name": "Grace"}).json["link"]
    body = {"token": link.partition("#")[2], "password": PASSWORD}
    assert anonymous.post("/links/redeem", body).json["account"]["name"] == "Grace"
    assert admin_api.post("/admin/accounts", {"name": "GRACE"}).status_code == 409


def test_invisible_characters_make_neither_a_name_nor_a_second_one(admin_api):
    names = ["Grace", "Grace\u200b", "Gr\u00adace\ufe0f", "\u200b", "\u3164", "علی\u200cرضا"]
    replies = [admin_api.post("/admin/accounts", {"name": name}) for name in names]
    assert [reply.status_code for reply in replies] == [201, 409, 409, 422, 422, 201]
    assert replies[-1].json["account"]["name"] == names[-1]


def test_a_disabled_account_is_signed_out_and_stays_out_until_enabled(
    admin_api, api_for, anonymous
):
    ada = AccountFactory(name="Ada", password_hash=password_hash())
    device, credentials = api_for(ada), {"name": "Ada", "password": PASSWORD}
    admin_api.patch(f"/admin/accounts/{ada.id}", {"disabled": True})
    assert anonymous.post("/session", credentials).json["error"]["code"] == "disabled"
    admin_api.patch(f"/admin/accounts/{ada.id}", {"disabled": False})
    assert anonymous.post("/session", credentials).status_code == 200
    assert device.get("/me").status_code == 401


def test_the_last_admin_cannot_be_demoted_disabled_or_deleted(admin_api):
    path = f"/admin/accounts/{admin_api.account_id}"
    assert admin_api.patch(path, {"admin": False}).status_code == 409
    assert admin_api.patch(path, {"disabled": True}).status_code == 409
    assert admin_api.delete(path).status_code == 409
    assert admin_api.get("/me").json["admin"]


def test_deleting_an_account_erases_what_was_private_and_leaves_the_team_whole(
    admin_api, api_for, account, api
):
    team = TeamFactory(owner__account=account)
    heir = MembershipFactory(space=team).account
    paper, manuscript = PaperFactory(), new_id()
    shared = NoteFactory(author=account, paper=paper, space_id=team.id, body="A secret draft")
    api.mutate("note.edit", id=shared.id, body="For the team", base_body="A secret draft")
    api.mutate("note.edit", id=shared.id, body="A secret rival")
    api.mutate("note.edit", id=shared.id, body="For the team", base_body="Some other draft")
    assert api.get(f"/notes/{shared.id}").json["conflicts"]
    api.mutate("paper.save", id=manuscript, claim={"title": "A secret manuscript"})
    api.mutate("preference.set", id="triage", value="a secret place")
    NoteFactory(author=account, paper=paper, body="A secret opinion")
    own = ListFactory(owner=account, name="A secret list")
    api.mutate("entry.add", list_id=own.id, papers=[{"paper_id": manuscript}])

    assert admin_api.delete(f"/admin/accounts/{account.id}").status_code == 204

    assert "secret" not in whole_database()
    assert [note["body"] for note in api_for(heir).rows("note")] == ["For the team"]
    members = {row["name"]: (row["role"], row["active"]) for row in api_for(heir).rows("member")}
    assert members[heir.name] == ("owner", True)
    assert members[account.name][1] is False
    assert db.session.get(Account, account.id).login is None


def test_a_full_account_is_refused_new_text_but_can_still_delete(account, api, configure):
    configure(POSTIL_ACCOUNT_MEGABYTES="1")
    paper = PaperFactory()
    note = {"space_id": account.id, "paper_id": paper.id, "body": "x" * 100_000}
    ids = [new_id() for _ in range(13)]
    verdicts = [api.try_mutation("note.create", id=note_id, **note) for note_id in ids]
    assert [verdict["ok"] for verdict in verdicts] == [True] * 11 + [False] * 2
    assert "limit of 1 MB" in verdicts[-1]["error"]["message"]
    api.mutate("note.delete", id=ids[0], base_body=note["body"])


def test_a_full_account_can_still_give_things_up(app, account, api, configure):
    paper, team = PaperFactory(), TeamFactory(owner__account=account)
    heir = MembershipFactory(space=team).account
    api.mutate("reading.set", paper_id=paper.id, status="read")
    api.mutate("preference.set", id="triage", value=7)
    NoteFactory(author=account, paper=paper, body="x" * 2**20)
    configure(POSTIL_ACCOUNT_MEGABYTES="1")
    del app.extensions["postil.quota"]

    assert api.try_mutation("preference.set", id="triage", value=8)["error"]["code"] == "quota"
    api.mutate("reading.set", paper_id=paper.id, status=None)
    api.mutate("preference.set", id="triage", value=None)
    api.mutate("team.hand_over", id=team.id, account_id=heir.id)
    api.mutate("sync.recover", space_id=team.id, kind="departure", id=team.id, lineage=[], row={})

    assert api.rows("reading") == api.rows("preference") == []
    assert api.pull()["removed"] == [team.id]


def test_one_full_account_does_not_stop_another(account, configure):
    configure(POSTIL_ACCOUNT_MEGABYTES="1")
    NoteFactory.create_batch(11, author=account, body="x" * 100_000)
    with pytest.raises(TooLargeError):
        quota.charge(account, 1)
    quota.charge(AccountFactory(), 1)


@pytest.mark.parametrize(
    "bulk",
    [
        {"versions": [{"title": f"Draft {n}", "abstract": "pebble " * 1500} for n in range(5)]},
        {"identifiers": [f"https://example.org/{n}/{'p' * 400}" for n in range(100)]},
        {"citation_key": "key", "other_keys": [f"key{n}{'k' * 500}" for n in range(100)]},
    ],
    ids=["versions", "identifiers", "keys"],
)
def test_all_that_an_account_export_brings_counts_as_its_importers_storage(account, api, bulk):
    header = {"format": "postil-account", "version": 1}
    import_file(api, json_lines(header, {"kind": "paper", "id": "p", "title": "Pebbles", **bulk}))
    assert quota.stored_size(account) > 50_000
    assert quota.stored_size(AccountFactory()) == 0
