import pytest
from sqlalchemy import func, select

from postil.core.db import db, writing
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.papers.holdings import hold
from postil.teams.departures import depart_all
from tests.support.factories import PaperFactory
from tests.support.lab import Device


def private_notes(device):
    own = device.caller.account_id
    return sorted(row["body"] for row in device.rows("note") if row["space_id"] == own)


def delete_account(person):
    depart_all(db.session.get(Account, person.account_id))


@pytest.mark.parametrize("remover", ["editor", "owner"])
def test_a_departed_members_notes_stay_under_their_name_and_they_get_copies(lab, remover):
    paper_id = lab.listed_paper()
    lab.note(lab.editor, paper_id, "Mine")
    lab.note(lab.viewer, paper_id, "Not mine")
    device = Device(lab.editor)

    getattr(lab, remover).delete(f"/teams/{lab.id}/members/{lab.editor.account_id}")

    assert private_notes(device) == ["Mine"]
    assert lab.editor.pull()["removed"] == [lab.id]
    assert device.rows("list") == device.rows("entry") == []
    members = {row["id"]: row for row in lab.viewer.rows("member")}
    authors = {row["body"]: members[row["author_id"]] for row in lab.viewer.rows("note")}
    assert (authors["Mine"]["name"], authors["Mine"]["active"]) == ("Edgar", False)


def test_a_leaver_keeps_the_unpublished_papers_that_they_wrote_on_and_no_others(lab):
    noted, other = PaperFactory.create_batch(2, catalogue=False)
    with writing():
        hold(lab.id, [noted.id, other.id])
    lab.add(noted.id, other.id)
    lab.note(lab.viewer, noted.id, "Referee's remark")

    lab.remove(lab.viewer)

    assert lab.viewer.get(f"/papers/{noted.id}").status_code == 200
    assert lab.viewer.get(f"/papers/{other.id}").status_code == 404


def test_leaving_twice_makes_no_second_copy(lab):
    lab.note(lab.viewer, lab.listed_paper(), "Once")

    lab.remove(lab.viewer)
    lab.remove(lab.join(lab.viewer))

    assert private_notes(Device(lab.viewer)) == ["Once"]


def test_those_who_wrote_in_a_remark_keep_it_when_the_team_goes(lab):
    entry = {"list_id": lab.list_id, "paper_id": lab.listed_paper()}
    lab.editor.mutate("entry.edit", **entry, remark="Weak baselines.")
    lab.remove(lab.editor)
    lab.remove(lab.join(lab.editor))
    lab.owner.mutate("entry.edit", **entry, remark="Weak baselines. Agreed.")

    lab.owner.mutate("team.delete", id=lab.id)

    kept = [private_notes(Device(person)) for person in (lab.owner, lab.editor, lab.viewer)]
    assert kept == [["Weak baselines. Agreed."], ["Weak baselines."], []]


def test_deleting_a_team_leaves_each_author_their_own_notes_and_nothing_else(lab):
    paper_id = lab.listed_paper()
    question = lab.note(lab.owner, paper_id, "Question")
    lab.note(lab.viewer, paper_id, "Answer", parent_id=question)
    lab.vote(paper_id, by=lab.viewer)
    lab.owner.put(f"/lists/{lab.list_id}/links/public")
    devices = [Device(person) for person in (lab.owner, lab.editor, lab.viewer)]

    lab.owner.mutate("team.delete", id=lab.id)

    assert [private_notes(device) for device in devices] == [["Question"], [], ["Answer"]]
    assert all(device.caller.pull()["removed"] == [lab.id] for device in devices)
    counts = [select(func.count()).select_from(model) for model in (Note, ReadingList, Entry)]
    assert [db.session.scalar(count) for count in counts] == [2, 0, 0]
    assert not lab.owner.try_mutation("team.create", id=lab.id, name="Again")["ok"]


def test_when_the_last_owners_account_goes_the_member_of_longest_standing_takes_over(lab):
    delete_account(lab.owner)

    assert lab.roles(lab.viewer) == {"Edgar": "owner", "Vera": "viewer"}


def test_nobody_is_promoted_while_another_owner_remains(lab):
    lab.set_role(lab.viewer, "owner")

    delete_account(lab.owner)

    assert lab.roles(lab.viewer) == {"Edgar": "editor", "Vera": "owner"}


def test_a_team_goes_with_its_last_members_account(lab):
    for person in (lab.viewer, lab.owner, lab.editor):
        delete_account(person)

    assert db.session.get(ReadingList, lab.list_id) is None


def test_a_removed_member_keeps_past_talks_and_loses_those_to_come(lab):
    days = {lab.listed_paper(): day for day in ("2001-01-01", "2999-01-01", None)}
    for paper_id, day in days.items():
        talk = {"presenter_id": lab.viewer.account_id, "date": day}
        lab.editor.patch(f"/lists/{lab.list_id}/entries/{paper_id}", talk)
    device = Device(lab.owner)

    lab.remove(lab.viewer)

    talks = {row["date"]: row["presenter_id"] for row in device.rows("entry")}
    assert talks == {"2001-01-01": lab.viewer.account_id, "2999-01-01": None, None: None}


def test_a_member_who_rejoins_keeps_only_the_copies_that_she_changed(lab):
    paper_id = lab.listed_paper()
    lab.note(lab.editor, paper_id, "Untouched")
    edited = lab.note(lab.editor, paper_id, "Edited")
    lab.edit(paper_id, remark="A remark")
    device = Device(lab.editor)
    lab.remove(lab.editor)
    (copy,) = [row for row in device.rows("note") if row["origin_id"] == edited]
    lab.editor.mutate("note.edit", id=copy["id"], body="Edited in private")

    lab.join(lab.editor)

    assert private_notes(device) == ["Edited in private"]
    assert sorted(row["body"] for row in lab.owner.rows("note")) == ["Edited", "Untouched"]
    lab.remove(lab.editor)
    assert private_notes(device) == ["A remark", "Edited in private", "Untouched"]
