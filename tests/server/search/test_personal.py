"""What a person saved, opened, nicknamed or wrote about comes first, for that person alone."""

from postil.core.db import writing
from tests.support.factories import ListFactory, PaperFactory
from tests.support.papers import write_note


def test_saved_listed_and_opened_papers_lead_their_equals(api, admin_api, account, found, index):
    with writing():
        saved, listed, opened = (PaperFactory(title="On Lichen", year=1990).id for _ in range(3))
        PaperFactory.create_batch(60, title="On Lichen")
    index()
    before = found("lichen", admin_api)
    api.mutate("reading.set", paper_id=saved, status="read")
    api.mutate("entry.add", list_id=ListFactory(owner=account).id, papers=[{"paper_id": listed}])
    assert api.post(f"/papers/{opened}/opened").status_code == 204
    assert found("lichen")[:3] == [saved, listed, opened]
    index()
    assert found("lichen", admin_api) == before


def test_the_more_cited_of_two_equals_leads(found, index):
    cited = PaperFactory(title="On Lichen", year=1990, citation_count=40)
    PaperFactory(title="On Lichen")
    index()
    assert found("lichen")[0] == cited.id


def test_a_nickname_finds_its_paper_for_its_giver(api, admin_api, search, found, shelf):
    api.mutate("reading.nickname", paper_id=shelf["sums"], nickname="The Glacier Rant")
    for q in ("glacier rant", "rant glacier", "the glacier ran", "the glacier rnat "):
        reply = search(q)
        assert (reply["hits"][0]["id"], reply["hits"][0]["found_by"]) == (shelf["sums"], "nickname")
        assert (reply["corrected"], reply["weak"]) == (None, False)
    assert shelf["sums"] not in found("glacier rant", admin_api) + found("glacier rant year:2025")
    api.mutate("reading.nickname", paper_id=shelf["sums"], nickname=None)
    assert shelf["sums"] not in found("glacier rant")


def test_a_notes_words_find_its_paper(api, admin_api, search, found, shelf, index):
    note_id = write_note(api, shelf["judges"], "Useful for the wombat chapter on glaciers")
    for _ in ("while queued", "once indexed"):
        (hit,) = search("wombats chapter")["hits"]
        assert (hit["id"], hit["found_by"]) == (shelf["judges"], "note")
        assert found("glaciers") == [shelf["glaciers"], shelf["judges"]]
        assert found("wombats chapter", admin_api) == []
        index()
    api.mutate("note.delete", id=note_id)
    assert found("wombats chapter") == []
