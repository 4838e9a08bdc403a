"""Which paper a PDF joins."""

import pytest

from postil.core.ids import new_id
from postil.records.record import PaperRecord
from tests.support.factories import AccountFactory
from tests.support.lab import Lab
from tests.support.papers import OTHER_ABSTRACT, catalogue, save
from tests.support.pdfs import ABSTRACT, AUTHORS, TITLE, paper_pdf, paragraph, pdf_of, upload

PEBBLES = {"title": TITLE, "authors": AUTHORS, "abstract": ABSTRACT}
GLACIERS = {"title": "Tracking Glaciers from Orbit", "authors": ["Inge Lehmann"]}
IMPRINT = "© 2024 Shingle Press. https://doi.org/10.5555/own"


def known(**details):
    return catalogue(PaperRecord(**details))[0].id


def paper_of(api, file):
    return api.get(f"/papers/{file['paper_id']}").json


@pytest.mark.parametrize(
    "printed",
    [
        {"abstract": ""},
        {"title": "Storms and Stones: A Census"},
        {"authors": ["Anonymous Authors"]},
        {"authors": ["ada author and ben builder", "Pebble Working Group"], "abstract": ""},
    ],
    ids=["no abstract", "retitled", "anonymous", "names that were misread"],
)
def test_a_pdf_joins_its_paper(api, printed):
    paper_id = known(**PEBBLES)
    file = upload(api, paper_pdf(**printed))
    assert (file["paper_id"], file["candidate_ids"]) == (paper_id, [])


def test_a_pdf_with_no_record_makes_one_which_its_next_version_joins(api, api_for):
    theirs = upload(api_for(AccountFactory()), paper_pdf())
    file = upload(api, paper_pdf(footer=IMPRINT))
    paper = paper_of(api, file)
    assert {name: paper[name] for name in PEBBLES} == PEBBLES
    assert paper["identifiers"] == ["doi:10.5555/own"]
    assert paper["id"] != theirs["paper_id"]
    assert file["candidate_ids"] == []
    assert upload(api, paper_pdf(pages=["A new appendix."]))["paper_id"] == paper["id"]


def test_an_identifier_that_the_first_page_cites_neither_joins_nor_is_kept(api):
    cited = {
        known(**GLACIERS, links=["10.5555/cited"]),
        known(title="Counting Pebbles, Slowly", authors=AUTHORS, links=["arXiv:2401.01234"]),
        save(api, {"url": "https://arxiv.org/abs/2402.04321"}),
    }
    footer = "© 2024. See arXiv:2401.01234 and\nhttps://doi.org/10.5555/cited\narXiv:2402.04321v1"
    file = upload(api, paper_pdf(footer=footer))
    assert file["paper_id"] not in cited
    assert (paper_of(api, file)["identifiers"], file["candidate_ids"]) == ([], [])


def test_arxivs_stamp_joins_a_link_that_was_saved_without_a_title(api):
    paper_id = save(api, {"url": "https://arxiv.org/abs/2402.04321"})
    stamp = (30, 300, 20, "arXiv:2402.04321v2 [cs.LG] 3 Mar 2024", "sideways")
    file = upload(api, pdf_of([*paragraph(TITLE, size=17), *paragraph(ABSTRACT, 600), stamp]))
    assert file["paper_id"] == paper_id
    assert paper_of(api, file)["title"] == TITLE


@pytest.mark.parametrize(
    ("record", "printed"),
    [
        (GLACIERS | {"links": ["10.5555/own"]}, {"footer": IMPRINT}),
        (PEBBLES | {"links": ["10.5555/other"]}, {"footer": IMPRINT}),
        (PEBBLES | {"authors": ["Inge Lehmann"]}, {}),
        (PEBBLES, {"authors": ["Inge Lehmann"], "abstract": ""}),
        (PEBBLES, {"authors": [], "abstract": ""}),
    ],
    ids=["only the DOI", "another DOI", "other authors", "only the title", "nothing but a title"],
)
def test_a_doubtful_pdf_gets_a_private_record_and_asks(api, api_for, record, printed):
    paper_id = known(**record)
    file = upload(api, paper_pdf(**printed))
    assert file["candidate_ids"] == [paper_id] != [file["paper_id"]]
    assert paper_of(api, file)["identifiers"] == []
    assert api_for(AccountFactory()).get(f"/papers/{file['paper_id']}").status_code == 404


def test_another_paper_by_the_same_authors_is_not_joined(api):
    paper_id = known(**PEBBLES)
    file = upload(api, paper_pdf(f"{TITLE}, Part II", abstract=OTHER_ABSTRACT))
    assert file["paper_id"] != paper_id


def test_scans_are_named_after_their_files_and_never_join(api):
    first = upload(api, pdf_of([]), name="Reading for Monday and the week after.pdf")
    second = upload(api, pdf_of([], []), name="Reading for Monday and the week after.pdf")
    assert first["paper_id"] != second["paper_id"]
    assert paper_of(api, second)["title"] == "Reading for Monday and the week after"


def test_the_answer_takes_along_all_that_was_put_on_the_private_record(api_for):
    lab, paper_id = Lab(api_for), known(**PEBBLES)
    owner = lab.editor
    file = upload(owner, paper_pdf(authors=[], abstract=""), team_id=lab.id)
    record, list_id = file["paper_id"], new_id()
    source = {"type": "pdf", "sha256": file["sha256"], "page": 1}
    owner.post("/notes", {"paper_id": record, "body": "Mine"})
    lab.owner.post("/notes", {"paper_id": record, "body": "?", "team_id": lab.id, "source": source})
    owner.mutate("list.create", id=list_id, space_id=owner.account_id, name="Monday")
    owner.mutate("entry.add", list_id=list_id, papers=[{"paper_id": record}])

    owner.mutate("file.move", id=file["id"], paper_id=paper_id)

    for kind in ("file", "note", "entry"):
        assert {row["paper_id"] for row in owner.rows(kind)} == {paper_id}, kind
    assert [row["id"] for row in owner.rows("reading")] == [paper_id]
    assert owner.get(f"/files/{file['id']}").json["candidate_ids"] == []
    # A device that was offline still names the old record.
    assert owner.post("/notes", {"paper_id": record, "body": "Late"}).json["paper_id"] == paper_id
    assert paper_of(owner, {"paper_id": paper_id})["authors"] == AUTHORS


def test_the_answer_may_be_that_it_is_another_paper(api):
    known(**PEBBLES)
    file = upload(api, paper_pdf(authors=[], abstract=""))

    api.mutate("file.move", id=file["id"], paper_id=file["paper_id"])

    assert api.get(f"/files/{file['id']}").json == file | {"candidate_ids": []}


def test_a_pdf_fills_in_the_link_that_it_came_with_and_asks_if_the_paper_is_here(api):
    link, paper_id = save(api, {"url": "https://example.org/~ada/1.pdf"}), known(**PEBBLES)
    titled = save(api, GLACIERS)

    file = upload(api, paper_pdf(), paper_id=link)
    supplement = upload(api, paper_pdf(), paper_id=titled)

    assert (file["paper_id"], file["candidate_ids"]) == (link, [paper_id])
    assert {name: paper_of(api, file)[name] for name in PEBBLES} == PEBBLES
    assert supplement["candidate_ids"] == []
    assert paper_of(api, supplement)["title"] == GLACIERS["title"]


def test_a_teammates_own_copy_has_the_teams_highlights(api_for):
    lab = Lab(api_for)
    first = upload(lab.editor, paper_pdf())
    note = {"body": "Eleven?", "quote": {"exact": "We count the pebbles on eleven beaches"}}
    lab.editor.post("/notes", note | {"paper_id": first["paper_id"], "team_id": lab.id})

    own = upload(lab.viewer, paper_pdf(pages=["Another version"]))

    assert [one["id"] for one in lab.viewer.get("/files").json["files"]] == [own["id"]]
    (shown,) = lab.viewer.get("/notes", paper_id=own["paper_id"]).json["notes"]
    assert shown["body"] == "Eleven?"
    assert b"/Highlight" in lab.viewer.get(f"/files/{own['id']}/content", notes="true").data
