"""Nobody learns anything from what they may not see, whether or not the index has caught up."""

import pytest

from postil.core.db import db
from postil.models.teams import Space
from tests.support.factories import AccountFactory, ListFactory, MembershipFactory
from tests.support.papers import FLOCKS, save, write_note

SECRET = FLOCKS | {"title": "Quokkas under Review", "venue": "Secret Venue", "year": 1999}
PROBES = ("quokkas", "quokkaz", "quok", "", 'venue:"Secret Venue"', "year:1999", "lovelace")


@pytest.fixture
def owner(api_for):
    return api_for(AccountFactory())


@pytest.fixture
def team_list(owner, account):
    """A list in the owner's team, of which `account` is a member."""
    owner.mutate("team.create", id="lab", name="Lab")
    MembershipFactory(space=db.session.get(Space, "lab"), account=account)
    return ListFactory(space_id="lab", owner=account)


@pytest.fixture
def all_replies(api, search):
    def ask():
        return [
            *(search(q, facets=True) for q in PROBES),
            *(search(q, path="/notes/search") for q in ("wombats", "wombatz", "")),
            *(api.post("/lookup", {"text": SECRET[part]}).json for part in ("title", "abstract")),
        ]

    return ask


def test_another_accounts_paper_and_note_change_no_reply(all_replies, owner, found, shelf, index):
    before = all_replies()
    paper_id = save(owner, SECRET)
    note_id = write_note(owner, paper_id, "About wombats")
    for _ in ("while queued", "once indexed"):
        assert found("quokkaz", owner) == [paper_id]
        assert found("wombatz", owner, "/notes/search") == [note_id]
        assert all_replies() == before
        index()


def test_a_paper_taken_off_a_team_list_vanishes_before_the_index_knows(
    all_replies, owner, team_list, found, shelf, index
):
    before = all_replies()
    paper_id = save(owner, SECRET)
    owner.mutate("entry.add", list_id=team_list.id, papers=[{"paper_id": paper_id}])
    index()
    assert found("quokkaz") == [paper_id]
    owner.mutate("entry.remove", list_id=team_list.id, paper_ids=[paper_id])
    assert all_replies() == before
    index()
    assert all_replies() == before


def test_a_removed_member_loses_the_teams_papers_and_notes_at_once(
    all_replies, owner, team_list, account, found, shelf, index
):
    before = all_replies()
    note_id = write_note(owner, save(owner, SECRET), "About wombats", space_id="lab")
    index()
    assert found("wombatz", path="/notes/search") == [note_id]
    owner.mutate("member.remove", space_id="lab", account_id=account.id)
    assert all_replies() == before


@pytest.mark.parametrize("withdrawal", ["note.move", "note.delete", "note.edit"])
def test_withdrawn_words_of_a_note_vanish_before_the_index_knows(
    withdrawal, owner, team_list, search, found, shelf, index
):
    note_id = write_note(owner, shelf["hop"], "About wombats", space_id="lab")
    index()
    assert found("wombatz", path="/notes/search") == [note_id]
    arguments = {
        "note.move": {"space_id": owner.account_id},
        "note.delete": {"base_body": "About wombats"},
        "note.edit": {"base_body": "About wombats", "body": "About nothing"},
    }
    owner.mutate(withdrawal, id=note_id, **arguments[withdrawal])
    for _ in ("while queued", "once indexed"):
        reply = search("wombatz", path="/notes/search")
        assert (reply["hits"], reply["corrected"]) == ([], None)
        index()


def test_a_hidden_note_is_found_by_its_author_alone(api, owner, team_list, found, shelf, index):
    note_id = write_note(api, shelf["hop"], "About wombats", space_id="lab")
    index()
    owner.mutate("note.hide", id=note_id, hidden=True)
    for _ in ("while queued", "once indexed"):
        assert found("wombats", owner, "/notes/search") == []
        assert found("wombats", api, "/notes/search") == [note_id]
        index()
