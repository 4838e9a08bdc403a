import pytest

from tests.support.factories import PaperFactory
from tests.support.papers import ABSTRACT, FLOCKS, catalogue, flocks, glaciers

TITLE = FLOCKS["title"]
LINKS = [
    "arxiv:2501.00001",
    "doi:10.1234/flocks.7",
    "openreview:AbCdEfGh12",
    "pmlr:v267/lovelace25a",
    "https://icml.cc/virtual/2025/poster/40001",
]


@pytest.fixture
def paper(shelf, index):
    (imported,) = catalogue(flocks(links=LINKS))
    index()
    return imported.id


@pytest.fixture
def look_up(api):
    def ask(text):
        reply = api.post("/lookup", {"text": text})
        assert reply.status_code == 200, reply.text
        return reply.json

    return ask


@pytest.fixture
def named(look_up):
    return lambda text: (look_up(text)["match"] or {}).get("id")


def test_every_form_of_an_identifier_names_the_paper(api, named, paper):
    texts = [
        "2501.00001v3",
        " arXiv:2501.00001 [cs.LG] ",
        "https://arxiv.org/pdf/2501.00001v2.pdf",
        "https://doi.org/10.48550/arXiv.2501.00001",
        "DOI: 10.1234/FLOCKS.7.",
        "https://openreview.net/pdf?id=AbCdEfGh12",
        "<https://proceedings.mlr.press/v267/lovelace25a.html>",
        "icml.cc/virtual/2025/poster/40001",
        "https://www.google.com/url?sa=D&q=https://openreview.net/forum?id%3DAbCdEfGh12&ust=1",
        "https://scholar.google.com/scholar_url?url=https://arxiv.org/pdf/2501.00001&hl=en",
        "https://filter.example/?url=https%3A%2F%2Farxiv.org%2Fabs%2F2501.00001&data=05",
        "Lovelace et al. An earlier title. arXiv preprint arXiv:2501.00001, 2025.",
    ]
    assert [text for text in texts if named(text) != paper] == []
    reply = api.post("/lookup", {"url": texts[2]}).json
    assert (reply["match"]["id"], reply["reason"]) == (paper, "The arXiv id matches.")


def test_an_identifier_in_the_search_box_finds_its_paper(found, paper):
    assert found("2501.00001") == found("https://arxiv.org/abs/2501.00001v2") == [paper]


def test_a_citation_is_not_taken_for_the_later_paper_that_quotes_it(named, index):
    title = "A drowsy quorum of songbirds outvotes any single vigilant owl"
    PaperFactory(authors=["Ada Lovelace"], abstract=f"We improve on “{title}” by Lovelace.")
    index()
    assert named(f"Lovelace (2021). {title}.") is None


def test_a_title_names_the_paper_bare_or_in_any_style_of_citation(named, paper):
    texts = [
        TITLE,
        TITLE.upper().replace(" AMONG", "\nAMONG"),
        TITLE.replace("Networks", "Netwroks"),
        f"Lovelace, A., du Châtelet, É., & Zhenyi, W. (2025). {TITLE}. In ICML (pp. 1-9).",
        f"[3] A. Lovelace et al., “{TITLE},” in Proc. ICML, 2025.",
        f'Lovelace, Ada, et al. "{TITLE.lower()}." arXiv preprint (2024).',
        f"Lovelace, A., Zhenyi, W.: {TITLE}. In: ICML. Springer (2025)",
        f"Lovelace A, du Chatelet E. {TITLE}. Proc Mach Learn Res. 2025;267:1-9.",
        f"Lovelace, A. (2025) ‘{TITLE}’, ICML.",
        f"{TITLE}\nAda Lovelace, Émilie du Châtelet, Wang Zhenyi",
        f"[2501.99999] {TITLE}",
        f"@inproceedings{{k, title = {{{{Sleepy}} {TITLE[7:]}}}, author = {{Lovelace, Ada}}}}",
        "@misc{k, title={An Earlier Title}, eprint={2501.00001}, archivePrefix={arXiv}}",
    ]
    assert [text for text in texts if named(text) != paper] == []


def test_a_passage_names_the_paper_as_copied_from_a_page_or_a_pdf(named, paper, shelf):
    texts = [
        ABSTRACT,
        "show that the ﬂock’s re-\ngret grows as O(√T) even when half of its mem-\nbers are asleep",
        "the flock's regret grows as O ( T ) O(\\sqrt{T}) even when half of its members are asleep",
        "members are asleep. Experiments on textbfseven birdsong datasets agree with the theory",
        f"{TITLE}\nAda Lovelace\nAbstract: {ABSTRACT}",
    ]
    assert [text for text in texts if named(text) != paper] == []
    assert named("跳过部分网络层的方法，在保持准确率的同时") == shelf["chinese"]


def test_a_near_miss_is_no_match_but_has_the_paper_as_a_candidate(look_up, paper):
    for text in (
        f"Lovelace, A. (2026). {TITLE}, Part II. In ICML.",
        f"Lovelace, A. (2026). {TITLE} with Memory. In ICML.",
        f"Lovelace, A. (2026). {TITLE.replace('Small', 'Large')}. In ICML.",
        f"Lovelace, A. (2026). {TITLE.replace('Sleepy', 'Sleety')}. In ICML.",
        f"Somerville, M. (2019). {TITLE}. In NeurIPS.",
        "Online Voting among Small Networks",
        "We teach a flock of small networks to sing in tune with each other, and show that the "
        "flock's harmony improves even when half of its members are deaf.",
    ):
        reply = look_up(text)
        assert reply["match"] is None, text
        assert reply["candidates"][0]["id"] == paper, text


def test_unknown_things_and_stock_phrases_match_nothing(look_up, paper):
    for text in ("2501.99999", "https://example.org/paper", "and show that the", "?!", "zzz qqq"):
        assert look_up(text)["match"] is None, text
    assert look_up("2501.99999")["reason"] == "No paper in your library has this arXiv id."


def test_authors_tell_two_papers_of_one_title_apart(look_up, named, index):
    ours, theirs = (PaperFactory(title="On Moss", authors=[name]) for name in ("A. Li", "B. Chen"))
    index()
    assert named("Chen, B. (2025). On moss. ICML.") == theirs.id
    reply = look_up("On Moss")
    assert (reply["match"], reply["reason"]) == (None, "Several papers have this title.")
    assert {candidate["id"] for candidate in reply["candidates"]} == {ours.id, theirs.id}


def test_a_doi_given_to_two_papers_needs_the_title_to_decide(look_up, named, paper, index):
    (other,) = catalogue(glaciers(links=["doi:10.1234/flocks.7"]))
    index()
    assert len(look_up("10.1234/flocks.7")["candidates"]) == 2
    assert named(f"Anning, M. {other.title}. doi:10.1234/flocks.7") == other.id


def test_a_passage_that_cites_a_paper_is_not_that_paper(named, paper):
    assert (
        named(
            "Our method improves on the voting scheme of arXiv:2501.00001 by letting each member "
            "choose when it sleeps, which we analyse under adversarial noise."
        )
        is None
    )


def test_a_batch_answers_each_text_in_order(api, paper):
    results = api.post("/lookup/batch", {"texts": ["nothing", TITLE, ""]}).json["results"]
    assert [result["match"] and result["match"]["id"] for result in results] == [None, paper, None]


def test_a_missing_or_overlong_text_is_refused_clearly(api):
    refusals = {
        "/lookup": [{}, {"text": " "}, {"text": "x" * 20_001}],
        "/lookup/batch": [{"texts": ["x"] * 501}, {"texts": ["x" * 20_000] * 100}],
    }
    messages = [
        api.post(path, body).json["error"]["message"]
        for path, bodies in refusals.items()
        for body in bodies
    ]
    assert messages == [
        "Give a text or a url to look up.",
        "Give a text or a url to look up.",
        "text is longer than 20,000 characters.",
        "texts has more than 500 items.",
        "The texts have more than 1,000,000 characters in all.",
    ]
