"""Searching inside PDFs, looking their passages up, and linking their references."""

import pytest

from tests.support.factories import PaperFactory
from tests.support.lab import Lab
from tests.support.papers import save
from tests.support.pdfs import paper_pdf, upload

SENTENCE = "Limpets cling to the larger stones and so keep them from rolling during a winter storm."
SHUFFLED = (
    "During winter a storm keeps larger limpets from rolling, and so the stones cling to them."
)
GLACIERS = {
    "title": "Tracking Glaciers from Orbit with Graph Networks",
    "authors": ["Inge Lehmann"],
}
DRAFT = {"title": "Quokkas Prefer Smooth Gravel to Sharp Sand", "authors": ["Mary Anning"]}
ABSENT = "Why dunes wander slowly across deserts whenever seasonal winds reverse direction"
REFERENCES = f"""References
[1] I. Lehmann. {GLACIERS["title"]}. Ice, 2021.
[2] M. Anning. {DRAFT["title"]}. Unpublished, 2024.
[3] R. Bagnold. {ABSENT}. Sand, 1941.
[4] R. Bagnold. Against {GLACIERS["title"].lower()}, a reply to Lehmann. Sand, 2022."""
PAGES = [
    SHUFFLED,
    f"Seaweed is slippery. {SENTENCE} Barnacles gather where",
    "currents bring plankton close to sheltered granite ledges.",
    REFERENCES,
]


@pytest.fixture
def lab(api_for):
    return Lab(api_for)


@pytest.fixture
def file(lab, index):
    file = upload(lab.editor, paper_pdf(pages=PAGES), team_id=lab.id)
    index()
    return file


def pages(caller, q):
    return [hit["page"] for hit in caller.get("/files/search", q=q).json["hits"]]


def looked_up(caller, text):
    return (caller.post("/lookup", {"text": text}).json["match"] or {}).get("id")


def test_a_sentence_finds_its_page_first_whatever_its_typo(lab, file):
    reply = lab.viewer.get("/files/search", q=SENTENCE).json
    hit = reply["hits"][0]
    assert not reply["degraded"]
    assert (hit["paper"]["id"], hit["file_id"], hit["page"]) == (file["paper_id"], file["id"], 3)
    assert hit["snippet"][hit["marks"][0][0] :].startswith(hit["find"])
    assert hit["find"] == "Limpets cling to the larger stones"
    for right, wrong in (
        ("Limpets", "Kimpets"),
        ("cling", "clnig"),
        ("storm", "stone"),
        ("the l", "thel"),
        ("larger stones", '"larger stnes"'),
        ("winter", "-winter"),
    ):
        assert pages(lab.viewer, SENTENCE.replace(right, wrong))[0] == 3
    for q in "barnacle", "barnakles", "varnacles", "slippery barn":
        assert pages(lab.viewer, q) == [3], q
    assert pages(lab.viewer, '"larger limpets"') == [2]
    assert pages(lab.viewer, "limpets -seaweed") == [2]
    for q in "", "the", "limpets plankton", "zebras", "'] OR scopes EXISTS":
        assert pages(lab.viewer, q) == [], q


def test_only_those_who_hold_a_file_find_it_and_taking_it_away_acts_at_once(lab, file, api, index):
    def finds(caller):
        return bool(pages(caller, "limpets")), bool(looked_up(caller, SENTENCE))

    assert (finds(api), finds(lab.viewer)) == ((False, False), (True, True))
    lab.editor.mutate("file.unshare", id=file["id"], team_id=lab.id)
    assert (finds(lab.viewer), finds(lab.editor)) == ((False, False), (True, True))
    lab.editor.mutate("file.share", id=file["id"], team_id=lab.id)
    assert api.get("/health").json["index_pending"]
    index()
    assert finds(lab.viewer) == (True, True)
    lab.remove(lab.viewer)
    assert finds(lab.viewer) == (False, False)
    lab.editor.mutate("file.delete", id=file["id"])
    assert finds(lab.editor) == (False, False)


def test_without_the_index_the_database_answers(api):
    upload(api, paper_pdf(pages=PAGES))
    reply = api.get("/files/search", q=SENTENCE.replace("winter", "wintre")).json
    assert (reply["degraded"], reply["hits"][0]["page"]) == (True, 3)


def test_a_passage_names_its_paper_but_a_reference_does_not_name_the_paper_that_cites_it(lab, file):
    reply = lab.viewer.post("/lookup", {"text": SENTENCE}).json
    assert reply["match"]["id"] == file["paper_id"]
    assert reply["reason"] == "This text is on page 3 of its PDF."
    over_the_page = "Barnacles gather where currents bring plankton close to sheltered granite"
    assert looked_up(lab.viewer, over_the_page) == file["paper_id"]
    for text in (
        ABSENT,
        f"R. Bagnold. {ABSENT}. Sand, 1941.",
        SENTENCE.replace("larger stones and so keep", "rolling storm and keep"),
    ):
        assert looked_up(lab.viewer, text) is None


def test_references_are_linked_as_each_reader_may_see_them(lab, file, api, index):
    def linked(caller):
        found = caller.get(f"/files/{file['id']}/references").json["references"]
        assert [(one["label"], one["page"]) for one in found] == [(label, 5) for label in "1234"]
        return [one["match"] and one["match"]["id"] for one in found]

    def citing(caller, paper_id):
        found = caller.get(f"/papers/{paper_id}/citing").json["citing"]
        return [(one["paper"]["id"], one["file_id"], one["label"]) for one in found]

    assert linked(lab.viewer) == [None] * 4
    glaciers, draft = PaperFactory(**GLACIERS).id, save(lab.editor, DRAFT)
    part_of_a_title = PaperFactory(title="Why Dunes Wander", authors=["Ralph Bagnold"]).id
    index()
    assert linked(lab.editor) == [glaciers, draft, None, None]
    assert linked(lab.viewer) == [glaciers, None, None, None]
    assert citing(lab.viewer, glaciers) == [(file["paper_id"], file["id"], "1")]
    assert citing(lab.editor, draft) == [(file["paper_id"], file["id"], "2")]
    assert citing(lab.viewer, part_of_a_title) == citing(api, glaciers) == []
