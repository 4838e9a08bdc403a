"""What a member says of a paper, by a file, a page or an edit, stays where they put it."""

import json
from pathlib import Path

import pytest

from postil.papers.texts import texts_of
from postil.records.item_types import REQUIRED
from tests.support.account_export import export
from tests.support.factories import AccountFactory
from tests.support.lab import Device, Lab
from tests.support.papers import FLOCKS, GLACIERS, catalogue, flocks, import_file, save, write_note

DOI = "10.1000/flocks"
WRONG = {"title": "Sleepy floks (for the rebuttal)", "year": 2051, "links": [DOI]}
RIGHT = FLOCKS | {"links": [DOI]}


@pytest.fixture
def stranger(api_for):
    return api_for(AccountFactory())


@pytest.fixture
def lab(api_for):
    return Lab(api_for)


def shown(api, paper_id):
    return api.get(f"/papers/{paper_id}").json


def edit(api, paper_id, changes=None, **options):
    return api.patch(f"/papers/{paper_id}", {"changes": changes or {}, **options})


def bibtex(api, paper_id):
    return api.get(f"/papers/{paper_id}/citation", format="bibtex").json["text"]


def all_replies(api, paper_id):
    probe = {"identifiers": [DOI]}
    return " ".join(
        [
            api.get(f"/papers/{paper_id}").text,
            str(api.pull()),
            api.post("/papers/recognise", {"probes": [probe]}).text,
            api.post("/lookup", {"text": DOI}).text,
            str(api.get("/search", q="sleepy rebuttal").json["hits"]),
            bibtex(api, paper_id),
            export(api).decode(),
        ]
    )


def test_two_who_save_one_doi_each_see_their_own_text(api, stranger):
    paper_id = save(stranger, WRONG)
    assert save(api, RIGHT) == paper_id

    assert "rebuttal" not in all_replies(api, paper_id)
    assert "Lovelace" not in all_replies(stranger, paper_id)
    assert (shown(api, paper_id)["year"], shown(stranger, paper_id)["year"]) == (2025, 2051)
    assert {text.spaces[0]: text.versions[0].year for text in texts_of([paper_id])} == {
        api.account_id: 2025,
        stranger.account_id: 2051,
    }


def test_a_strangers_text_recognises_and_finds_nothing(api, stranger):
    save(stranger, RIGHT)
    save(api, {"links": [DOI]})
    probes = [{"title": FLOCKS["title"], "authors": FLOCKS["authors"]}]
    assert api.post("/papers/recognise", {"probes": probes}).json["papers"] == [None]
    assert api.get("/search", q="flocks").json["hits"] == []
    assert len(stranger.get("/search", q="flocks").json["hits"]) == 1


def test_nothing_that_a_stranger_does_shows_in_a_pull(api, stranger):
    paper_id = save(api, RIGHT)
    before = api.pull()
    save(stranger, WRONG)
    edit(stranger, paper_id, {"volume": "7"})
    after = api.pull()
    assert (after["spaces"], after["changes"]) == (before["spaces"], before["changes"])


def test_a_team_gets_a_paper_as_it_was_when_put_there_without_what_is_personal(lab):
    private = {"url": "https://drive.example.org/secret", "csl": {"note": "secret remark"}}
    paper_id = save(lab.editor, WRONG | private)
    edit(lab.editor, paper_id, {"title": "Sleepy Flocks", "citation-key": "secretkey"})

    lab.add(paper_id)
    edit(lab.editor, paper_id, {"title": "A later secret"})
    save(lab.editor, RIGHT, abstract="Another secret")

    link = lab.owner.put(f"/lists/{lab.list_id}/links/public").json["public"]
    public = lab.owner.get(f"/public/{link.rpartition('/')[2]}")
    assert [paper["title"] for paper in public.json["papers"]] == ["Sleepy Flocks"]
    replies = all_replies(lab.viewer, paper_id) + public.text
    assert "secret" not in replies
    assert "rebuttal" not in replies


def test_ones_own_file_outranks_what_a_teammate_put_in_the_team(lab):
    paper_id = save(lab.editor, RIGHT, year=1925)
    lab.add(paper_id)
    assert save(lab.viewer, RIGHT, abstract=None) == paper_id
    assert [shown(one, paper_id)["year"] for one in (lab.viewer, lab.owner)] == [2025, 1925]


def test_an_edit_is_for_its_author_alone_and_can_be_taken_back(api, stranger):
    (paper,) = catalogue(flocks(links=[DOI]))
    original = bibtex(api, paper.id)
    changes = {
        "type": "thesis",
        "title": "Drowsy Flocks",
        "author": [{"family": "Van Reed", "given": "Una"}],
        "issued": {"raw": "2019-03"},
        "container-title": None,
        "DOI": "https://doi.org/10.1000/DROWSY",
        "citation-key": "reed19",
    }

    edited = edit(api, paper.id, changes).json

    assert [edited[name] for name in ("authors", "year", "venue")] == [["Una Van Reed"], 2019, None]
    assert (edited["identifiers"], edited["missing"]) == (["doi:10.1000/drowsy"], ["publisher"])
    assert bibtex(api, paper.id).startswith("@phdthesis{reed19,")
    assert api.post("/lookup", {"text": "10.1000/drowsy"}).json["match"]["id"] == paper.id
    assert "rowsy" not in all_replies(stranger, paper.id)
    edit(api, paper.id, restore=list(changes))
    assert bibtex(api, paper.id) == original


def test_a_teams_editors_edit_for_the_team_and_a_members_own_edit_comes_first(lab):
    paper_id = save(lab.editor, RIGHT)
    team = {"team_id": lab.id}
    assert edit(lab.editor, paper_id, {"volume": "1"}, **team).status_code == 422
    lab.add(paper_id)
    device = Device(lab.viewer)

    assert edit(lab.viewer, paper_id, {"volume": "1"}, **team).status_code == 403
    edit(lab.owner, paper_id, {"volume": "2", "page": "3--4"}, **team)

    assert device.rows("paper")[0]["csl"]["volume"] == "2"
    edit(lab.viewer, paper_id, {"volume": "9"})
    cited = [shown(one, paper_id)["csl"] for one in (lab.viewer, lab.editor)]
    assert [(one["volume"], one["page"]) for one in cited] == [("9", "3-4"), ("2", "3-4")]


def test_an_edit_stays_on_devices_when_its_paper_is_no_longer_saved(lab):
    paper_id, device = lab.listed_paper(), Device(lab.viewer)
    lab.viewer.mutate("reading.set", paper_id=paper_id, status="read")
    edit(lab.viewer, paper_id, {"title": "My title"})
    lab.viewer.mutate("reading.set", paper_id=paper_id, status=None)
    assert "My title" in [row["title"] for row in device.rows("paper")]


def test_a_member_who_leaves_keeps_their_papers_as_the_team_had_them(lab):
    paper_id = save(lab.editor, WRONG)
    lab.add(paper_id)
    write_note(lab.viewer, paper_id)
    edit(lab.owner, paper_id, {"title": "Sleepy Flocks"}, team_id=lab.id)

    lab.remove(lab.viewer)
    edit(lab.owner, paper_id, {"title": "Since then"}, team_id=lab.id)

    assert [shown(lab.viewer, paper_id)[name] for name in ("title", "year")] == [
        "Sleepy Flocks",
        2051,
    ]


def test_a_bare_link_to_a_teams_paper_keeps_its_text_when_the_team_drops_it(lab):
    paper_id = save(lab.editor, RIGHT)
    lab.add(paper_id)
    save(lab.viewer, {"links": [DOI]})
    lab.editor.mutate("entry.remove", list_id=lab.list_id, paper_ids=[paper_id])
    assert shown(lab.viewer, paper_id)["title"] == FLOCKS["title"]


def test_an_edit_outlives_the_next_import_and_a_merge_into_the_catalogue(api):
    file = "@article{a, title={On the flow of low weirs}, author={Reed, Una}, journal={Weirs}}"
    import_file(api, file)
    (paper,) = api.rows("paper")
    edit(api, paper["id"], {"title": "Something else", "author": None})

    assert import_file(api, file)["unchanged"] == 1
    (known,) = catalogue(flocks(title="On the flow of low weirs", authors=["Una Reed"]))

    assert [(one["id"], one["title"]) for one in api.rows("paper")] == [
        (known.id, "Something else")
    ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"colour": "red"}, "no field 'colour'"),
        ({"type": "poem"}, "type must be a CSL type"),
        ({"DOI": "2501.00001"}, "DOI must be a valid identifier"),
        ({"URL": "javascript:alert(1)"}, "URL must be an address"),
        ({"citation-key": "a b"}, "no space"),
        ({"title": {"a": 1}}, "title must be"),
        ({"title": "x" * 2001}, "2,000 characters"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_with_its_cause(api, changes, cause):
    assert cause in edit(api, save(api, FLOCKS), changes).json["error"]["message"]


@pytest.mark.parametrize(
    ("lines", "cited"),
    [
        (["Una Reed, Li Wei, and Jo van Eyck"], "Reed, Una and Wei, Li and van Eyck, Jo"),
        (["Reed, U.; Wei, L. et al."], "Reed, U. and Wei, L. and others"),
        (["Reed, U., Wei, L., &", "Eyck, J."], "Reed, U. and Wei, L. and Eyck, J."),
        (["Reed, Una and Wei, Li"], "Reed, Una and Wei, Li"),
        (["Una Reed1,2*, Li Wei†, Jo Eyck³"], "Reed, Una and Wei, Li and Eyck, Jo"),
        (["Una Reed,", "and Li Wei et al."], "Reed, Una and Wei, Li and others"),
        (["Ruiz Paz, Ana Sol", "King, Jr., Al"], "Ruiz Paz, Ana Sol and King, Jr., Al"),
        (["Food and Water Agency", {"literal": "A; B"}], "{Food and Water Agency} and {A; B}"),
    ],
)
def test_a_pasted_byline_is_cited_as_its_names(api, lines, cited):
    edit(api, paper_id := save(api, FLOCKS), {"author": lines})
    assert f"author = {{{cited}}}," in bibtex(api, paper_id)


def test_what_people_type_around_a_value_or_for_none_is_not_cited(api):
    typed = {"author": ["Anonymous"], "editor": [{"literal": "others"}], "issued": {"raw": "0"}}
    typed |= {"page": "pp. 3 – 9", "DOI": "https://doi.org/10.1000/Weirs."}
    csl = edit(api, save(api, FLOCKS), typed).json["csl"]
    assert [csl.get(name) for name in typed] == [None, None, None, "3-9", "10.1000/weirs"]


def test_a_key_moves_to_another_paper_whichever_is_exported_next(api):
    a, b = save(api, FLOCKS), save(api, GLACIERS)
    key = bibtex(api, a).split("{")[1].split(",")[0]
    edit(api, a, {"citation-key": "other"})
    edit(api, b, {"citation-key": key})
    assert [f"{{{key}," in bibtex(api, b), "{other," in bibtex(api, a)] == [True, True]


PREPRINT = FLOCKS | {"venue": "bioRxiv", "year": 2024, "links": ["10.1101/2024.01.02.100001"]}
PUBLISHED = RIGHT | {"abstract": None, "csl": {"type": "paper-conference", "page": "1-9"}}


@pytest.mark.parametrize("order", [(PREPRINT, PUBLISHED), (PUBLISHED, PREPRINT)])
def test_a_preprint_in_a_library_is_cited_as_published(api, order):
    (paper_id,) = {save(api, claim) for claim in order}
    paper = shown(api, paper_id)
    assert (paper["venue"], paper["year"], paper["abstract"]) == ("ICML", 2025, FLOCKS["abstract"])
    assert (paper["csl"]["DOI"], paper["csl"]["page"]) == (DOI, "1-9")


def test_a_citation_takes_no_doi_from_another_publication(api):
    save(api, PREPRINT)
    assert "10.1101" not in bibtex(api, save(api, FLOCKS))


def test_a_stub_fills_in_from_its_papers_page_and_from_no_other(api):
    pdf = "https://example.org/flocks.pdf"
    paper_id = save(api, {"title": "read by Friday", "url": pdf})
    assert shown(api, paper_id)["missing"] == ["author", "issued"]

    api.mutate("paper.fill", paper_id=paper_id, claim=GLACIERS)
    assert shown(api, paper_id)["authors"] == []
    api.mutate("paper.fill", paper_id=paper_id, claim=FLOCKS | {"pdf_url": pdf})

    assert {name: shown(api, paper_id)[name] for name in FLOCKS} == FLOCKS


def test_the_client_is_tested_with_what_each_type_needs_here():
    needs = json.loads((Path(__file__).parents[2] / "fixtures/citation-needs.json").read_text())
    assert needs == {kind: [*names] for kind, names in REQUIRED.items()} | {"map": ["title"]}


def test_of_two_papers_that_came_with_one_key_the_first_keeps_it(api):
    a, b = catalogue(flocks(citation_key="k"), flocks(**GLACIERS, citation_key="k"))
    assert ["{k-a," in bibtex(api, b.id), "{k," in bibtex(api, a.id)] == [True, True]


def test_a_made_up_key_spells_any_script_in_latin_letters(api):
    paper_id = save(api, {"title": "Плотины", "authors": ["Анна Белова"], "year": 1960})
    assert "{belova1960plotiny," in bibtex(api, paper_id)


def notes_by_paper(api):
    return {note["body"]: note["paper_id"] for note in api.rows("note")}


def test_a_member_merges_and_parts_their_papers_whoever_else_has_the_doi(api, stranger):
    kept, merged = save(api, GLACIERS), save(api, RIGHT)
    write_note(api, kept, "ice")
    write_note(api, merged, "birds")
    write_note(stranger, save(stranger, RIGHT), "theirs")
    theirs = stranger.pull()["changes"]

    assert (
        api.post(f"/papers/{kept}/merge", {"merge_id": merged}).json["title"] == GLACIERS["title"]
    )

    assert notes_by_paper(api) == {"ice": kept, "birds": kept}
    assert shown(api, merged)["id"] == save(api, RIGHT) == kept
    versions = api.get(f"/papers/{kept}/own-versions").json["versions"]
    version_id = next(one["id"] for one in versions if one["title"] == FLOCKS["title"])
    assert api.post(f"/papers/{kept}/part", {"version_id": version_id}).json["id"] == merged
    assert notes_by_paper(api) == {"ice": kept, "birds": merged}
    assert shown(api, kept)["identifiers"] == []
    assert stranger.pull()["changes"] == theirs


def test_a_record_that_was_parted_from_a_catalogue_paper_stays_apart(api, admin_api):
    (paper,) = catalogue(flocks())
    mine = FLOCKS | {"venue": "Flock Workshop"}
    assert save(api, mine) == paper.id
    (version,) = api.get(f"/papers/{paper.id}/own-versions").json["versions"]

    parted = api.post(f"/papers/{paper.id}/part", {"version_id": version["id"]}).json

    catalogue(flocks(links=[DOI]))
    assert save(api, mine) == parted["id"] != paper.id
    assert [row["id"] for row in api.rows("reading")] == [parted["id"]]
    api.post(f"/papers/{paper.id}/merge", {"merge_id": parted["id"]})
    merges = admin_api.get("/admin/merges", paper_id=paper.id).json["merges"]
    assert parted["id"] not in str(merges)


def test_a_paper_of_a_team_or_the_catalogue_cannot_be_merged_away(lab):
    (known,) = catalogue(flocks())
    own, teams = save(lab.editor, {"title": "Mine"}), save(lab.editor, GLACIERS)
    lab.add(teams)
    for other, cause in ((known.id, "Only an admin"), (teams, "A team holds")):
        reply = lab.editor.post(f"/papers/{own}/merge", {"merge_id": other})
        assert cause in reply.json["error"]["message"]


def test_one_members_wrong_title_does_not_move_anothers_paper_into_the_catalogue(api, stranger):
    paper_id = save(api, RIGHT)
    save(stranger, {"links": [DOI]})
    edit(stranger, paper_id, {"title": GLACIERS["title"], "author": [{"literal": "Mary Anning"}]})
    catalogue(flocks(**GLACIERS))
    assert shown(api, paper_id)["id"] == paper_id
