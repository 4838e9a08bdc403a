import pytest

from postil.core.db import now
from postil.search.semantic import triage
from tests.support.factories import AccountFactory, ListFactory, MembershipFactory, TeamFactory
from tests.support.papers import save, write_note
from tests.support.semantic import PAPERS, SNOW


@pytest.fixture
def team(account):
    return TeamFactory(owner__account=account)


@pytest.fixture
def colleague(api_for, team):
    return api_for(MembershipFactory(space=team).account)


@pytest.fixture
def list_id(account, team):
    return ListFactory(owner=account, space_id=team.id).id


@pytest.fixture
def add(api, shelf, list_id):
    def to_list(*nicknames):
        papers = [{"paper_id": shelf[name]} for name in nicknames]
        api.mutate("entry.add", list_id=list_id, papers=papers)

    return to_list


def test_a_list_suggests_papers_for_each_topic_and_says_what_they_resemble(
    api, shelf, names, list_id, add
):
    add("exits", "ice")

    reply = api.get(f"/lists/{list_id}/suggestions")

    resembles = [[one["title"] for one in paper["resembles"]] for paper in reply.json["papers"]]
    assert dict(zip(names(reply), resembles, strict=True)) == {
        "depth": [PAPERS["exits"]["title"]],
        "drafts": [PAPERS["exits"]["title"]],
        "shelves": [PAPERS["ice"]["title"]],
    }


def test_an_empty_list_suggests_nothing(api, names, list_id):
    assert names(api.get(f"/lists/{list_id}/suggestions")) == []


def test_a_dismissal_holds_for_the_team_until_it_is_taken_back(
    api, colleague, shelf, names, list_id, add
):
    add("exits")
    path = f"/lists/{list_id}"
    for name in ("depth", "depth", "drafts"):
        assert api.put(f"{path}/dismissals/{shelf[name]}").status_code == 204

    assert colleague.get(f"{path}/suggestions").json["dismissed"] == 2
    assert names(colleague.get(f"{path}/suggestions")) == []
    colleague.delete(f"{path}/dismissals/{shelf['drafts']}")
    assert names(api.get(f"{path}/suggestions")) == ["drafts"]
    colleague.delete(f"{path}/dismissals")
    assert sorted(names(api.get(f"{path}/suggestions"))) == ["depth", "drafts"]


@pytest.mark.parametrize("dismissed", [["depth"], ["depth", "drafts"]])
def test_a_dismissal_follows_its_paper_into_a_merge_and_back_out(
    api, admin_api, shelf, names, list_id, add, embed, dismissed
):
    add("exits")
    path = f"/lists/{list_id}"
    for name in dismissed:
        api.put(f"{path}/dismissals/{shelf[name]}")
    before = api.get(f"{path}/suggestions")

    pair = {"keep_id": shelf["drafts"], "merge_id": shelf["depth"]}
    merge = admin_api.post("/admin/merges", pair).json
    merged = api.get(f"{path}/suggestions")
    admin_api.post(f"/admin/merges/{merge['id']}/undo")
    embed()
    after = api.get(f"{path}/suggestions")

    assert (names(merged), merged.json["dismissed"]) == ([], 1)
    assert (names(after), after.json["dismissed"]) == (names(before), len(dismissed))


def test_a_private_paper_is_suggested_to_its_owner_alone(
    api, colleague, names, list_id, add, embed
):
    add("ice")
    private = save(api, SNOW)
    embed()
    path = f"/lists/{list_id}"

    assert private in names(api.get(f"{path}/suggestions"))
    assert names(colleague.get(f"{path}/suggestions")) == ["shelves"]
    assert colleague.put(f"{path}/dismissals/{private}").status_code == 404
    api.put(f"{path}/dismissals/{private}")
    assert colleague.get(f"{path}/suggestions").json["dismissed"] == 0


def test_a_venue_is_ordered_by_likeness_to_a_list(api, names, list_id, add):
    add("shelves")

    reply = api.get("/papers/alike", q="venue:ICML", to=list_id)

    assert names(reply)[0] == "ice"
    assert sorted(names(reply)) == sorted(names(api.get("/search", q="venue:ICML")))
    assert reply.json["total"] == 5
    second_page = api.get("/papers/alike", q="venue:ICML", to=list_id, offset=2, limit=2)
    assert names(second_page) == names(reply)[2:4]


def test_the_library_is_what_one_has_saved_or_noted(api, api_for, shelf, names):
    noter = api_for(AccountFactory())
    api.mutate("reading.set", paper_id=shelf["exits"], status="read")
    write_note(noter, shelf["shelves"])

    assert set(names(api.get("/papers/alike", to="library"))[:2]) == {"depth", "drafts"}
    first, *_, last = names(noter.get("/papers/alike", to="library"))
    assert (first, last) == ("ice", "shelves")


def test_the_order_holds_still_while_a_pass_adds_to_the_list(api, names, list_id, add):
    add("exits")
    pinned = {"to": list_id, "as_of": now().isoformat()}
    before = names(api.get("/papers/alike", **pinned))

    add("ice", "shelves")

    assert names(api.get("/papers/alike", **pinned)) == before
    assert names(api.get("/papers/alike", to=list_id)) != before


def test_shares_hold_the_same_papers_in_any_order(api, names, list_id, add):
    add("bees")
    plain = names(api.get("/search"))

    ordered = names(api.get("/papers/alike", to=list_id, parts=2))

    assert ordered[5] == "bees"
    assert [set(ordered[:3]), set(ordered[3:])] == [set(plain[:3]), set(plain[3:])]


def test_too_many_papers_to_order_are_refused(api, shelf, monkeypatch):
    monkeypatch.setattr(triage, "MOST_ORDERED", 5)

    assert "At most 5 papers" in api.get("/papers/alike", to="library").json["error"]["message"]
    assert api.get("/papers/alike", to="library", q="venue:ICML").status_code == 200
