import pytest

from postil.core.limits import NOTE_CHARACTERS
from tests.support.factories import MembershipFactory, NoteFactory, PaperFactory, TeamFactory


@pytest.fixture
def paper(app):
    return PaperFactory()


def test_a_posted_note_is_listed_on_its_paper_and_reaches_devices(api, paper):
    quote = {"exact": "count", "prefix": "We ", "suffix": " pebbles"}
    reply = api.post("/notes", {"paper_id": paper.id, "body": "Is $n$ fixed?", "quote": quote})

    assert reply.status_code == 201
    assert api.get("/notes", paper_id=paper.id).json == {"notes": [reply.json]}
    assert [(row["body"], row["quote"]) for row in api.rows("note")] == [("Is $n$ fixed?", quote)]
    assert [row["id"] for row in api.rows("paper")] == [paper.id]


def test_a_team_note_is_listed_for_members_alone(api, api_for, account, admin_api, paper):
    team = TeamFactory(owner__account=account)
    viewer = api_for(MembershipFactory(space=team, role="viewer").account)
    api.post("/notes", {"paper_id": paper.id, "body": "mine"})
    api.post("/notes", {"paper_id": paper.id, "body": "ours", "team_id": team.id})

    assert [n["body"] for n in viewer.get("/notes", paper_id=paper.id).json["notes"]] == ["ours"]
    assert admin_api.get("/notes", paper_id=paper.id).json["notes"] == []


def test_patches_from_one_base_are_merged(api, account):
    path = f"/notes/{NoteFactory(author=account, body='a slow proof').id}"
    api.patch(path, {"base_body": "a slow proof", "body": "a fast proof"})

    merged = api.patch(path, {"base_body": "a slow proof", "body": "a slow lemma"}).json

    assert (merged["body"], merged["conflicts"]) == ("a fast lemma", [])


def test_a_note_at_the_limit_is_stored_and_a_longer_one_is_refused(api, paper):
    assert api.post("/notes", {"paper_id": paper.id, "body": "🙂" * NOTE_CHARACTERS}).json["id"]

    reply = api.post("/notes", {"paper_id": paper.id, "body": "x" * (NOTE_CHARACTERS + 1)})

    assert reply.status_code == 422
    assert "100,000 characters" in reply.json["error"]["message"]


def test_history_lists_each_text_once_newest_first_and_pages(api, account):
    path = f"/notes/{NoteFactory(author=account, body='one').id}"
    for edit in ({"body": "two"}, {"add_tags": ["maths"]}, {"body": "three"}, {"body": "four"}):
        api.patch(path, edit)

    def texts(**page):
        return [version["body"] for version in api.get(f"{path}/history", **page).json["versions"]]

    assert texts() == ["four", "three", "two", "one"]
    assert texts(limit=2) + texts(limit=2, offset=2) == texts()


def test_sharing_a_note_does_not_share_its_history(api, api_for, account):
    team = TeamFactory(owner__account=account)
    teammate = api_for(MembershipFactory(space=team, role="owner").account)
    note = NoteFactory(author=account, body="frankly nonsense")
    api.patch(f"/notes/{note.id}", {"body": "unconvincing"})
    api.patch(f"/notes/{note.id}", {"base_body": "frankly nonsense", "body": "doubtful"})

    api.mutate("note.move", id=note.id, space_id=team.id)

    assert teammate.get(f"/notes/{note.id}/history").status_code == 404
    (row,) = teammate.rows("note")
    assert (row["body"], row["conflicts"], row["lineage"]) == ("doubtful", [], [])


def test_a_deleted_note_is_no_longer_listed(api, account, paper):
    note = NoteFactory(author=account, paper=paper)

    assert api.delete(f"/notes/{note.id}").status_code == 204
    assert api.get("/notes", paper_id=paper.id).json["notes"] == []
