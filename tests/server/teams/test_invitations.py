from datetime import timedelta

import pytest
from sqlalchemy import select

from postil.accounts.rates import Rate
from postil.accounts.service import find_by_name
from postil.core.db import db, now, writing
from postil.models.teams import Invitation
from postil.operations.restore import suspend_links
from postil.teams import invitations

PASSWORD = "margin of error"


def accept(caller, invitation, **credentials):
    return caller.post("/invitations/accept", {"token": invitation["token"], **credentials})


def test_a_preview_names_the_team_the_role_and_the_inviter(lab, anonymous):
    offer = anonymous.post("/invitations/preview", {"token": lab.invite("viewer")["token"]}).json

    assert offer["team"] == {"id": lab.id, "name": "Optics lab"}
    assert (offer["role"], offer["invited_by"], offer["member"]) == ("viewer", "Olga", False)


def test_a_newcomer_makes_an_account_and_is_signed_in_as_a_member(lab, anonymous):
    accept(anonymous, lab.invite("viewer"), name="Nina", password=PASSWORD)

    assert anonymous.get("/me").json["admin"] is False
    assert lab.roles(seen_by=anonymous)["Nina"] == "viewer"


@pytest.mark.parametrize(
    ("credentials", "status"),
    [
        ({"name": "vera", "password": PASSWORD}, 409),
        ({"name": "Nina", "password": "a"}, 422),
        ({}, 401),
    ],
)
def test_a_failed_sign_up_leaves_nothing_behind(lab, anonymous, credentials, status):
    assert accept(anonymous, lab.invite(), **credentials).status_code == status
    assert find_by_name("Nina") is None
    assert len(lab.roles()) == 3


def test_an_invitation_makes_no_password_account_where_passwords_are_off(lab, anonymous, configure):
    configure(
        POSTIL_PASSWORDS="off",
        POSTIL_OIDC_ISSUER="https://login.example.org",
        POSTIL_OIDC_CLIENT_ID="postil",
        POSTIL_OIDC_CLIENT_SECRET="secret",
    )

    assert accept(anonymous, lab.invite(), name="Nina", password=PASSWORD).status_code == 403
    assert accept(lab.person("Noor"), lab.invite()).status_code == 200


def test_joining_brings_the_teams_past(lab):
    lab.note(lab.editor, lab.listed_paper(title="Old favourite", catalogue=True), "Said long ago")

    newcomer = lab.join(lab.person("Nina"))

    assert [row["body"] for row in newcomer.rows("note")] == ["Said long ago"]
    assert [row["title"] for row in newcomer.rows("paper")] == ["Old favourite"]
    assert len(newcomer.rows("entry")) == 1


def test_one_link_serves_many_and_counts_them_but_changes_no_members_role(lab):
    invitation = lab.invite("viewer")

    for person in (lab.person("Nina"), lab.person("Noor"), lab.owner):
        assert accept(person, invitation).status_code == 200

    listed = lab.owner.get(f"/teams/{lab.id}/invitations").json["invitations"]
    assert {each["id"]: each["uses"] for each in listed}[invitation["id"]] == 2
    assert lab.roles()["Olga"] == "owner"


def expire(lab, invitation):
    with writing():
        db.session.get(Invitation, invitation["id"]).expires_at = now()


def revoke(lab, invitation):
    lab.owner.delete(f"/teams/{lab.id}/invitations/{invitation['id']}")


def disable_inviter(lab, invitation):
    with writing():
        db.session.get(Invitation, invitation["id"]).inviter.disabled = True


def demote_inviter(lab, _):
    lab.owner.mutate("team.hand_over", id=lab.id, account_id=lab.editor.account_id)


def delete_team(lab, _):
    lab.owner.mutate("team.delete", id=lab.id)


def restore_backup(*_):
    suspend_links()


@pytest.mark.parametrize(
    "end", [expire, revoke, disable_inviter, demote_inviter, delete_team, restore_backup]
)
def test_an_invitation_that_has_ended_admits_nobody(lab, anonymous, end):
    invitation = lab.invite()

    end(lab, invitation)

    assert accept(lab.person("Nina"), invitation).status_code == 404
    assert accept(anonymous, invitation, name="Noor", password=PASSWORD).status_code == 404


def test_a_removed_member_needs_an_invitation_made_since(lab):
    earlier = lab.invite()
    lab.remove(lab.editor)

    assert accept(lab.editor, earlier).json["error"]["code"] == "departed"
    assert accept(lab.editor, lab.invite("viewer")).status_code == 200
    assert lab.roles()["Edgar"] == "viewer"


def test_an_owner_cannot_revoke_another_teams_invitation(lab, api):
    own_team = api.post("/teams", {"name": "Rivals"}).json["id"]

    assert api.delete(f"/teams/{own_team}/invitations/{lab.invite()['id']}").status_code == 404


def test_only_a_hash_of_the_link_is_stored(lab):
    token = lab.invite()["token"]

    assert token not in str(db.session.execute(select(Invitation.__table__)).all())
    assert token not in lab.owner.get(f"/teams/{lab.id}/invitations").text


def test_a_link_uses_the_public_address_or_says_that_it_is_only_local(lab, configure):
    assert lab.invite()["loopback_only"] is True

    configure(POSTIL_PUBLIC_URL="http://labhost:7678")

    invitation = lab.invite()
    assert invitation["link"].startswith("http://labhost:7678/join#")
    assert invitation["loopback_only"] is False


@pytest.mark.parametrize("body", [{"days": 0}, {"days": 91}, {"role": "admin"}])
def test_an_impossible_invitation_is_refused_by_the_name_of_its_field(lab, body):
    reply = lab.owner.post(f"/teams/{lab.id}/invitations", body)

    assert reply.status_code == 422
    assert reply.json["error"]["message"].startswith(*body)


def test_guessing_invitations_and_signing_up_in_bulk_are_rate_limited(lab, api_for, monkeypatch):
    for name in ("TRIED", "SIGN_UPS"):
        monkeypatch.setattr(invitations, name, Rate(name, 1, timedelta(minutes=1)))
    invitation = lab.invite()

    guesses = [accept(lab.viewer, {"token": "guess"}).status_code for _ in range(2)]
    sign_ups = [
        accept(api_for(None), invitation, name=name, password=PASSWORD).status_code for name in "ab"
    ]

    assert (guesses, sign_ups) == ([404, 429], [200, 429])
