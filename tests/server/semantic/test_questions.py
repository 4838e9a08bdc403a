import pytest

from postil.records.record import PaperRecord
from postil_search.semantic.client import ModelClient, ModelError
from tests.support.factories import AccountFactory
from tests.support.papers import catalogue, save
from tests.support.semantic import SNOW, THAW


def test_a_question_finds_papers_that_share_no_word_with_it_and_says_so(api, names):
    reply = api.get("/search", q=THAW, facets=True)

    assert sorted(names(reply)) == ["ice", "shelves"]
    assert all(hit["by_meaning"] for hit in reply.json["hits"])
    assert reply.json["total"] == 2
    assert {venue["count"] for venue in reply.json["facets"]["venue"]} == {1}
    assert names(api.get("/search", q=THAW, meaning=False)) == []


@pytest.mark.parametrize(("typed", "expected"), [(THAW, True), ("tracking glaciers", False)])
def test_the_words_alone_say_whether_to_ask_again(api, shelf, model, typed, expected):
    model.read.clear()

    assert api.get("/search", q=typed, meaning=False).json["question"] is expected
    assert model.read == []


def test_a_hit_that_the_words_found_is_not_said_to_be_found_by_meaning(api, shelf):
    hits = api.get("/search", q="how do honeybees share where food is").json["hits"]

    assert (hits[0]["id"], hits[0]["by_meaning"]) == (shelf["bees"], False)


def test_meaning_puts_the_topic_above_a_paper_that_merely_has_the_words(api, names, index, embed):
    cake = PaperRecord(title="Wedding Cakes", abstract="Skipping sugar makes them cheaper.")
    (decoy,) = catalogue(cake)
    index()
    embed()
    question = "making LLM inference cheaper by skipping parts of the transformer model"

    assert names(api.get("/search", q=question, meaning=False))[0] == decoy.id
    assert names(api.get("/search", q=question))[0] in ("exits", "depth")


@pytest.mark.parametrize(
    ("constraint", "expected"),
    [
        ("venue:ICML", ["ice"]),
        ("-venue:ICML", ["shelves"]),
        ("-radar", ["ice"]),
        ("author:shelvesworth", ["shelves"]),
        ('"ice sheets"', ["ice"]),
        ("year:1999", []),
        ("is:unread", ["shelves"]),
    ],
)
def test_filters_phrases_and_exclusions_bind_hits_by_meaning(
    api, shelf, names, constraint, expected
):
    api.mutate("reading.set", paper_id=shelf["shelves"], status="to_read")

    assert names(api.get("/search", q=f"{constraint} {THAW}")) == expected


def test_the_model_reads_the_words_without_the_filters_between_them(api, shelf, model):
    api.get("/search", q="why do sea-levels year:2025 rise, and -radar when")

    assert model.read[-1] == "why do sea-levels rise, and when"


def test_pages_of_a_question_neither_repeat_nor_skip(api, names):
    question = "making chatbots respond more quickly with a smaller language model"
    whole = names(api.get("/search", q=question))

    pages = [names(api.get("/search", q=question, limit=1, offset=at)) for at in range(len(whole))]

    assert len(whole) >= 3
    assert [name for page in pages for name in page] == whole


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("trackng glacirs from orbit", "ice"),
        ("speculative deco", "drafts"),
        ("beesworth dance", "bees"),
        ("Iceworth, A. (2024). Tracking glaciers from orbit. In Proceedings, pp. 1-9.", "ice"),
        ("nectar direction tokens distance mates", "bees"),
    ],
)
def test_words_that_name_a_paper_do_not_wait_for_the_model(api, names, model, typed, expected):
    model.read.clear()

    assert names(api.get("/search", q=typed))[0] == expected
    assert model.read == []


def test_a_private_paper_is_found_by_meaning_by_its_owner_alone(api, api_for, names, embed):
    private = save(api, SNOW)
    embed()

    stranger = api_for(AccountFactory()).get("/search", q=THAW)

    assert private in names(api.get("/search", q=THAW))
    assert sorted(names(stranger)) == ["ice", "shelves"]
    assert stranger.json["total"] == 2


@pytest.mark.parametrize("step", ["encode", "nearest", "similarities"])
def test_the_words_still_answer_when_the_model_does_not(api, names, monkeypatch, step):
    def fail(*_):
        raise ModelError

    monkeypatch.setattr(ModelClient, step, fail)

    assert names(api.get("/search", q="how do honeybees share where nectar is"))[0] == "bees"
