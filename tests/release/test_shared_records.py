"""The release kept one text for all who saved a DOI. Each keeps seeing it, and nobody else does."""

import pytest

from tests.support.released import LAB, ReleasedLab

ICE = LAB["papers"]["ice"]
ADA, BO = (f"(SELECT id FROM accounts WHERE name = '{name}')" for name in ("ada", "bo"))
PLOS = "journals.plos.org/plosone/article?id=10.1371/journal.pone.0000001"
ROWS = f"""
INSERT INTO papers VALUES (900, 'shared', 0, 0, 1, 0, '2026-01-01 00:00:00', 'Weirs (rebuttal)',
    '["Una Reed"]', NULL, 'Field Letters', 2051, NULL, NULL, NULL, '{{"volume": "3"}}');
INSERT INTO identifiers VALUES ('doi:10.1000/weirs', 'shared'), ('url:{PLOS}', '{ICE}');
INSERT INTO holdings VALUES ({ADA}, 'shared', NULL), ({BO}, 'shared', NULL);
INSERT INTO own_citations VALUES ({BO}, 'shared', 'bos', '["bos"]', '{{"note": "Only for Bo"}}',
    'https://drive.example.org/bo', NULL);
INSERT INTO own_identifiers VALUES ({BO}, 'arxiv:2401.00001', '{ICE}');
INSERT INTO merges VALUES ('absorbed', '{ICE}', 'draft', '[]',
    '{{"title": "A draft", "year": 2020, "citation": {{"pages": "1--2"}}, "shared": false}}',
    '{{"spaces": ["' || {ADA} || '"], "notes": [], "readings": [], "dismissals": [],
      "entries": {{"from": "draft", "moves": []}}, "citations": [], "identifiers": []}}',
    'Same title', '2026-01-01 00:00:00');
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory, new_database):
    lab = ReleasedLab(tmp_path_factory.mktemp("shared"), ROWS, **new_database())
    with lab.server:
        yield lab


def test_holders_keep_the_text_and_their_own_details_and_a_newcomer_gets_none(lab):
    ada, bo, dara = map(lab.caller, ("ada", "bo", "dara"))
    assert (
        dara.mutate("paper.save", id="x", claim={"links": ["10.1000/weirs"]})["paper_id"]
        == "shared"
    )

    adas, bos, daras = (one.get("/papers/shared").json() for one in (ada, bo, dara))

    assert [one["title"] for one in (adas, bos, daras)] == ["Weirs (rebuttal)"] * 2 + [None]
    assert (adas["csl"]["volume"], bos["csl"]["volume"]) == ("3", "3")
    assert (bos["citation_key"], bos["csl"]["note"]) == ("bos", "Only for Bo")
    assert (bos["url"], adas["url"]) == (
        "https://drive.example.org/bo",
        "https://doi.org/10.1000/weirs",
    )
    assert "Bo" not in str(adas)
    right = {"title": "Weirs", "authors": ["Una Reed"], "year": 2015, "links": ["10.1000/weirs"]}
    bo.mutate("paper.save", id="y", claim=right)
    assert [one.get("/papers/shared").json()["year"] for one in (ada, bo)] == [2051, 2015]


def test_stored_links_still_lead_to_their_papers(lab):
    def found(name, url):
        return (lab.caller(name).post("/lookup", {"url": url}).json()["match"] or {}).get("id")

    assert found("dara", f"https://{PLOS}") == ICE
    assert [found(name, "https://arxiv.org/abs/2401.00001") for name in ("bo", "dara")] == [
        ICE,
        None,
    ]


def test_a_private_papers_merge_into_the_catalogue_can_still_be_undone(lab):
    ada = lab.caller("ada")
    assert ada.post("/admin/merges/absorbed/undo").status_code == 204
    assert ada.get("/papers/draft").json()["csl"]["page"] == "1-2"
    assert lab.caller("dara").get("/papers/draft").status_code == 404
