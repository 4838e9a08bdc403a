"""Which paper a PDF joins."""

import pytest

from postil.records.record import PaperRecord
from tests.support.factories import AccountFactory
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
