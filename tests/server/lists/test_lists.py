from datetime import timedelta

import pytest

from postil.core.db import now
from postil.lists import bin as list_bin
from postil.lists import service
from postil.lists.texts import TEXT_CHARACTERS
from tests.support.factories import PaperFactory
from tests.support.lab import Device


def names(caller, **query):
    return [each["name"] for each in caller.get("/lists", **query).json["lists"]]


def test_a_script_makes_a_list_fills_it_and_reads_it_back(api):
    first, second = (paper.id for paper in PaperFactory.create_batch(2))
    made = api.post("/lists", {"name": "Thesis", "description": "Chapter 2"}).json
    path = f"/lists/{made['id']}"

    assert api.post(f"{path}/entries", {"paper_ids": [second, first]}).json == {"added": 2}
    api.patch(f"{path}/entries/{first}", {"remark": "Cite", "date": "2026-03-04"})
    api.put(f"{path}/entries/{first}/vote")
    api.mutate("reading.set", paper_id=first, status="read")

    page = api.get(f"{path}/entries", offset=1).json
    (entry,) = page["entries"]
    assert (page["total"], api.get(path).json["size"], made["team_id"]) == (2, 2, None)
    assert (entry["paper"]["id"], entry["remark"], entry["date"]) == (first, "Cite", "2026-03-04")
    assert (entry["votes"], entry["statuses"]) == ([api.account_id], {api.account_id: "read"})
    assert len(api.rows("entry")) == 2


def test_a_script_is_told_when_the_entry_that_it_edits_is_missing(lab):
    path = f"/lists/{lab.list_id}/entries/{PaperFactory().id}"

    assert lab.editor.patch(path, {"remark": "Hello"}).status_code == 404
    assert lab.editor.put(f"{path}/vote").status_code == 404


def test_a_personal_list_is_hidden_from_teammates(lab):
    private = lab.new_list("Job hunt", space_id=lab.editor.account_id)

    assert names(lab.editor) == ["Shortlist", "Job hunt"]
    assert names(lab.editor, team_id=lab.id) == names(lab.owner) == ["Shortlist"]
    assert lab.owner.get(f"/lists/{private}").status_code == 404


def test_a_used_id_cannot_take_a_list_over(lab, api, account):
    verdict = api.try_mutation("list.create", id=lab.list_id, space_id=account.id, name="Mine")

    assert verdict["error"]["code"] == "exists"
    assert names(lab.owner) == ["Shortlist"]


def test_two_edits_to_a_description_are_both_kept(lab):
    base = "Papers for spring. We meet on Mondays."
    lab.editor.mutate("list.edit", id=lab.list_id, description=base)

    for person, old, new in [(lab.editor, "spring", "summer"), (lab.owner, "Mondays", "Fridays")]:
        edit = {"description": base.replace(old, new), "base_description": base}
        merged = person.patch(f"/lists/{lab.list_id}", edit).json["description"]

    assert merged == "Papers for summer. We meet on Fridays."


def test_a_merge_that_would_pass_the_limit_is_refused_and_changes_nothing(lab):
    long = "a " * (TEXT_CHARACTERS // 2 - 1)
    lab.editor.mutate("list.edit", id=lab.list_id, description=long)

    edit = {"description": "Some other words", "base_description": ""}

    assert lab.owner.patch(f"/lists/{lab.list_id}", edit).status_code == 413
    assert lab.owner.rows("list")[0]["description"] == long


def test_a_deleted_list_waits_in_the_bin_with_its_entries(lab):
    lab.listed_paper()
    lab.editor.delete(f"/lists/{lab.list_id}")
    assert (names(lab.viewer), names(lab.viewer, binned=True)) == ([], ["Shortlist"])

    list_bin.purge(now() - timedelta(days=30))

    assert lab.owner.post(f"/lists/{lab.list_id}/restore").json["size"] == 1


def test_emptying_the_bin_clears_the_list_and_its_papers_from_devices(lab):
    shared, only_here = lab.listed_paper(), lab.listed_paper()
    lab.vote(only_here, by=lab.viewer)
    lab.add(shared, to=lab.new_list("Kept"))
    lab.editor.mutate("list.delete", id=lab.list_id)
    device = Device(lab.viewer)

    list_bin.purge(now())

    assert [row["name"] for row in device.rows("list")] == ["Kept"]
    assert [row["paper_id"] for row in device.rows("entry")] == [shared]
    assert [row["id"] for row in device.rows("paper")] == [shared]


def test_words_written_meanwhile_take_a_list_out_of_the_bin_but_a_vote_does_not(lab):
    paper_id = lab.listed_paper()
    lab.owner.mutate("list.delete", id=lab.list_id)

    lab.vote(paper_id, by=lab.viewer)
    assert names(lab.owner) == []

    lab.edit(paper_id, remark="Written on the train")
    assert names(lab.owner) == ["Shortlist"]


def test_lists_stop_at_their_limit(lab, monkeypatch):
    monkeypatch.setattr(service, "LISTS_PER_SPACE", 1)

    reply = lab.editor.post("/lists", {"name": "One more", "team_id": lab.id})

    assert reply.json["error"]["code"] == "full"


@pytest.mark.parametrize(
    ("seen", "deleted"),
    [
        ({"base_description": "For May", "seen_remarks": ["Read first"]}, True),
        ({"base_description": "For May", "seen_remarks": []}, False),
        ({"base_description": "", "seen_remarks": ["Read first"]}, False),
    ],
)
def test_words_that_the_deleter_never_saw_keep_a_list_out_of_the_bin(lab, seen, deleted):
    entry = {"list_id": lab.list_id, "paper_id": lab.listed_paper()}
    lab.editor.mutate("entry.edit", **entry, remark="Read first")
    lab.editor.mutate("list.edit", id=lab.list_id, description="For May")

    lab.owner.mutate("list.delete", id=lab.list_id, **seen)

    assert [bool(row["deleted_at"]) for row in lab.editor.rows("list")] == [deleted]
