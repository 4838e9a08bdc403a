import pytest

from tests.support.lab import Device, Lab
from tests.support.papers import FLOCKS, catalogue, flocks, glaciers, write_note

RETITLED = {"title": "Wisdom of Drowsy Crowds", "abstract": None}


@pytest.fixture
def pair(app):
    """Two records by the same authors that may be one paper."""
    return [catalogue(flocks(links=["doi:10.1000/a"]))[0].id, catalogue(flocks(**RETITLED))[0].id]


def merge(admin_api, keep_id, merge_id):
    reply = admin_api.post("/admin/merges", {"keep_id": keep_id, "merge_id": merge_id})
    assert reply.status_code == 201, reply.text
    return reply.json["id"]


def undo(admin_api, merge_id):
    assert admin_api.post(f"/admin/merges/{merge_id}/undo").status_code == 204


def everything(device):
    kinds = ("paper", "note", "reading", "entry", "status")
    return {kind: sorted(device.rows(kind), key=lambda row: row["id"]) for kind in kinds}


def test_a_doubtful_pair_waits_for_an_admin_who_can_merge_it(admin_api, pair):
    (doubt,) = admin_api.get("/admin/review").json["pairs"]
    assert [paper["id"] for paper in doubt["papers"]] == pair

    admin_api.post(f"/admin/review/{doubt['id']}/merge")

    assert admin_api.get("/admin/review").json == {"pairs": [], "total": 0}
    assert admin_api.get(f"/papers/{pair[1]}").json["id"] == pair[0]
    (made,) = admin_api.get("/admin/merges").json["merges"]
    assert made["merged"]["title"] == RETITLED["title"]
    assert doubt["reason"] in made["reason"]
    assert [paper.id for paper in catalogue(flocks(**RETITLED))] == pair[:1]


def test_a_dismissed_pair_is_not_joined_by_a_record_that_matches_both(admin_api, pair):
    (doubt,) = admin_api.get("/admin/review").json["pairs"]
    admin_api.post(f"/admin/review/{doubt['id']}/dismiss")

    catalogue(flocks(title=RETITLED["title"], links=["doi:10.1000/a"]))

    assert admin_api.get("/catalogue").json["papers"] == 2
    assert admin_api.get("/admin/review").json["total"] == 0
    assert admin_api.post(f"/admin/review/{doubt['id']}/merge").status_code == 404


def test_a_merge_and_its_undo_move_notes_statuses_and_entries_on_every_device(
    api_for, admin_api, pair
):
    kept, merged = pair
    lab = Lab(api_for)
    lab.add(kept, merged)
    lab.edit(merged, remark="Read the proof")
    lab.vote(merged, by=lab.viewer)
    lab.note(lab.owner, merged, "For the team")
    write_note(lab.editor, merged)
    lab.editor.mutate("reading.set", paper_id=merged, status="read")
    lab.editor.mutate("reading.tag", paper_id=merged, add_tags=["proofs"])
    lab.editor.mutate("reading.tag", paper_id=kept, add_tags=["birds"])
    lab.owner.mutate("reading.set", paper_id=merged, status="reading")
    device = Device(lab.editor)
    before = everything(device)

    merge_id = merge(admin_api, kept, merged)

    after = everything(device)
    assert {(row["id"], *row["aliases"]) for row in after["paper"]} == {(kept, merged)}
    assert [row["paper_id"] for row in after["note"] + after["status"]] == [kept] * 4
    assert [(row["status"], row["tags"]) for row in after["reading"]] == [
        ("read", ["birds", "proofs"])
    ]
    assert [(row["paper_id"], row["remark"], row["votes"]) for row in after["entry"]] == [
        (kept, "Read the proof", [lab.viewer.account_id])
    ]

    undo(admin_api, merge_id)

    assert everything(device) == before


def test_a_note_sent_late_to_a_merged_paper_arrives_and_stays_after_an_undo(api, admin_api, pair):
    merge_id = merge(admin_api, *pair)
    write_note(api, pair[1])
    undo(admin_api, merge_id)
    assert [row["paper_id"] for row in api.rows("note")] == pair[:1]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_chained_merges_can_be_undone_in_either_order(api, admin_api, pair, order):
    ids = [*pair, catalogue(glaciers())[0].id]
    for paper_id in ids:
        write_note(api, paper_id, body=paper_id)
    before = [api.get(f"/papers/{paper_id}").json for paper_id in ids]
    merges = [merge(admin_api, ids[1], ids[0]), merge(admin_api, ids[2], ids[1])]
    assert api.get(f"/papers/{ids[0]}").json["id"] == ids[2]

    for place in order:
        undo(admin_api, merges[place])

    assert [api.get(f"/papers/{paper_id}").json for paper_id in ids] == before
    assert all(row["body"] == row["paper_id"] for row in api.rows("note"))


def test_a_record_that_an_import_joined_can_be_split_off_for_good(admin_api):
    journal = flocks(venue="JMLR", year=2027)
    paper, _ = catalogue(flocks(), journal)
    (made,) = admin_api.get("/admin/merges").json["merges"]
    assert made["reason"] == "Same title and a shared author"

    undo(admin_api, made["id"])

    assert [one.id for one in catalogue(flocks(), journal)] == [paper.id, made["merged"]["id"]]


def test_a_correction_reaches_devices_and_outlives_the_next_import(api, admin_api):
    record = flocks(links=["doi:10.1000/wrong"])
    (paper,) = catalogue(record)
    write_note(api, paper.id)
    device = Device(api)
    changes = {"title": "Wakeful Flocks", "abstract": None, "identifiers": ["doi:10.1000/right"]}

    admin_api.patch(f"/admin/papers/{paper.id}", changes)
    admin_api.patch(f"/admin/papers/{paper.id}", {"year": 2026})
    catalogue(record)

    (row,) = device.rows("paper")
    assert {name: row[name] for name in changes} == changes
    assert (row["authors"], row["year"]) == (FLOCKS["authors"], 2026)
    assert [one["year"] for one in row["appearances"]] == [2026]
    assert api.get("/catalogue").json["venues"] == [{"venue": "ICML", "year": 2026, "count": 1}]


@pytest.mark.parametrize(
    "changes",
    [{"url": "javascript:alert(1)"}, {"identifiers": ["junk"]}, {"title": None, "abstract": None}],
)
def test_a_correction_that_makes_no_sense_is_refused(admin_api, changes):
    (paper,) = catalogue(flocks())
    assert admin_api.patch(f"/admin/papers/{paper.id}", changes).status_code == 422


def test_a_paper_is_not_merged_with_itself(admin_api, pair):
    body = {"keep_id": pair[0], "merge_id": pair[0]}
    assert admin_api.post("/admin/merges", body).status_code == 422


def test_the_chosen_record_keeps_its_text_and_an_undo_returns_the_pair_to_the_review(
    admin_api, pair
):
    (doubt,) = admin_api.get("/admin/review").json["pairs"]

    made = admin_api.post(f"/admin/review/{doubt['id']}/merge", {"keep_id": pair[1]}).json
    catalogue(flocks(links=["doi:10.1000/a"]))

    shown = admin_api.get(f"/papers/{pair[0]}").json
    assert (shown["title"], shown["abstract"]) == (RETITLED["title"], FLOCKS["abstract"])
    totals = [admin_api.get("/admin/merges", q=q).json["total"] for q in ("DROWSY", "sleepy", "%")]
    assert totals == [1, 1, 0]

    undo(admin_api, made["id"])

    (again,) = admin_api.get("/admin/review").json["pairs"]
    assert (again["reason"], again["papers"][::-1]) == (doubt["reason"], doubt["papers"])
