import json

from postil.catalogue.merge_entries import move_entries, undo_move
from postil.records.record import PaperRecord
from tests.support.factories import PaperFactory
from tests.support.lab import Device
from tests.support.papers import catalogue


def merge(from_id, to_id):
    return json.loads(json.dumps(move_entries(from_id, to_id)))


def twins(lab):
    duplicate, kept = lab.listed_paper(), lab.listed_paper()
    lab.edit(duplicate, remark="One", presenter_id=lab.viewer.account_id, date="2026-03-04")
    lab.edit(kept, remark="Two")
    lab.vote(duplicate, by=lab.viewer)
    lab.vote(kept, by=lab.editor)
    return duplicate, kept


def test_an_entry_follows_its_paper_there_and_back_with_later_edits(lab):
    duplicate, kept = lab.listed_paper(), PaperFactory().id
    lab.edit(duplicate, date="2026-03-04")
    lab.vote(duplicate, by=lab.viewer)
    (before,) = lab.entries()
    device = Device(lab.owner)

    record = merge(duplicate, kept)
    assert device.rows("entry") == [before | {"id": f"{lab.list_id}:{kept}", "paper_id": kept}]

    lab.edit(kept, remark="Written since")
    undo_move(record)
    written = {"remark": "Written since", "remarked_by": [lab.editor.account_id]}
    assert device.rows("entry") == [before | written]


def test_two_entries_on_one_list_become_one_and_then_two_again(lab):
    duplicate, kept = twins(lab)
    before = lab.entries()

    record = merge(duplicate, kept)
    (entry,) = lab.entries()
    assert (entry["remark"], entry["date"], len(entry["votes"])) == ("Two\n\nOne", "2026-03-04", 2)

    undo_move(record)
    assert lab.entries() == before


def test_undoing_keeps_what_members_did_to_the_joined_entry(lab):
    duplicate, kept = twins(lab)
    record = merge(duplicate, kept)
    lab.edit(kept, remark="Rewritten")
    lab.vote(kept, by=lab.owner)

    undo_move(record)

    assert [(entry["remark"], entry["votes"]) for entry in lab.entries()] == [
        ("One", [lab.viewer.account_id]),
        ("Rewritten", [lab.editor.account_id, lab.owner.account_id]),
    ]


def test_an_admins_merge_and_its_undoing_carry_team_statuses_to_devices(lab, admin_api):
    duplicate, kept = (paper.id for paper in catalogue(PaperRecord("Moss"), PaperRecord("Tides")))
    lab.add(duplicate)
    lab.viewer.mutate("reading.set", paper_id=duplicate, status="read")
    device = Device(lab.owner)

    def papers_named():
        rows = device.rows("entry") + device.rows("status")
        return [row["paper_id"] for row in rows] + [row["id"] for row in device.rows("paper")]

    done = admin_api.post("/admin/merges", {"keep_id": kept, "merge_id": duplicate}).json
    assert papers_named() == [kept] * 3

    admin_api.post(f"/admin/merges/{done['id']}/undo")
    assert papers_named() == [duplicate] * 3
