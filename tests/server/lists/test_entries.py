import pytest
from sqlalchemy import event

from postil.core.db import db
from postil.core.ids import new_id
from postil.lists import placing
from tests.support.factories import PaperFactory
from tests.support.lab import Device

MANUSCRIPT = {
    "title": "Unpublished Thoughts on Lenses",
    "authors": ["Ada Author"],
    "abstract": None,
    "venue": None,
    "year": None,
    "url": "https://lab.example/drafts/lenses",
    "pdf_url": None,
    "links": [],
}


def order(lab, list_id=None):
    return [entry["paper_id"] for entry in lab.entries(list_id)]


def save_manuscript(person):
    alias = new_id()
    person.mutate("paper.save", id=alias, claim=MANUSCRIPT)
    person.mutate("reading.set", paper_id=alias, status="to_read")
    return alias


def remove(lab, paper_id, **seen):
    lab.owner.mutate("entry.remove", list_id=lab.list_id, paper_ids=[paper_id], **seen)


def transfer(lab, paper_id, to_list_id):
    move = {"list_id": lab.list_id, "to_list_id": to_list_id, "papers": [{"paper_id": paper_id}]}
    lab.editor.mutate("entry.transfer", **move)


def test_two_people_who_add_one_paper_get_one_entry(lab):
    paper_id = lab.listed_paper()
    lab.edit(paper_id, remark="First")

    assert lab.add(paper_id, paper_id, by=lab.owner) == {"added": 0}

    (entry,) = lab.entries()
    assert (entry["added_by"], entry["remark"]) == (lab.editor.account_id, "First")


def test_two_private_records_of_one_manuscript_get_one_entry_with_both_remarks(lab):
    aliases = {person: save_manuscript(person) for person in (lab.editor, lab.owner)}

    for person, alias in aliases.items():
        lab.add(alias, by=person)
        lab.edit(alias, by=person, remark=f"From {person.account_id}", base_remark="")
        lab.vote(alias, by=person)

    (entry,) = lab.entries()
    assert entry["votes"] == [person.account_id for person in aliases]
    assert all(person.account_id in entry["remark"] for person in aliases)


def test_listing_a_private_paper_shows_it_to_the_team_until_it_is_taken_off(lab):
    lab.add(save_manuscript(lab.editor))
    (paper_id,) = order(lab)
    assert lab.viewer.get(f"/papers/{paper_id}").status_code == 200

    remove(lab, paper_id)

    assert lab.viewer.get(f"/papers/{paper_id}").status_code == 404


def test_a_paper_that_one_cannot_see_is_refused_with_the_rest_of_its_batch(lab):
    ids = [PaperFactory().id, PaperFactory(catalogue=False).id]

    reply = lab.editor.post(f"/lists/{lab.list_id}/entries", {"paper_ids": ids})

    assert (reply.status_code, order(lab)) == (404, [])


def test_concurrent_moves_into_one_gap_lose_nothing(lab):
    first, second, third, fourth = (lab.listed_paper() for _ in range(4))

    lab.edit(third, position="a0V")
    lab.edit(fourth, position="a0V", by=lab.owner)

    assert order(lab) == [first, *sorted([third, fourth]), second]


def test_the_end_of_a_list_is_found_in_code_point_order(lab):
    first, second = lab.listed_paper(), lab.listed_paper()
    lab.edit(first, position="aZ")
    lab.edit(second, position="ac")

    last = lab.listed_paper()

    assert order(lab) == [first, second, last]


@pytest.mark.parametrize(
    "change", [{"position": "a10"}, {"date": "9999-12-31"}, {"date": "soon"}, {"remark": None}]
)
def test_a_value_that_would_break_other_devices_is_refused_by_name(lab, change):
    reply = lab.editor.patch(f"/lists/{lab.list_id}/entries/{lab.listed_paper()}", change)

    assert reply.status_code == 422
    assert reply.json["error"]["message"].startswith(*change)


def test_edits_to_different_fields_do_not_undo_each_other(lab):
    paper_id = lab.listed_paper()

    lab.edit(paper_id, presenter_id=lab.viewer.account_id, date="2026-03-04")
    lab.edit(paper_id, remark="Bring slides", by=lab.owner)
    lab.edit(paper_id, date=None)

    (entry,) = lab.entries()
    assert (entry["presenter_id"], entry["date"]) == (lab.viewer.account_id, None)
    assert entry["remark"] == "Bring slides"


def test_a_presenter_must_belong_to_the_team(lab):
    path = f"/lists/{lab.list_id}/entries/{lab.listed_paper()}"

    assert (
        lab.editor.patch(path, {"presenter_id": lab.person("Otto").account_id}).status_code == 422
    )


def test_each_member_has_one_vote_and_takes_back_only_their_own(lab):
    paper_id = lab.listed_paper()
    device = Device(lab.owner)

    for voter in (lab.viewer, lab.viewer, lab.editor):
        lab.vote(paper_id, by=voter)
    lab.vote(paper_id, by=lab.editor, voted=False)

    assert device.rows("entry")[0]["votes"] == [lab.viewer.account_id]


def test_undoing_a_removal_brings_the_votes_back(lab):
    paper_id = lab.listed_paper()
    lab.vote(paper_id, by=lab.viewer)

    remove(lab, paper_id)
    lab.add(paper_id)

    assert lab.entries()[0]["votes"] == [lab.viewer.account_id]


def test_a_remark_beats_a_removal_whichever_comes_first(lab):
    early, late = lab.listed_paper(), lab.listed_paper()

    lab.edit(early, remark="Keep this", base_remark="")
    for paper_id in (early, late):
        remove(lab, paper_id, base_remarks={})
    lab.edit(late, remark="And this", base_remark="")

    assert [entry["remark"] for entry in lab.entries()] == ["Keep this", "And this"]


def test_a_removal_beats_a_move_a_vote_and_a_remark_that_the_remover_saw(lab):
    paper_id = lab.listed_paper()
    lab.edit(paper_id, remark="Seen")

    remove(lab, paper_id, base_remarks={paper_id: "Seen"})
    lab.edit(paper_id, position="a5")
    lab.vote(paper_id, by=lab.viewer)

    assert order(lab) == []


def test_an_entry_moves_within_a_team_with_all_that_it_has(lab):
    paper_id, spring = lab.listed_paper(), lab.new_list("Spring")
    lab.edit(paper_id, remark="Good", presenter_id=lab.owner.account_id, date="2026-03-04")
    lab.vote(paper_id, by=lab.viewer)
    (before,) = lab.entries()
    device = Device(lab.viewer)

    transfer(lab, paper_id, spring)

    assert device.rows("entry") == [before | {"id": f"{spring}:{paper_id}", "list_id": spring}]


def test_an_entry_that_moves_onto_its_twin_joins_it(lab):
    paper_id, spring = lab.listed_paper(), lab.new_list("Spring")
    lab.add(paper_id, to=spring)
    lab.owner.patch(f"/lists/{spring}/entries/{paper_id}", {"remark": "Already here"})
    lab.owner.put(f"/lists/{spring}/entries/{paper_id}/vote")
    lab.edit(paper_id, remark="Arriving")
    lab.vote(paper_id, by=lab.viewer)

    transfer(lab, paper_id, spring)

    (entry,) = lab.entries(spring)
    assert (entry["remark"], len(entry["votes"])) == ("Already here\n\nArriving", 2)


def test_an_entry_that_leaves_its_team_takes_only_its_remark(lab):
    paper_id, own = lab.listed_paper(), lab.new_list("Own", space_id=lab.editor.account_id)
    lab.edit(paper_id, remark="Good", presenter_id=lab.owner.account_id)
    lab.vote(paper_id, by=lab.viewer)

    transfer(lab, paper_id, own)

    (entry,) = lab.entries(own)
    assert (entry["remark"], entry["votes"], entry["presenter_id"]) == ("Good", [], None)


def test_a_full_list_refuses_more_and_a_move_to_it_loses_nothing(lab, monkeypatch):
    paper_id, full = lab.listed_paper(), lab.new_list("Full")
    lab.add(PaperFactory().id, to=full)
    monkeypatch.setattr(placing, "ENTRIES_PER_LIST", 1)

    move = {"to_list_id": full, "paper_ids": [paper_id]}

    assert lab.editor.post(f"/lists/{lab.list_id}/transfer", move).status_code == 409
    assert order(lab) == [paper_id]


def test_bulk_changes_cost_no_more_queries_for_more_papers(lab):
    other = lab.new_list("Other")

    def queries_for(count):
        ids = [paper.id for paper in PaperFactory.create_batch(count)]
        seen = []
        event.listen(db.engine, "before_cursor_execute", note := lambda *call: seen.append(call[2]))
        lab.add(*ids)
        lab.editor.get(f"/lists/{lab.list_id}/entries")
        lab.editor.post(f"/lists/{lab.list_id}/transfer", {"to_list_id": other, "paper_ids": ids})
        lab.editor.mutate("entry.remove", list_id=other, paper_ids=ids)
        event.remove(db.engine, "before_cursor_execute", note)
        return len(seen)

    assert queries_for(20) <= queries_for(2) + 2


def test_a_transfer_that_would_make_a_remark_too_long_leaves_both_remarks_in_place(lab):
    paper_id, other = lab.listed_paper(), lab.new_list()
    lab.edit(paper_id, remark="a" * 15_000)
    lab.editor.mutate("entry.edit", list_id=other, paper_id=paper_id, remark="b" * 15_000)

    reply = lab.editor.post(
        f"/lists/{other}/transfer", {"to_list_id": lab.list_id, "paper_ids": [paper_id]}
    )

    assert reply.status_code == 413
    assert [len(entry["remark"]) for entry in lab.entries() + lab.entries(other)] == [15_000] * 2
