from datetime import timedelta

import pytest
from sqlalchemy import func, select

from postil.admin.bins import empty_bin
from postil.core.db import db, now, writing
from postil.core.ids import new_id
from postil.models.notes import Revision
from postil.notes.copies import copy_to_private
from postil.notes.states import MAX_CONFLICTS
from tests.support.factories import MembershipFactory, NoteFactory, PaperFactory, TeamFactory

BASE = "the proof is long"


@pytest.fixture
def note(account):
    return NoteFactory(author=account, body=BASE, tags=["old"])


@pytest.fixture
def team(account):
    return TeamFactory(owner__account=account)


@pytest.fixture
def teammate(api_for, team):
    return api_for(MembershipFactory(space=team, role="viewer").account)


def row_of(api, note_id):
    return next((row for row in api.rows("note") if row["id"] == note_id), None)


def history_of(api, note):
    return [version["body"] for version in api.get(f"/notes/{note.id}/history").json["versions"]]


def reply_to(api, note, parent_id=None):
    place = {"id": new_id(), "space_id": note.space_id, "paper_id": note.paper_id}
    api.mutate("note.create", **place, parent_id=parent_id or note.id, body="I agree")
    return place["id"]


def overlap(api, note):
    api.mutate("note.edit", id=note.id, base_body=BASE, body="the proof is wrong")
    api.mutate("note.edit", id=note.id, base_body=BASE, body="the proof is neat")
    return row_of(api, note.id)["conflicts"][0]


def test_an_overlap_keeps_both_versions_until_the_author_chooses(api, note):
    other = overlap(api, note)
    assert (note.body, other["body"]) == ("the proof is neat", "the proof is wrong")

    api.mutate(
        "note.resolve", id=note.id, conflict_id=other["id"], body=note.body, base_body=note.body
    )

    assert (note.body, note.conflicts) == ("the proof is neat", [])
    assert "the proof is wrong" in history_of(api, note)


def test_a_choice_made_over_a_body_that_had_already_lost_keeps_the_chosen_words(api, note):
    # A device shows its own edit over the pulled note until its pull is complete.
    other = overlap(api, note)
    chosen = {"body": other["body"], "base_body": other["body"]}

    api.mutate("note.resolve", id=note.id, conflict_id=other["id"], **chosen)

    assert (note.body, note.conflicts) == ("the proof is neat", [other])


def test_a_choice_merges_with_words_added_meanwhile(api, note):
    other, seen = overlap(api, note), note.body
    api.mutate("note.edit", id=note.id, base_body=seen, body=f"Sadly {seen}")

    api.mutate("note.resolve", id=note.id, conflict_id=other["id"], body=seen, base_body=seen)

    assert (note.body, note.conflicts) == ("Sadly the proof is neat", [])


def test_a_version_that_becomes_the_body_is_no_longer_offered(api, note):
    other = overlap(api, note)

    api.mutate("note.edit", id=note.id, base_body=note.body, body=other["body"])

    assert (note.body, note.conflicts) == (other["body"], [])


def test_versions_beyond_the_most_that_are_offered_stay_in_the_history(api, note):
    texts = [f"the proof is v{number}" for number in range(MAX_CONFLICTS + 3)]
    for text in texts:
        api.mutate("note.edit", id=note.id, base_body=BASE, body=text)

    assert len(note.conflicts) == MAX_CONFLICTS
    assert set(texts) <= set(history_of(api, note))


def test_edits_that_together_pass_the_limit_are_kept_side_by_side(api, note):
    first, second = f"{'a ' * 30_000}{BASE}", f"{BASE}{' z' * 30_000}"
    api.mutate("note.edit", id=note.id, base_body=BASE, body=first)
    api.mutate("note.edit", id=note.id, base_body=BASE, body=second)

    assert [note.body, note.conflicts[0]["body"]] == [second, first]


def test_tags_merge_as_sets(api, note):
    api.mutate("note.edit", id=note.id, add_tags=["theory"], remove_tags=["old"])
    api.mutate("note.edit", id=note.id, add_tags=["理论", "theory"])

    assert note.tags == ["theory", "理论"]


@pytest.mark.parametrize("order", [1, -1])
def test_an_edit_beats_a_concurrent_delete(api, note, order):
    for name, args in [("note.delete", {}), ("note.edit", {"body": "it is short"})][::order]:
        api.mutate(name, id=note.id, base_body=BASE, **args)

    assert (note.body, note.deleted_at) == ("it is short", None)


def test_a_version_that_the_deleter_never_saw_keeps_the_note_alive(api, note):
    other = overlap(api, note)
    deletion = {"id": note.id, "base_body": note.body}

    assert api.mutate("note.delete", **deletion) == {"deleted": False}
    assert api.mutate("note.delete", **deletion, seen_conflicts=[other["id"]]) == {"deleted": True}


def test_a_note_can_be_restored_from_the_bin_for_30_days(api, account, note):
    expired = NoteFactory(author=account)
    for binned, age in ((note, timedelta(days=29, hours=23)), (expired, timedelta(days=30))):
        api.mutate("note.delete", id=binned.id)
        with writing():
            binned.deleted_at = now() - age
    expired_id = expired.id

    empty_bin()

    assert db.session.scalar(select(func.count()).where(Revision.note_id == expired_id)) == 0
    api.mutate("note.restore", id=note.id)
    assert [(row["body"], row["deleted_at"]) for row in api.rows("note")] == [(BASE, None)]
    assert [row["id"] for row in api.rows("paper")] == [note.paper_id]


def test_unsharing_a_note_takes_it_from_teammates_and_keeps_their_replies(
    api, note, team, teammate
):
    api.mutate("note.move", id=note.id, space_id=team.id)
    reply_id = reply_to(teammate, note)

    api.mutate("note.move", id=note.id, space_id=note.author_id)

    assert [row["id"] for row in teammate.rows("note")] == [reply_id]
    assert row_of(api, note.id)["space_id"] == note.author_id


def test_teammates_get_only_the_stub_of_a_deleted_note(api, account, team, teammate):
    note = NoteFactory(author=account, space_id=team.id, tags=["a"], quote={"exact": "We"})

    api.mutate("note.delete", id=note.id)

    stub = row_of(teammate, note.id)
    assert (stub["body"], stub["tags"], stub["quote"]) == ("", [], None)
    assert teammate.get(f"/notes/{note.id}").status_code == 404


def test_a_reply_to_a_reply_joins_the_same_thread(api, account, team, teammate):
    note = NoteFactory(author=account, space_id=team.id)

    second = reply_to(api, note, parent_id=reply_to(teammate, note))

    assert row_of(api, second)["parent_id"] == note.id


def test_a_reply_is_on_the_paper_of_the_note_that_it_answers(api, note):
    place = {"id": new_id(), "space_id": note.space_id, "paper_id": PaperFactory().id}

    api.mutate("note.create", **place, parent_id=note.id, body="Astray")

    assert row_of(api, place["id"])["paper_id"] == note.paper_id


def test_a_hidden_note_is_readable_by_its_author_alone(api, account, team, teammate):
    reply_id = reply_to(teammate, NoteFactory(author=account, space_id=team.id))
    assert teammate.try_mutation("note.hide", id=reply_id, hidden=True)["ok"] is False

    api.mutate("note.hide", id=reply_id, hidden=True)
    teammate.mutate("note.edit", id=reply_id, body="Still here")

    assert [row_of(who, reply_id)["body"] for who in (api, teammate)] == ["", "Still here"]


def test_another_authors_note_id_cannot_be_taken(api, account):
    theirs = NoteFactory(body="theirs")

    verdict = api.try_mutation(
        "note.create", id=theirs.id, space_id=account.id, paper_id=theirs.paper_id, body="mine"
    )

    assert (verdict["error"]["code"], theirs.body) == ("id_taken", "theirs")


def test_leaving_twice_leaves_one_copy_with_the_edits_of_both_sides(api, account, team):
    note = NoteFactory(author=account, space_id=team.id, body=BASE)
    copy_to_private(account.id, team.id)
    (copy,) = [row for row in api.rows("note") if row["origin_id"] == note.id]
    api.mutate("note.edit", id=copy["id"], body="their proof is long")
    api.mutate("note.edit", id=note.id, body="the proof is short")

    copy_to_private(account.id, team.id)

    private = [row["body"] for row in api.rows("note") if row["space_id"] == account.id]
    assert private == ["their proof is short"]
