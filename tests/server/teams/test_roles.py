import pytest

from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.teams import service
from tests.support.lab import Device


def refusal(caller, name, /, **args):
    return caller.try_mutation(name, **args)["error"]["code"]


def test_a_script_makes_renames_and_lists_its_teams(api):
    team = api.post("/teams", {"name": "  Optics\nlab "}).json
    assert (team["name"], team["role"]) == ("Optics lab", "owner")

    api.patch(f"/teams/{team['id']}", {"name": "Photonics"})

    assert [team["name"] for team in api.get("/teams").json["teams"]] == ["Photonics"]


def test_members_take_seats_in_order_of_joining_and_keep_them(lab):
    lab.remove(lab.editor)
    lab.join(lab.person("Nina"))
    lab.join(lab.editor)

    seats = {member["name"]: member["seat"] for member in lab.viewer.rows("member")}

    assert seats == {"Olga": 0, "Edgar": 1, "Vera": 2, "Nina": 3}


def test_a_new_role_reaches_every_device_and_takes_effect(lab):
    device = Device(lab.editor)

    lab.set_role(lab.viewer, "editor")

    assert {row["name"]: row["role"] for row in device.rows("member")}["Vera"] == "editor"
    lab.viewer.mutate("list.edit", id=lab.list_id, name="Mine too")


def test_the_last_owner_can_neither_leave_nor_step_down(lab):
    own = {"space_id": lab.id, "account_id": lab.owner.account_id}

    assert refusal(lab.owner, "member.remove", **own) == "last_owner"
    assert refusal(lab.owner, "member.set_role", **own, role="editor") == "last_owner"


def test_of_two_owners_who_both_leave_the_second_stays(lab):
    lab.set_role(lab.editor, "owner")
    lab.remove(lab.owner)

    second = lab.editor.delete(f"/teams/{lab.id}/members/{lab.editor.account_id}")

    assert second.status_code == 409
    assert lab.roles(lab.editor) == {"Edgar": "owner", "Vera": "viewer"}


def test_handing_over_makes_the_heir_an_owner_and_the_giver_an_editor(lab):
    lab.owner.mutate("team.hand_over", id=lab.id, account_id=lab.viewer.account_id)

    assert lab.roles() == {"Olga": "editor", "Edgar": "editor", "Vera": "owner"}


@pytest.mark.parametrize("heir", ["self", "outsider", "departed", "disabled"])
def test_a_team_is_not_handed_to_someone_who_could_not_run_it(lab, heir):
    lab.remove(lab.viewer)
    with writing():
        db.session.get(Account, lab.editor.account_id).disabled = True
    people = {"self": lab.owner, "departed": lab.viewer, "disabled": lab.editor}
    chosen = people.get(heir) or lab.person("Otto")

    assert refusal(lab.owner, "team.hand_over", id=lab.id, account_id=chosen.account_id)
    assert lab.roles() == {"Olga": "owner", "Edgar": "editor"}


def test_a_personal_space_is_not_a_team(api, account):
    assert api.post(f"/teams/{account.id}/invitations", {}).status_code == 404
    assert refusal(api, "team.delete", id=account.id) == "not_found"
    assert refusal(api, "team.create", id=account.id, name="Me") == "exists"


def test_creating_a_team_with_a_used_id_gives_no_way_in(lab):
    outsider = lab.person("Otto")

    assert refusal(outsider, "team.create", id=lab.id, name="Mine") == "exists"
    assert outsider.get("/teams").json["teams"] == []


def test_teams_and_memberships_stop_at_their_limits(lab, monkeypatch):
    monkeypatch.setattr(service, "MEMBERS_PER_TEAM", 3)
    monkeypatch.setattr(service, "TEAMS_PER_ACCOUNT", 1)

    joining = lab.person("Nina").post("/invitations/accept", {"token": lab.invite()["token"]})

    assert "at most 3 members" in joining.json["error"]["message"]
    assert refusal(lab.owner, "team.create", id=new_id(), name="Second") == "full"


def test_a_hidden_note_stays_hidden_when_it_is_shared_again(lab):
    note_id = lab.note(lab.editor, lab.listed_paper(), "Rude words for @Vera")
    lab.owner.mutate("note.hide", id=note_id, hidden=True)

    def leave_and_return():
        lab.editor.mutate("note.move", id=note_id, space_id=lab.editor.account_id)
        assert not lab.editor.get(f"/notes/{note_id}").json["hidden"]
        lab.editor.mutate("note.move", id=note_id, space_id=lab.id)
        (seen,) = lab.viewer.rows("note")
        return seen["hidden"], seen["body"], len(seen["mentions"])

    assert leave_and_return() == (True, "", 0)
    lab.owner.mutate("note.hide", id=note_id, hidden=False)
    assert leave_and_return() == (False, "Rude words for @Vera", 1)
