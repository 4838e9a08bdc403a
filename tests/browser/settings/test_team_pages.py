from playwright.sync_api import expect

from postil.operations.restore import suspend_links
from tests.support.browser import LAB_HOST
from tests.support.forms import assert_sound, fill, item, press
from tests.support.waiting import wait_until
from tests.support.web import choose, make_team, sign_in

LONG_AND_HOSTILE = "<script>alert(1)</script>" + "Wolfeschlegelstein" * 2


def members(caller, team_id, trait="role"):
    found = caller.get(f"/teams/{team_id}").json()["members"]
    return [member[trait] for member in found if member["active"]]


def manage(page, name, choice):
    item(page, name).get_by_role("button").click()
    choose(page, choice)


def test_an_owner_resumes_the_links_that_a_restore_suspended(site, visit):
    owner = site.add_account("Rosalind")
    team = owner.post("/teams", {"name": "Restored lab"}).json()
    shared = owner.post("/lists", {"name": "Autumn", "team_id": team["id"]}).json()
    link = owner.post(f"/teams/{team['id']}/invitations", {}).json()["link"]
    public = owner.put(f"/lists/{shared['id']}/links/public").json()["public"]
    with site.database():
        suspend_links()

    page = visit(owner, f"/teams/{team['id']}/settings")
    expect(item(page, "Editor link")).to_contain_text("Suspended")
    press(page, "Resume")
    expect(item(page, "Editor link")).not_to_contain_text("Suspended")
    page.goto(f"{site.url}/lists/{shared['id']}")
    press(page, "Share")
    press(page, "Resume public link")
    expect(page.get_by_role("dialog")).not_to_contain_text("Suspended")

    assert owner.post("/invitations/preview", {"token": link.split("#")[1]}).status_code == 200
    assert owner.get(f"/public/{public.split('/')[-1]}").status_code == 200


def test_an_owner_makes_a_team_invites_from_loopback_and_revokes(site, visit):
    page = visit(site.add_account("Olga"), "/settings/teams")
    press(page.locator("main"), "New team")
    fill(page, Team_name="Optics lab")
    press(page, "Create team")
    page.wait_for_url("**/teams/*")
    page.go_back()
    page.get_by_role("link", name="Members and settings").click()

    page.get_by_label("Join as").select_option("viewer")
    press(page, "Create invitation link")

    advice = page.locator(".notice pre")
    expect(advice).to_contain_text("POSTIL_PUBLIC_URL=")
    expect(advice).to_contain_text("postil serve --host 0.0.0.0")
    invitation = {"token": page.get_by_label("Invitation link").input_value().split("#")[1]}
    guest = site.add_account(LONG_AND_HOSTILE)
    guest.post("/invitations/accept", invitation)
    expect(item(page, LONG_AND_HOSTILE)).to_contain_text("Viewer")
    expect(item(page, "Viewer link")).to_contain_text("1 joined")
    assert_sound(page)

    press(page, "Revoke")
    expect(page.get_by_label("Invitation link")).to_be_hidden()
    assert guest.post("/invitations/preview", invitation).status_code == 404


def test_on_a_lab_host_a_link_needs_no_advice_and_can_be_copied(site, new_page):
    team_id = make_team(site.add_account("Hugo"), "Acoustics")
    address = f"http://{LAB_HOST}:{site.port}"
    page = sign_in(new_page(), f"{address}/teams/{team_id}/settings", "Hugo")

    press(page, "Create invitation link")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    fill(page, Team_name="")
    page.keyboard.press("ControlOrMeta+v")

    assert page.get_by_label("Team name").input_value().startswith(f"{address}/join#")
    expect(page.get_by_text("--host 0.0.0.0")).to_be_hidden()


def test_an_owner_changes_a_role_removes_hands_over_and_leaves(site, visit):
    owner, heir, leaver = map(site.add_account, ["Oscar", "Hana", "Rita"])
    team_id = make_team(owner, "Geology", editors=[heir, leaver])
    page = visit(owner, f"/teams/{team_id}/settings", color_scheme="dark")
    leavers_page = visit(leaver, f"/teams/{team_id}/settings")
    expect(page.get_by_role("button", name="Leave team")).to_be_disabled()
    expect(leavers_page.get_by_text("Invitations")).to_be_hidden()

    manage(page, "Rita", "Viewer")
    expect(item(leavers_page, "Rita")).to_contain_text("Viewer")
    leavers_page.get_by_label("Show this team what I have read").click()
    expect(item(page, "Rita")).to_contain_text("Keeps reading status private")

    manage(page, "Rita", "Remove from team")
    assert_sound(page)
    press(page, "Remove")
    expect(leavers_page.get_by_text("You are not in this team")).to_be_visible()
    expect(page.get_by_text("Former members: Rita")).to_be_visible()

    manage(page, "Hana", "Hand the team over")
    press(page, "Hand over")
    press(page, "Leave team")
    press(page, "Leave")
    expect(page.get_by_text("You are not in a team yet")).to_be_visible()
    wait_until(lambda: members(heir, team_id) == ["owner"])
    assert members(heir, team_id, "name") == ["Hana"]


def test_deleting_a_team_takes_its_present_name(site, visit):
    owner = site.add_account("Dora")
    page = visit(owner, f"/teams/{make_team(owner, 'Botany')}/settings")
    fill(page, Team_name="Plants")
    press(page, "Rename")
    press(page, "Delete team")

    page.get_by_label("Type the team's name").fill("Botany")
    press(page, "Delete for everyone")
    expect(page.get_by_role("alert")).to_have_text("That is not this team's name.")
    page.get_by_label("Type the team's name").fill("Plants")
    press(page, "Delete for everyone")

    expect(page.get_by_text("Plants was deleted")).to_be_visible()
    wait_until(lambda: owner.get("/teams").json()["teams"] == [])
