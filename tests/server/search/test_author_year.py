import pytest

from tests.support.factories import PaperFactory

AUTHORS = {
    "three": ["Dana Ashgrove", "Bo Lind", "Cy Marsh"],
    "second": ["Bo Lind", "Dana Ashgrove"],
    "particle": ["Lotte van der Meer", "Seán O'Rourke Jr."],
    "stop word": ["Min An", "Cy Marsh", "Bo Lind"],
    "pair 1": ["Cy Marsh", "Bo Lind", "Min An"],
    "pair 2": ["Al Marsh", "Min An", "Bo Lind"],
    "alone": ["Zed Quill"],
}


@pytest.fixture
def papers(index):
    ids = {name: PaperFactory(authors=names, year=2021).id for name, names in AUTHORS.items()}
    PaperFactory(authors=AUTHORS["three"], year=2022)
    PaperFactory(abstract="We follow Ashgrove et al. (2021) and Marsh et al. (2021).", year=2021)
    index()
    return ids


def test_each_form_finds_and_names_the_one_paper_that_fits(api, found, papers):
    expected = {
        "(Ashgrove et al., 2021)": "three",
        "Ashgrove et al. (2021b)": "three",
        "(see, e.g., Ashgrove et al., 2021, pp. 4-5)": "three",
        "Ashgrove, Lind, and Marsh 2021": "three",
        "ashgrove2021": "three",
        "[Lind & Ashgrove 2021]": "second",
        "B. Lind and D. Ashgrove, 2021": "second",
        "van der Meer and O’Rourke (2021)": "particle",
        "An et al., 2021": "stop word",
        "Marsh and An 2021": "pair 2",
        "(Quill, 2021)": "alone",
    }
    names = {paper_id: name for name, paper_id in papers.items()}
    assert {text: names.get(found(text)[0]) for text in expected} == expected
    matches = {text: api.post("/lookup", {"text": text}).json["match"] for text in expected}
    assert {text: match and names.get(match["id"]) for text, match in matches.items()} == expected


def test_several_that_fit_come_first_and_none_is_named(api, found, papers):
    both = {papers["pair 1"], papers["pair 2"]}
    reply = api.post("/lookup", {"text": "(Marsh et al., 2021)"}).json
    assert (reply["match"], {paper["id"] for paper in reply["candidates"]}) == (None, both)
    assert set(found("(Marsh et al., 2021)")[:2]) == both


def test_a_near_fit_is_offered_and_never_named(api, papers):
    for text, near in {
        "Quill et al., 2021": "alone",
        "Quill, 2020": "alone",
        "Ashgorve et al. 2021": "three",
        "Ashgrove et al.": "three",
    }.items():
        reply = api.post("/lookup", {"text": text}).json
        assert reply["match"] is None, text
        assert papers[near] in [paper["id"] for paper in reply["candidates"]], text
