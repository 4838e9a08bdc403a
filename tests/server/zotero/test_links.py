"""The key, the choice of a collection, and what a list says when it cannot sync."""

import logging

import pytest

from postil.core.db import Model, db
from postil.operations.restore import suspend_links
from postil.records.record import PaperRecord
from tests.server.zotero.conftest import Linked
from tests.support.lab import Device, Lab
from tests.support.papers import catalogue
from tests.support.services import Reply
from tests.support.zotero_api import ALL_RIGHTS, KEY

NEW_KEY = "N" * 24


def paper(title, author="Ada Okafor"):
    return catalogue(PaperRecord(title, [author]))[0].id


def test_the_key_is_in_no_reply_row_log_or_export(api, zotero, caplog):
    caplog.set_level(logging.DEBUG)
    replies = [api.put("/me/zotero", {"key": key}) for key in (f"{KEY}!", NEW_KEY, f" {KEY}\n")]
    assert [reply.status_code for reply in replies] == [422, 422, 200]
    linked = Linked(api, zotero.own, zotero.own.collection("Thesis")).link()
    zotero.interruptions.append(lambda request: Reply(f"No such key as {KEY}", 400))
    assert "HTTP 400" in linked.sync()["error"]

    paths = ("/me/zotero", "/me/zotero/libraries", linked.path, "/account/export", "/me")
    texts = [reply.text for reply in (*replies, *map(api.get, paths))]
    texts += [str(db.session.execute(one.select()).all()) for one in Model.metadata.sorted_tables]
    texts += [f"{one.place} {one.query}" for one in zotero.take_requests()]
    assert not any(KEY in text for text in (*texts, str(api.pull()), caplog.text))
    assert api.get("/me/zotero").json == {
        "username": "ada",
        "refused": False,
        "lists": [{"id": linked.list_id, "name": "Reading"}],
    }


def test_the_key_does_not_follow_a_redirect(zotero, linked):
    zotero.take_requests()
    zotero.interruptions.append(lambda _: Reply("", 302, {"Location": "https://doi.org/x"}))
    assert "redirected" in linked.sync()["error"]
    assert len(zotero.take_requests()) == 1


def test_libraries_and_collections_to_choose_from(api, zotero):
    assert api.get("/me/zotero/libraries").json["error"]["code"] == "zotero_key"
    zotero.keys[KEY] = ALL_RIGHTS | {"user": {"library": True}}
    group = zotero.group(77, "Our Lab")
    thesis = group.collection("Thesis")
    for number in range(120):
        group.collection(f"Week {number:03}")
    group.collection("Chapter 2", thesis)
    group.collection("Older", group.collection("Old", deleted=True))
    api.put("/me/zotero", {"key": KEY})

    assert api.get("/me/zotero/libraries").json["libraries"] == [
        {"id": "users/1", "name": "My Library", "writable": False, "has_notes": False},
        {"id": "groups/77", "name": "Our Lab", "writable": True, "has_notes": True},
    ]
    found = api.get("/me/zotero/collections", library="groups/77").json["collections"]
    assert [one["path"] for one in found[:3]] == ["Thesis", "Thesis / Chapter 2", "Week 000"]
    assert len(found) == 122

    path = Linked(api, group, None).path
    for library, collection, status in (
        ("users/2", thesis, 404),
        ("groups/77/../../keys", thesis, 422),
        ("groups/77", "ZZZZZZZZ", 404),
        ("users/1", None, 403),
        ("groups/77", None, 200),
        ("groups/77", thesis, 409),
    ):
        reply = api.put(path, {"library": library, "collection": collection})
        assert reply.status_code == status, reply.text
    made = api.get(path).json["link"]["collection"]
    assert group.collections[made]["data"]["name"] == "Reading"


def test_a_revoked_key_is_not_tried_again_and_a_new_one_catches_up(api, zotero, linked):
    zotero.keys[KEY] = {"user": {"library": True, "write": True}}
    zotero.own.note(zotero.own.paper("Moss on Walls", linked.collection), "Hidden from that key")
    synced_at = linked.sync()["synced_at"]
    zotero.keys = {NEW_KEY: ALL_RIGHTS}
    linked.add(paper("Ferns at Dusk"))

    status = linked.sync()
    assert (status["error_code"], status["synced_at"]) == ("zotero_key", synced_at)
    assert ("revoked" in status["error"], api.get("/me/zotero").json["refused"]) == (True, True)
    zotero.take_requests()
    assert (linked.sync(), zotero.take_requests(), linked.notes()) == (status, [], [])

    api.put("/me/zotero", {"key": NEW_KEY})
    assert linked.sync()["error"] is None
    assert (linked.notes(), len(linked.in_zotero)) == (["Hidden from that key"], 2)


def test_backoff_on_a_good_reply_is_obeyed(zotero, linked, clock):
    linked.sync()

    def back_off(request):
        reply = zotero.usual_reply(request)
        reply.headers["Backoff"] = "600"
        return reply

    zotero.interruptions.append(back_off)
    assert linked.sync()["error"] is None
    zotero.take_requests()
    linked.api.post(f"{linked.path}/sync")
    assert ("Try again in 10 min" in linked.sync()["error"], zotero.take_requests()) == (True, [])
    clock.sleep(600)
    assert linked.sync()["error"] is None


def test_a_key_that_may_only_read_still_brings_papers_in(api, zotero, linked):
    zotero.keys[KEY] = {"user": {"library": True, "notes": True}}
    zotero.own.paper("Moss on Walls", linked.collection)
    linked.add(paper("Ferns at Dusk"))
    status = linked.sync()
    assert (status["read_only"], status["to_send"], status["error"]) == (True, 1, None)
    zotero.take_requests()
    linked.sync()
    assert (len(linked.papers), len(zotero.take_requests())) == (2, 1)

    zotero.keys[KEY] = ALL_RIGHTS
    api.post(f"{linked.path}/sync")
    assert (linked.sync()["read_only"], len(linked.in_zotero)) == (False, 2)


def test_a_paper_that_zotero_refuses_is_named_and_holds_up_no_other(zotero, linked):
    linked.add(paper("Ferns at Dusk", "Ada " + "O" * 280), paper("Moss on Walls"))
    (problem,) = linked.sync()["problems"]
    assert (problem["where"], "too long" in problem["reason"]) == ("“Ferns at Dusk”", True)
    zotero.take_requests()
    linked.sync()
    assert (linked.in_zotero, len(zotero.take_requests())) == (["Moss on Walls"], 1)


def test_a_collection_in_the_bin_stops_the_link_until_it_is_back(zotero, linked):
    linked.sync()
    zotero.own.edit(linked.collection, deleted=True)
    linked.add(paper("Ferns at Dusk"))
    assert ("in its bin" in linked.sync()["error"], zotero.own.items) == (True, {})
    zotero.own.edit(linked.collection, deleted=False, name="Renamed")
    status = linked.sync()
    assert (status["error"], status["collection_name"], status["to_send"]) == (None, "Renamed", 0)


@pytest.mark.parametrize("body", ["<html>Sign in to the proxy", [], {"ABCDEFGH": 9}, None])
def test_a_reply_that_is_not_zoteros_skips_no_change(zotero, linked, body):
    linked.sync()
    zotero.own.paper("Moss on Walls", linked.collection)
    zotero.interruptions.append(lambda _: Reply(body))
    assert "api.zotero.org" in linked.sync()["error"]
    assert (linked.sync()["error"], list(linked.papers)) == (None, ["Moss on Walls"])


@pytest.mark.parametrize(
    "cause", ["demoted", "removed", "restored", "binned", "other secret", "fetching off"]
)
def test_nothing_travels_once_the_link_has_lost_its_right_to(api_for, zotero, configure, cause):
    lab = Lab(api_for)
    linked = Linked(lab.editor, zotero.own, zotero.own.collection("Club"), lab.list_id).link()
    lab.add(paper("Ferns at Dusk"))
    act, message = {
        "demoted": (lambda: lab.set_role(lab.editor, "viewer"), "Edgar, who linked"),
        "removed": (lambda: lab.remove(lab.editor), "can no longer edit"),
        "restored": (suspend_links, "restored from a backup"),
        "binned": (lambda: lab.owner.mutate("list.delete", id=lab.list_id), None),
        "other secret": (lambda: configure(POSTIL_SECRET_KEY="x" * 40), "encryption key"),
        "fetching off": (lambda: configure(POSTIL_FETCHING="off"), "no outside service"),
    }[cause]
    act()
    lab.owner.post(f"{linked.path}/sync")
    zotero.take_requests()

    linked.run_round()

    assert zotero.take_requests() == []
    if message:
        assert message in lab.viewer.get(linked.path).json["link"]["error"]
    if cause in ("restored", "binned"):
        lab.owner.mutate("list.restore", id=lab.list_id)
        lab.editor.post(f"{linked.path}/sync")
        assert (linked.sync()["error"], linked.in_zotero) == (None, ["Ferns at Dusk"])


@pytest.mark.parametrize("whole_key", [False, True])
def test_unlinking_during_a_round_sends_nothing_and_tells_devices(api, zotero, linked, whole_key):
    linked.add(paper("Ferns at Dusk"))
    device = Device(api)
    assert "zotero_link_id" in device.rows("list")[0]
    app = api.client.application

    def unlink(request):
        if "q" in request.query:
            with app.app_context():
                api.delete("/me/zotero" if whole_key else linked.path)
            return zotero.usual_reply(request)
        return None

    zotero.interruptions.append(unlink)
    assert (linked.sync(), zotero.own.items, len(linked.papers)) == (None, {}, 1)
    assert "zotero_link_id" not in device.rows("list")[0]
    assert api.get("/me/zotero").json["username"] == (None if whole_key else "ada")
