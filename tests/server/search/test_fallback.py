"""With no Meilisearch, search and lookup answer from the database and say so."""

import pytest

from postil.search.engine import current_engine
from tests.server.search.conftest import SHELF
from tests.support.factories import PaperFactory
from tests.support.papers import FLOCKS, save, write_note


@pytest.fixture
def papers(app):
    return {name: PaperFactory(**paper).id for name, paper in SHELF.items()}


@pytest.fixture
def degraded(api):
    def ask(q, path="/search", **options):
        reply = api.get(path, q=q, **options).json
        assert reply["degraded"]
        return [hit["id"] for hit in reply["hits"]]

    return ask


def test_words_phrases_and_filters_still_work(degraded, papers):
    assert degraded("pruning glaciers")[0] == papers["glaciers"]
    assert degraded('"layer pruning"') == degraded("pruning -graph") == [papers["hop"]]
    assert degraded("author:okafor year:..2023") == [papers["sums"]]
    assert degraded("venue:acl") == degraded("poet") == [papers["judges"]]
    assert degraded('venue:"ACL 2023"') == [papers["judges"]]
    assert degraded('venue:"ACL 2024"') == []
    assert degraded("Zoë Nguyễn") == [papers["hop"]]
    assert degraded("推理") == [papers["chinese"]]
    assert degraded("100%_") == []


def test_a_listing_pages_and_counts(api, degraded, papers):
    assert sorted(degraded("", limit=4) + degraded("", offset=4)) == sorted(papers.values())
    reply = api.get("/search", q="year:2025", facets=True).json
    assert (reply["total"], reply["facets"]["venue"][0]["count"]) == (3, 3)


def test_notes_and_lookups_still_work_and_stay_private(api, admin_api, degraded, papers):
    note_id = write_note(api, papers["hop"], "About wombats")
    write_note(admin_api, save(admin_api, FLOCKS), "More wombats")
    assert degraded("wombats", "/notes/search") == [note_id]
    assert degraded("sleepy flocks") == []
    reply = api.post("/lookup", {"text": SHELF["glaciers"]["abstract"]}).json
    assert (reply["match"]["id"], reply["degraded"]) == (papers["glaciers"], True)


def test_health_says_degraded(anonymous, papers):
    assert anonymous.get("/health").json["status"] == "degraded"


def test_spelling_is_still_mended_when_meilisearch_goes_away(app, degraded, configure, shelf):
    engine = current_engine()
    configure(POSTIL_MEILI_URL="")
    del app.extensions["postil.search"]
    assert degraded("glaceirs") == [shelf["glaciers"]]
    app.extensions["postil.search"] = engine
