from hypothesis import given
from hypothesis import strategies as st

from postil.search import triage
from tests.support.factories import PaperFactory
from tests.support.lab import Lab
from tests.support.papers import FLOCKS, GLACIERS, save

IDS = st.lists(st.uuids().map(lambda value: value.hex), unique=True, max_size=40)


def share(caller, **query):
    reply = caller.get("/triage", q="venue:ICML", **query)
    assert reply.status_code == 200, reply.text
    return reply.json["paper_ids"]


@given(IDS, IDS, st.integers(1, 50), st.randoms(use_true_random=False))
def test_each_paper_is_in_one_share_whatever_else_each_person_sees(common, others, parts, chance):
    given_out = []
    for part in range(1, parts + 1):
        seen = list({*common, *chance.sample(others, chance.randint(0, len(others)))})
        chance.shuffle(seen)
        given_out += set(triage.share_of(seen, part, parts)) & set(common)

    assert sorted(given_out) == sorted(common)


def test_the_division_is_the_same_in_every_release():
    assert [triage.share_of("abcdefgh", part, 3) for part in (1, 2, 3)] == [
        ["c", "f"],
        ["g", "h"],
        ["a", "b", "d", "e"],
    ]


def test_private_papers_and_a_growing_catalogue_move_no_paper(api_for, index):
    lab = Lab(api_for)
    people = [lab.owner, lab.editor, lab.viewer]
    papers = [PaperFactory().id for _ in range(12)]
    index()
    before = [share(person, part=part, parts=3) for part, person in enumerate(people, 1)]

    private, teams = save(lab.editor, FLOCKS), save(lab.editor, GLACIERS)
    lab.add(teams)
    papers += [private, teams, *(PaperFactory(title=f"Acorns {n}").id for n in range(5))]
    index()

    for by_position in (True, False):
        after = [
            share(person, part=part, parts=3, by_position=by_position)
            for part, person in enumerate(people, 1)
        ]
        assert sorted(paper for one in after for paper in one) == sorted(papers)
        assert private in after[1]
    assert all(set(old) <= set(new) for old, new in zip(before, after, strict=True))


def test_without_the_model_triage_goes_on_in_the_order_of_the_search(api, shelf, found):
    reply = api.get("/triage", q="venue:ICML", like="library").json

    assert reply["paper_ids"] == found("venue:ICML")
    assert reply["notice"].endswith(". The papers are in the order of the search.")


def test_a_share_that_cannot_exist_and_too_many_papers_are_refused(api, shelf, monkeypatch):
    monkeypatch.setattr(triage, "MOST_PAPERS", 2)

    assert "parts" in api.get("/triage", part=3, parts=2).json["error"]["message"]
    assert "at most 2 papers" in api.get("/triage").json["error"]["message"]
