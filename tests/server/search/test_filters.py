import pytest
from sqlalchemy import event

from postil.core.db import db, writing
from postil.core.ids import new_id
from tests.support.factories import ListFactory, NoteFactory, PaperFactory
from tests.support.papers import catalogue, flocks


@pytest.fixture
def belongings(api, account, shelf):
    reading_list = ListFactory(owner=account, name='The "Good" Ones')
    papers = [{"paper_id": shelf["hop"]}, {"paper_id": shelf["mup"]}]
    api.mutate("entry.add", list_id=reading_list.id, papers=papers)
    api.mutate("reading.set", paper_id=shelf["hop"], status="to_read")
    api.mutate("reading.set", paper_id=shelf["sums"], status="read")
    api.mutate("reading.tag", paper_id=shelf["sums"], add_tags=["C++"])
    for tags in (["slow reads"], []):
        NoteFactory(author=account, paper_id=shelf["hop"], paper=None, tags=tags)
    NoteFactory(paper_id=shelf["mup"], paper=None, tags=["somebody else's"])
    return reading_list


def test_filters_narrow_a_listing_and_a_search(found, shelf, belongings):
    expected = {
        "author:okafor": "mup sums",
        "author:nguyen": "hop",
        'author:"Wei Wang"': "mup",  # not Wei Li and Rosa Wang
        'author:"Wang, Wei"': "mup",
        "author:wang -author:li": "mup",
        '-author:"Wei Wang" venue:ICML year:..2024': "",
        "author:okafro": "mup sums",
        "author:kowlaczik": "hop",
        'author:"Wei Wnag"': "mup",
        "#c++": "sums",
        "LLM -#C++": "hop judges",
        "#glaciers": "glaciers",  # There is no such tag, so it is a word.
        "venue:acl": "judges",
        'venue:ACL venue:"Journal of Sums"': "judges sums",
        "year:2023..2024": "judges mup",
        "year:..2022": "sums",
        "year:2024.. -venue:ICML": "",
        "venue:ICML year:2024": "mup",
        "is:unread": "hop",
        "is:unread is:read": "hop sums",
        "is:saved -is:read": "hop",
        "LLM -is:read": "hop judges",
        "has:notes": "hop",
        "tag:c++": "sums",
        "tag:c": "",
        'tag:"Slow Reads"': "hop",
        'tag:"somebody else\'s"': "",
        'list:"the ""good"" ones"': "hop mup",
        f"list:{belongings.id} transfer": "mup",
        "list:missing": "",
        "pruning author:lehmann": "glaciers",
    }
    names = {paper_id: name for name, paper_id in shelf.items()}
    assert {q: " ".join(sorted(map(names.get, found(q)))) for q in expected} == expected


def test_each_facet_value_has_a_filter_that_gives_its_count(search, belongings):
    for q in ("", "LLM"):
        facets = search(q, facets=True)["facets"]
        assert all(facets[name] for name in ("venue", "year", "tag", "list", "status"))
        for value in (value for values in facets.values() for value in values):
            assert search(f"{q} {value['filter']}")["total"] == value["count"], value
    assert {"value": "read", "label": "Read", "count": 1, "filter": "is:read"} in facets["status"]


def test_a_corrected_author_is_shown(search, shelf):
    assert search("digits author:Okafro")["corrected"] == "digits author:okafor"
    assert search(search("author:okafro")["as_typed"])["total"] == 0


def test_a_hit_shows_what_the_account_has_on_it(search, belongings):
    assert search("hopgpt")["hits"][0]["mine"] == {
        "status": "to_read",
        "lists": [{"id": belongings.id, "name": belongings.name}],
        "notes": 2,
    }
    assert search("poetry")["hits"][0]["mine"] == {"status": None, "lists": [], "notes": 0}


def test_a_venue_and_a_year_must_belong_to_one_appearance(found, index):
    paper, again = catalogue(flocks(), flocks(venue="JMLR", year=2026))
    index()
    assert found("venue:JMLR year:2026") == found("venue:ICML") == [paper.id] == [again.id]
    assert found("venue:JMLR year:2025") == []


def test_a_venue_may_be_named_with_its_year(found, index):
    now, before = (PaperFactory(venue="ICML", year=year).id for year in (2025, 2024))
    literal = PaperFactory(venue="Moss 2020", year=2021).id
    index()
    assert found('venue:"ICML 2025"') == found("venue:icml2025") == [now]
    assert found('-venue:"ICML 2025"') == [before, literal]
    assert found('venue:"ICML 2025" year:2024') == []
    assert found('venue:"Moss 2020"') == [literal]


def test_pages_hold_every_match_once_with_titles_first(search, found, index):
    with writing():
        titled = [PaperFactory(title=f"Lichen {new_id()}", year=2000 + n % 3) for n in range(70)]
        others = PaperFactory.create_batch(45, abstract="It mentions lichen once.")
        PaperFactory()
    index()
    for q, count in (("lichen", 115), ("lichem", 115), ("", 116)):
        paged = [hit for start in range(0, 130, 26) for hit in found(q, offset=start, limit=26)]
        assert paged == found(q, limit=200)
        assert len(set(paged)) == len(paged) == search(q, offset=52)["total"] == count
    ranked = found("lichen", limit=200)
    assert set(ranked[:70]) == {paper.id for paper in titled}
    assert set(ranked[70:]) == {paper.id for paper in others}


def test_an_empty_query_lists_the_newest_first_and_then_by_title(found, index):
    titles = (("Zebras", 2025), ("“Quoted” Things", 2025), ("Ants", 2025), ("Aardvarks", 2020))
    zebras, quoted, ants, aardvarks = (PaperFactory(title=t, year=year).id for t, year in titles)
    index()
    assert found("") == [ants, quoted, zebras, aardvarks]


def test_more_hits_cost_no_more_database_queries(search, shelf, belongings, index):
    index()
    search("")
    statements = []

    def count(*_):
        statements.append(1)

    def cost(limit):
        statements.clear()
        assert len(search("", limit=limit)["hits"]) == limit
        return len(statements)

    event.listen(db.engine, "before_cursor_execute", count)
    try:
        assert cost(1) == cost(6) <= 12
    finally:
        event.remove(db.engine, "before_cursor_execute", count)
