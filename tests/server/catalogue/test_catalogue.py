from itertools import permutations

import pytest

from postil.records.record import PaperRecord
from tests.support.lab import Device
from tests.support.papers import ABSTRACT, FLOCKS, catalogue, flocks, glaciers, save, write_note

PMLR = "https://proceedings.mlr.press/v267/lovelace25a.html"
POSTER = "https://icml.cc/virtual/2025/poster/7"
BARE = PaperRecord(abstract=ABSTRACT.replace("**", ""), venue="ICML", year=2025)
LISTED = flocks(
    title="Online Voting for Flocks of Small Sleeping Networks", abstract=None, url=POSTER
)
FINAL = flocks(url=PMLR)


@pytest.mark.parametrize("order", list(permutations([BARE, LISTED, FINAL])))
def test_three_sources_give_the_same_paper_in_any_order(api, order):
    ids = [catalogue(record)[0].id for record in order]
    papers = [api.get(f"/papers/{paper_id}").json for paper_id in ids]

    assert papers[0] == papers[1] == papers[2]
    assert {name: papers[0][name] for name in FLOCKS} == FLOCKS
    assert papers[0]["identifiers"] == ["conference:icml.cc/2025/7", "pmlr:v267/lovelace25a"]
    assert [(one["venue"], one["url"]) for one in papers[0]["appearances"]] == [("ICML", PMLR)]
    assert api.get("/catalogue").json["venues"] == [{"venue": "ICML", "year": 2025, "count": 1}]


def test_a_note_on_a_bare_abstract_stays_when_the_title_arrives(api):
    (bare,) = catalogue(BARE)
    write_note(api, bare.id)
    device = Device(api)

    catalogue(FINAL)

    assert [(row["id"], row["title"]) for row in device.rows("paper")] == [(bare.id, FINAL.title)]
    assert [row["paper_id"] for row in device.rows("note")] == [bare.id]


def test_a_preprint_a_conference_paper_and_a_journal_paper_are_one(api):
    preprint = flocks(venue="arXiv", year=2024, links=["arxiv:2401.00001"])
    papers = catalogue(preprint, flocks(venue="JMLR", year=2027), FINAL)

    shown = api.get(f"/papers/{papers[0].id}").json
    assert len(set(papers)) == 1
    assert [one["venue"] for one in shown["appearances"]] == ["ICML", "JMLR", "arXiv"]
    assert len(api.get("/catalogue").json["venues"]) == 3


def test_a_later_edition_of_a_record_updates_the_paper(app):
    catalogue(flocks(url=PMLR, abstract=ABSTRACT.replace("seven", "svn")))
    assert catalogue(FINAL)[0].abstract == ABSTRACT


def test_a_bare_abstract_does_not_tie_two_unrelated_papers_together(app):
    first, _ = catalogue(FINAL, BARE)
    (second,) = catalogue(glaciers(abstract=ABSTRACT, venue="ECCV"))
    catalogue(PaperRecord(abstract=f"{ABSTRACT} Thanks."))
    assert catalogue(FINAL, glaciers(abstract=ABSTRACT, venue="ECCV")) == [first, second]
    assert first is not second


def test_similar_titles_in_one_file_are_sibling_papers(admin_api):
    siblings = catalogue(flocks(abstract=None), flocks(abstract=None, title=LISTED.title))
    assert len(set(siblings)) == 2
    assert admin_api.get("/admin/review").json["total"] == 1


def test_a_retitled_record_joins_the_closer_of_two_sibling_papers(app):
    sibling = flocks(title="Offline Voting among Large Networks", abstract=None)
    _, paper = catalogue(sibling, flocks(abstract=None))
    assert catalogue(flocks(title="Sleepy Flocks: Voting among Networks", abstract=None)) == [paper]


def test_a_private_copy_gives_way_to_the_catalogue_and_none_of_its_text_goes_along(api, admin_api):
    draft = f"{ABSTRACT} Ask Mary."
    private = save(api, FLOCKS, abstract=draft, url="https://drive.example.org/secret")
    write_note(api, private)
    device = Device(api)

    (paper,) = catalogue(FINAL)

    assert [row["id"] for row in device.rows("paper")] == [paper.id]
    assert private in device.rows("paper")[0]["aliases"]
    assert [row["paper_id"] for row in device.rows("note")] == [paper.id]
    public = admin_api.get(f"/papers/{paper.id}").text
    assert "Ask Mary" not in public
    assert "secret" not in public
    assert admin_api.get(f"/papers/{private}").status_code == 404
    assert admin_api.get("/admin/merges").json["total"] == 0


def test_an_admin_can_give_a_wrongly_joined_private_paper_back(api, admin_api):
    private = save(api, FLOCKS, abstract="My own draft")
    write_note(api, private)
    (paper,) = catalogue(FINAL)

    (merge,) = admin_api.get("/admin/merges", paper_id=paper.id).json["merges"]
    assert merge["merged"]["title"] is None
    assert admin_api.post(f"/admin/merges/{merge['id']}/undo").status_code == 204

    assert api.get(f"/papers/{private}").json["abstract"] == "My own draft"
    assert [row["paper_id"] for row in api.rows("note")] == [private]
    assert admin_api.get(f"/papers/{private}").status_code == 404
