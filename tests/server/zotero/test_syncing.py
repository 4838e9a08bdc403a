"""What travels between a linked list and its collection."""

import json
import random

import pytest

from postil.catalogue import merging
from postil.records.record import PaperRecord
from tests.server.zotero.conftest import Linked
from tests.support.data import real_data
from tests.support.jobs import passing, run_jobs
from tests.support.lab import Lab
from tests.support.papers import catalogue, import_file, save
from tests.support.services import Reply


def paper(title, **details):
    return catalogue(PaperRecord(title, ["Ada Okafor"], **details))[0].id


def writes(requests):
    return [one for request in requests if request.body for one in json.loads(request.body)]


def test_additions_travel_both_ways_and_a_quiet_round_is_one_request(api, zotero, linked):
    own, inside = zotero.own, linked.collection
    moss = own.paper("Moss on North Walls", inside, tags=[{"tag": "damp"}])
    own.note(moss, "Check <b>this</b>")
    pdf = own.pdf(moss)
    own.highlight(pdf, "the north side", colour="#5fb236")
    own.note(moss, "Binned", deleted=1)
    own.note(own.paper("Elsewhere"), "Of another paper")
    own.paper("In the Bin", inside, deleted=1)
    linked.add(paper("Ferns at Dusk"))

    status = linked.sync()

    assert (status["error"], status["syncing"], status["problems"]) == (None, False, [])
    assert (status["to_send"], bool(status["synced_at"])) == (0, True)
    assert list(linked.papers) == ["Ferns at Dusk", "Moss on North Walls"]
    assert linked.in_zotero == ["Moss on North Walls", "In the Bin", "Ferns at Dusk"]
    assert linked.notes() == ["Check **this**", "the north side"]
    highlight = next(row for row in api.rows("note") if row["quote"])
    assert (highlight["colour"], highlight["source"]["page"]) == ("green", 3)
    assert [row["tags"] for row in api.rows("reading")] == [["damp"]]

    for _ in range(2):
        zotero.take_requests()
        assert linked.sync()["synced_at"] > status["synced_at"]
        (request,) = zotero.take_requests()
        assert request.headers["If-Modified-Since-Version"] == str(own.version)

    new = own.highlight(pdf, "and the south")
    linked.sync()
    asked_for = [one.query["itemKey"] for one in zotero.take_requests() if "itemKey" in one.query]
    assert asked_for == [new, pdf, moss]
    assert linked.notes() == ["Check **this**", "and the south", "the north side"]


def test_a_new_entry_is_sent_within_a_minute_unless_it_is_undone(linked):
    run_jobs()
    kept, undone = paper("Ferns at Dusk"), paper("A Mistake")
    linked.add(kept, undone)
    run_jobs()
    assert (linked.in_zotero, linked.status["to_send"]) == ([], 2)
    linked.remove(undone)
    with passing(seconds=30):
        run_jobs()
    assert linked.in_zotero == ["Ferns at Dusk"]


def test_an_old_item_that_joins_brings_its_notes_from_either_side(zotero, linked):
    own, other = zotero.own, zotero.own.collection("Other")
    keys = [own.paper(title, other, date="2015") for title in ("Moss on Walls", "Ferns at Dusk")]
    for key in keys:
        own.note(key, f"Note {key}")
        own.highlight(own.pdf(key), f"Quote {key}")
    linked.sync()
    before = dict(own.data(keys[1]))
    zotero.take_requests()

    own.edit(keys[0], collections=[other, linked.collection])
    linked.add(paper("Ferns at dusk", year=2016, abstract="Postil's own words."))
    linked.sync()

    assert linked.notes() == sorted(f"{kind} {key}" for key in keys for kind in ("Note", "Quote"))
    assert (len(linked.papers), linked.in_zotero) == (2, ["Moss on Walls", "Ferns at Dusk"])
    assert writes(zotero.take_requests()) == [
        {"key": keys[1], "version": before["version"], "collections": [other, linked.collection]}
    ]


def test_an_edit_in_zotero_during_a_write_gets_a_412_and_is_kept(zotero, linked):
    own, other = zotero.own, zotero.own.collection("Other")
    key = own.paper("Ferns at Dusk")
    linked.add(paper("Ferns at Dusk"))

    def edit_first(request):
        if request.body:
            own.edit(key, collections=[other])
            return zotero.usual_reply(request)
        return None

    zotero.interruptions.append(edit_first)
    assert (linked.sync()["to_send"], linked.in_zotero) == (1, [])
    assert linked.sync()["to_send"] == 0
    assert own.data(key)["collections"] == [other, linked.collection]


def test_a_lost_reply_makes_no_second_item_and_the_echo_no_second_paper(api, zotero, linked):
    linked.add(save(api, {"abstract": "Only a few words of it."}))

    def lose_reply(request):
        return request.body and zotero.usual_reply(request) and Reply(status=502)

    zotero.interruptions.append(lose_reply)
    linked.sync()
    (key,) = zotero.own.items
    zotero.own.note(key, "Written later")
    zotero.own.edit(key, title="Another Title", abstractNote="")
    linked.sync()

    assert (len(writes(zotero.take_requests())), len(zotero.own.items)) == (2, 2)
    assert [row["paper_id"] for row in api.rows("note")] == [*linked.papers.values()]


def test_a_removal_stays_on_its_side_until_the_paper_is_added_anew(api, zotero, linked):
    own, inside = zotero.own, linked.collection
    moss, algae = own.paper("Moss on Walls", inside), own.paper("Algae in Ponds", inside)
    note = own.note(moss, "Unwanted")
    linked.add(ferns := paper("Ferns at Dusk"))
    linked.sync()
    (sent,) = own.items.keys() - {moss, algae, note}

    linked.remove(linked.papers["Moss on Walls"])
    api.mutate("note.delete", id=api.rows("note")[0]["id"])
    own.edit(moss, volume="3")
    own.edit(note, tags=[])
    own.edit(sent, collections=[])
    own.erase(algae)
    zotero.take_requests()
    linked.sync()
    assert (sorted(linked.papers), linked.notes()) == (["Algae in Ponds", "Ferns at Dusk"], [])
    assert (linked.in_zotero, writes(zotero.take_requests())) == (["Moss on Walls"], [])

    own.edit(moss, collections=[])
    linked.remove(ferns)
    linked.sync()
    own.edit(moss, collections=[inside])
    linked.add(ferns)
    linked.sync()
    assert sorted(linked.papers) == ["Algae in Ponds", "Ferns at Dusk", "Moss on Walls"]
    assert (sorted(linked.in_zotero), len(own.items)) == (["Ferns at Dusk", "Moss on Walls"], 3)


def test_edits_in_zotero_merge_into_a_note_and_fill_in_a_paper(api, zotero, linked):
    moss = zotero.own.paper("Moss on Walls", linked.collection)
    key = zotero.own.note(moss, "One two three four")
    linked.sync()
    (note,) = api.rows("note")
    api.mutate("note.edit", id=note["id"], body="ONE two three four", base_body=note["body"])
    zotero.own.edit(key, note="<p>One two three FOUR</p>")
    zotero.own.edit(moss, date="2015")
    linked.sync()
    assert linked.notes() == ["ONE two three FOUR"]
    assert api.get(f"/papers/{note['paper_id']}").json["year"] == 2015


def test_a_merged_paper_is_not_sent_again(zotero, linked):
    linked.add(old := paper("Ferns at Dusk"))
    linked.sync()
    merging.merge(paper("Wholly Other Words"), old, "a test")
    assert (linked.sync()["to_send"], linked.in_zotero) == (0, ["Ferns at Dusk"])


def test_an_imported_library_is_not_doubled_by_a_link(api, zotero, linked):
    moss = zotero.own.paper("Moss on Walls", linked.collection)
    zotero.own.highlight(zotero.own.pdf(moss), "the north side")
    import_file(api, json.dumps([*zotero.own.items.values()]), target=linked.list_id)
    zotero.take_requests()
    linked.sync()
    assert (len(linked.papers), linked.notes()) == (1, ["the north side"])
    assert writes(zotero.take_requests()) == []


def test_a_team_gets_a_groups_papers_and_none_of_anyones_private_words(api_for, zotero):
    lab, group = Lab(api_for), zotero.group(77, "Our Lab")
    linked = Linked(lab.editor, group, group.collection("Club"), lab.list_id).link()
    moss = group.paper("Moss on Walls", linked.collection, tags=[{"tag": "zinc"}])
    group.note(moss, "Mine", by={"id": 1, "username": "ada"})
    group.note(moss, "Hers", by={"id": 2, "username": "bo", "name": "Bo Lind"})
    group.item("note", note="<p>About zinc</p>", collections=[linked.collection])
    lab.add(ferns := paper("Ferns at Dusk"), by=lab.owner)
    lab.edit(ferns, remark="zinc")
    lab.note(lab.owner, ferns, "zinc")
    lab.editor.mutate("reading.tag", paper_id=ferns, add_tags=["zinc"])
    space = {"space_id": lab.editor.account_id}
    lab.editor.mutate("paper.edit", paper_id=ferns, **space, changes={"title": "Ferns of zinc"})

    status = linked.sync()

    assert linked.in_zotero == ["Moss on Walls", "Ferns at Dusk"]
    assert "zinc" not in json.dumps(writes(zotero.take_requests()))
    assert linked.notes() == ["Hers\n\n(By Bo Lind, in Zotero)", "Mine", "zinc"]
    assert status["problems"] == [
        {"where": "“About zinc”", "reason": "it is a note that belongs to no paper"}
    ]
    assert lab.viewer.get(linked.path).json["link"] == status | {"problems": []}
    assert [row["body"] for row in lab.viewer.rows("note")] == ["zinc"]
    assert {row["title"] for row in lab.viewer.rows("paper")} == {"Moss on Walls", "Ferns at Dusk"}


def test_a_large_collection_is_paged_and_goes_on_where_a_429_stopped_it(zotero, linked, clock):
    own = zotero.own
    keys = [own.paper(f"Paper {n}", linked.collection, DOI=f"10.1000/{n}") for n in range(60)]
    pdf = own.pdf(keys[-1])
    quotes = [own.highlight(pdf, f"Quote {n}") for n in range(120)]

    def throttle(request):
        if keys[-1] in request.query.get("itemKey", ""):
            return Reply("Slow down", 429, {"Retry-After": "900"})
        return None

    def shift_pages(request):
        if request.query.get("start") == "100":
            own.erase(quotes[0])
            return zotero.usual_reply(request)
        return None

    zotero.interruptions += [throttle, shift_pages]
    status = linked.sync()
    assert (len(linked.papers), status["to_read"], status["synced_at"]) == (50, 11, None)
    assert "Try again in 15 min" in status["error"]
    zotero.take_requests()
    clock.sleep(800)
    linked.sync()
    assert zotero.take_requests() == []

    clock.sleep(101)
    assert linked.sync()["error"] is None
    assert (len(linked.papers), len(linked.notes())) == (60, 119)
    assert not any(keys[0] in one.query.get("itemKey", "") for one in zotero.take_requests())


@pytest.mark.parametrize("seed", range(3))
def test_after_any_additions_and_faults_both_sides_have_each_paper_once(zotero, linked, seed):
    choose, expected = random.Random(seed), set()
    for _ in range(8):
        title = choose.choice(["Moss Walls", "Ferns Dusk", "Algae Ponds", "Lichen Stone", "Kelp"])
        if choose.random() < 0.5:
            linked.add(paper(title))
        elif title not in linked.in_zotero:
            zotero.own.paper(title, linked.collection)
        expected.add(title)
        if choose.random() < 0.4:
            zotero.interruptions.append(
                lambda request: (
                    choose.random() < 0.3 and zotero.usual_reply(request) and Reply("", 409)
                )
            )
        if choose.random() < 0.6:
            linked.sync()
    zotero.interruptions.clear()
    linked.sync()
    assert sorted(linked.papers) == sorted(linked.in_zotero) == sorted(expected)


def test_real_replies(api, zotero):
    def recorded(name):
        return json.loads(real_data(f"formats/zotero/zotero-api-{name}.json").read_text())

    own, collection = zotero.own, recorded("collection")
    preprint = recorded("write-preprint")["successful"]["0"]
    preprint["data"]["collections"] = [collection["key"]]
    own.paper("Diet Restriction in Dogs", collection["key"], key="VR82JUX8")
    note = recorded("write-note")["successful"]["0"]
    for reply in (collection, preprint, note, *recorded("children"), *recorded("annotations")):
        own.replay(reply)
    linked = Linked(api, own, collection["key"]).link()

    status = linked.sync()

    assert (status["collection_name"], status["error"], status["problems"]) == ("LoC", None, [])
    attention = api.get(f"/papers/{linked.papers['Attention Is All You Need']}").json
    assert "arxiv:1706.03762" in attention["identifiers"]
    notes = sorted(api.rows("note"), key=lambda row: row["source"]["page"])
    assert [(row["source"]["page"], row["colour"], row["tags"]) for row in notes] == [
        (1, "purple", ["cute"]),
        (2, "blue", []),
        (5, "blue", []),
        (6, None, ["to read"]),
    ]

    zotero.interruptions.append(lambda request: request.body and Reply(recorded("write-preprint")))
    linked.add(paper("Ferns at Dusk"))
    assert (linked.sync()["to_send"], zotero.interruptions) == (0, [])
