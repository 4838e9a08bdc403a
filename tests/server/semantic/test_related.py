from sqlalchemy import func, select

from postil.core.db import db
from postil.models.papers import Paper
from postil_search.semantic.client import ModelClient, ModelError
from tests.support.factories import AccountFactory
from tests.support.papers import save
from tests.support.semantic import PAPERS, SNOW


def test_related_papers_are_on_the_same_topic_and_leave_the_paper_out(api, shelf, names):
    related = names(api.get(f"/papers/{shelf['exits']}/related"))

    assert sorted(related) == ["depth", "drafts"]
    assert names(api.get(f"/papers/{shelf['exits']}/related", limit=1)) == related[:1]
    assert names(api.get(f"/papers/{shelf['bees']}/related")) == []


def test_a_paper_outside_the_library_has_related_papers_and_is_not_stored(api, names):
    assert sorted(names(api.post("/papers/related", SNOW))) == ["ice", "shelves"]
    assert db.session.scalar(select(func.count(Paper.id))) == len(PAPERS)


def test_a_page_is_not_related_to_its_own_record(api, names):
    page = {"title": PAPERS["ice"]["title"].upper(), "abstract": "Polar ice, seen by satellites."}

    assert names(api.post("/papers/related", page)) == ["shelves"]


def test_a_page_is_not_related_to_its_record_under_an_earlier_title(api, names, embed):
    abstract = " ".join([SNOW["abstract"], *(PAPERS[name]["abstract"] for name in PAPERS)])
    earlier = save(api, {"title": SNOW["title"], "abstract": abstract})
    embed()

    retitled = names(api.post("/papers/related", {"title": "Greenland", "abstract": abstract}))

    assert earlier in names(api.post("/papers/related", {"title": "Greenland's ice from orbit"}))
    assert "ice" in retitled
    assert earlier not in retitled


def test_a_paper_that_was_saved_a_moment_ago_has_related_papers(api, names):
    reply = api.get(f"/papers/{save(api, SNOW)}/related")

    assert sorted(names(reply)) == ["ice", "shelves"]
    assert reply.json["meaning"]["pending"] == 1


def test_a_page_with_no_text_or_only_markup_has_none(api, names):
    assert names(api.post("/papers/related", {})) == []
    assert names(api.post("/papers/related", {"title": "${}$", "abstract": None})) == []


def test_other_peoples_papers_neither_show_nor_crowd_the_visible_ones_out(
    api, api_for, shelf, names, embed
):
    other = api_for(AccountFactory())
    for number in range(8):
        title = f"Tracking Glacier {number} from Orbit"
        save(other, {"title": title, "abstract": f"Satellites show polar ice sheet {number} flow."})
    embed()

    assert names(other.get(f"/papers/{shelf['ice']}/related", limit=1)) != ["shelves"]
    assert names(api.get(f"/papers/{shelf['ice']}/related", limit=1)) == ["shelves"]


def test_a_model_that_has_just_ended_is_a_passing_fault(api, shelf, monkeypatch):
    def fail(*_):
        raise ModelError

    monkeypatch.setattr(ModelClient, "nearest", fail)

    reply = api.get(f"/papers/{shelf['ice']}/related")

    assert (reply.status_code, reply.json["error"]["code"]) == (503, "no_meaning")
