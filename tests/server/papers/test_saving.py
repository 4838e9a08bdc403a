from datetime import timedelta

import pytest

from postil.core.db import db, now
from postil.core.ids import new_id
from postil.models.papers import Paper
from postil.papers import cleanup
from tests.support.factories import AccountFactory
from tests.support.lab import Lab
from tests.support.papers import FLOCKS, GLACIERS, catalogue, flocks, glaciers, save, write_note

ARXIV = "https://arxiv.org/abs/2501.00001v2"


@pytest.fixture
def stranger(api_for):
    return api_for(AccountFactory())


def recognised(api, *probes):
    reply = api.post("/papers/recognise", {"probes": list(probes)})
    return [paper and paper["id"] for paper in reply.json["papers"]]


def test_the_id_that_a_client_made_is_an_alias_for_its_account_alone(api, stranger):
    (paper,) = catalogue(flocks())
    assert api.mutate("paper.save", id="mine", claim=FLOCKS) == {"paper_id": paper.id}
    assert api.get("/papers/mine").json["id"] == paper.id
    assert [row["aliases"] for row in api.rows("paper")] == [["mine"]]
    assert stranger.get("/papers/mine").status_code == 404


def test_the_server_assigns_the_id_even_of_a_paper_that_is_new_to_it(api):
    first = api.mutate("paper.save", id="mine", claim=FLOCKS)["paper_id"]
    assert first != "mine"
    assert api.mutate("paper.save", id="mine", claim=FLOCKS)["paper_id"] == first
    assert save(api, FLOCKS) == first


def test_a_manuscript_is_matched_only_against_what_the_saver_sees(api, stranger):
    mine = save(api, FLOCKS)
    assert stranger.get(f"/papers/{mine}").status_code == 404
    assert recognised(stranger, {"title": FLOCKS["title"]}) == [None]
    assert save(stranger, FLOCKS) != mine


def test_anothers_paper_id_is_only_an_alias_and_opens_nothing(api, stranger):
    mine = save(api, FLOCKS)
    stranger.mutate("paper.save", id=mine, claim=GLACIERS)
    assert stranger.get(f"/papers/{mine}").json["title"] == GLACIERS["title"]


def test_all_who_save_a_published_paper_share_its_id_and_none_of_its_text(api, stranger):
    mine = save(api, {"url": "https://drive.example.org/ada/copy.pdf", "links": [ARXIV]})
    assert recognised(stranger, {"identifiers": ["arxiv:2501.00001"]}) == [None]

    assert save(stranger, FLOCKS, url=ARXIV) == mine

    assert "drive.example" not in str(stranger.rows("paper"))
    assert api.get(f"/papers/{mine}").json["title"] is None
    assert recognised(api, {"identifiers": ["url:drive.example.org/ada/copy.pdf"]}) == [mine]


def test_a_false_claim_to_a_doi_does_not_capture_the_real_paper(api, stranger):
    doi = ["10.1000/flocks"]
    assert save(stranger, GLACIERS, links=doi) != save(api, FLOCKS, links=doi)


def test_a_draft_adds_nothing_to_a_record_that_others_see(api, stranger):
    shared = save(stranger, FLOCKS, abstract=None, url=ARXIV)
    save(api, FLOCKS, abstract=None, url=ARXIV)
    assert save(api, FLOCKS, abstract="Confidential") == shared
    assert stranger.get(f"/papers/{shared}").json["abstract"] is None


def test_a_claim_never_changes_a_catalogue_record_but_its_link_works_for_the_saver(api, stranger):
    (paper,) = catalogue(flocks(abstract=None))
    before = stranger.get(f"/papers/{paper.id}").json

    assert save(api, FLOCKS, year=1999, url=ARXIV) == paper.id

    assert stranger.get(f"/papers/{paper.id}").json == before
    assert api.rows("paper")[0]["identifiers"] == ["arxiv:2501.00001"]
    assert recognised(api, {"identifiers": ["arxiv:2501.00001"]}) == [paper.id]
    assert recognised(stranger, {"identifiers": ["arxiv:2501.00001"]}) == [None]


def test_a_claim_never_joins_two_papers(api):
    a, b = catalogue(flocks(links=["doi:10.1000/a"]), glaciers(links=["openreview:bbbbb"]))
    assert save(api, FLOCKS, links=["doi:10.1000/a", "openreview:bbbbb"]) == a.id
    assert api.get("/catalogue").json["papers"] == 2
    assert recognised(api, {"identifiers": ["openreview:bbbbb"]}) == [b.id]


def test_a_teams_record_is_used_by_members_who_save_the_paper_later_or_saved_it_before(api_for):
    lab = Lab(api_for)
    earlier = save(lab.owner, FLOCKS)
    teams = save(lab.editor, FLOCKS)
    lab.add(teams)

    lab.add(earlier, by=lab.owner)

    assert save(lab.viewer, FLOCKS) == teams
    assert [entry["paper_id"] for entry in lab.entries()] == [teams]


def test_a_pages_names_and_venue_are_stored_as_a_files_are(api):
    venue = "International Conference on Machine Learning"
    paper_id = save(api, FLOCKS, authors=["Quill, Ada", "King, Jr., Martin"], venue=venue)
    paper = api.get(f"/papers/{paper_id}").json
    assert (paper["authors"], paper["venue"]) == (["Ada Quill", "Martin King Jr."], "ICML")


def test_only_web_addresses_become_links(api):
    paper_id = save(api, FLOCKS, url="javascript:alert(1)", pdf_url="file:///draft.pdf")
    paper = api.get(f"/papers/{paper_id}").json
    assert (paper["url"], paper["pdf_url"], paper["identifiers"]) == (None, None, [])


@pytest.mark.parametrize(
    ("claim", "cause"), [({"title": " "}, "no title"), ({"title": "x" * 2001}, "2,000 characters")]
)
def test_an_unusable_claim_is_refused_with_its_cause(api, claim, cause):
    assert cause in api.try_mutation("paper.save", id=new_id(), claim=claim)["error"]["message"]


def test_an_unsaved_private_paper_can_be_saved_again_for_a_month_and_is_then_erased(
    api, monkeypatch
):
    dropped, resumed = save(api, FLOCKS), save(api, GLACIERS)
    for paper_id in (dropped, resumed):
        api.mutate("reading.set", paper_id=paper_id, status="read")
        api.mutate("reading.set", paper_id=paper_id, status=None)
    cleanup.delete_orphans()
    write_note(api, resumed)

    monkeypatch.setattr(cleanup, "now", lambda: now() + timedelta(days=31))
    cleanup.delete_orphans()

    assert [paper.id for paper in db.session.query(Paper)] == [resumed]


def test_a_page_of_probes_is_answered_in_order_and_stores_nothing(api):
    a, b, short = catalogue(
        flocks(url=ARXIV), glaciers(), glaciers(title="Ice Flow", abstract=None, year=2020)
    )
    assert recognised(
        api,
        {"title": "Unheard Of"},
        {"abstract": GLACIERS["abstract"].replace("slowly", "slow")},
        {"identifiers": ["arxiv:2501.00001"]},
        {"title": FLOCKS["title"].lower()},
        {"title": FLOCKS["title"], "authors": ["Someone Else"]},
        {"title": "Ice flow"},
        {},
    ) == [None, b.id, a.id, a.id, None, short.id, None]
    assert api.rows("paper") == []


def test_a_title_or_doi_that_two_papers_have_names_neither(api):
    doi = ["doi:10.1000/twice"]
    catalogue(
        flocks(links=doi),
        glaciers(links=doi),
        glaciers(title=FLOCKS["title"], abstract=None, year=2019),
    )
    assert recognised(api, {"title": FLOCKS["title"]}, {"identifiers": doi}) == [None, None]


def test_too_many_probes_are_refused(api):
    reply = api.post("/papers/recognise", {"probes": [{}] * 1001})
    assert (reply.status_code, reply.json["error"]["message"]) == (
        422,
        "probes has more than 1,000 items.",
    )
