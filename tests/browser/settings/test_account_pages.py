from datetime import timedelta

from playwright.sync_api import expect

from postil.core.db import db, now, writing
from postil.models.jobs import Job
from tests.support.api import HttpCaller
from tests.support.forms import assert_sound, fill, item, press
from tests.support.server import PASSWORD
from tests.support.waiting import wait_until
from tests.support.web import choose, make_list, sign_in


def test_a_token_is_shown_once_and_works_until_it_is_revoked(site, visit):
    page = visit(site.add_account("Tom"), "/settings/devices")
    expect(item(page, "This browser")).to_contain_text("Web app")

    page.get_by_label("What is it for?").fill("Digest")
    press(page, "Create token")
    script = HttpCaller(site.url, page.get_by_label("Token", exact=True).input_value())
    press(page, "Close")
    assert_sound(page)
    assert script.get("/lists").ok

    press(page, "Revoke Digest")
    press(page, "Revoke")
    expect(item(page, "Digest")).to_be_hidden()
    assert script.get("/lists").status_code == 401


def test_a_member_changes_their_password_and_exports_their_account(site, visit):
    member = site.add_account("Pia")
    make_list(member, "Worth keeping", [])
    page = visit(member, "/settings")

    fill(page, Current_password="a wrong guess", New_password="a better secret")
    press(page, "Change password")
    expect(page.get_by_role("alert")).to_have_text("The current password is wrong.")
    assert_sound(page)
    fill(page, Current_password=PASSWORD)
    press(page, "Change password")
    expect(page.get_by_text("Password changed")).to_be_visible()
    assert HttpCaller(site.url).post("/session", {"name": "Pia", "password": "a better secret"}).ok

    with page.expect_download() as download:
        page.get_by_role("link", name="Export account").click()
    assert b"Worth keeping" in download.value.path().read_bytes()


def test_signing_out_warns_of_unsent_work_exports_it_and_keeps_it(site, visit):
    member = site.add_account("Una")
    page = visit(member, "/settings/teams")
    page.route("**/sync/push", lambda route: route.abort())
    press(page.locator("main"), "New team")
    fill(page, Team_name="Made on the train")
    press(page, "Create team")
    page.wait_for_url("**/teams/*")
    page.goto(f"{site.url}/settings")

    press(page, "Sign out")
    expect(page.get_by_text("1 change has not reached the server")).to_be_visible()
    assert_sound(page)
    with page.expect_download() as download:
        press(page, "Export unsent work")
    assert "Made on the train" in download.value.path().read_text()
    press(page, "Sign out anyway")

    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    page.unroute("**/sync/push")
    sign_in(page, None, "Una")
    wait_until(lambda: member.get("/teams").json()["teams"])


def test_an_admin_adds_disables_and_deletes_accounts(site, visit):
    member = site.add_account("Mallory")
    page = visit(site.add_account("Adam", admin=True), "/admin", color_scheme="dark")

    fill(page, Name="Newton")
    press(page, "Add account")
    token = page.get_by_label("Password link", exact=True).input_value().split("#")[1]
    assert member.post("/links/preview", {"token": token}).json()["name"] == "Newton"
    press(page, "Done")
    assert_sound(page)

    fill(page, Filter_accounts="mall")
    expect(page.locator(".item")).to_have_count(1)
    press(page, "Manage Mallory")
    choose(page, "Disable")
    expect(item(page, "Mallory")).to_contain_text("disabled")
    assert member.get("/me").status_code == 401

    press(page, "Manage Mallory")
    choose(page, "Delete")
    page.get_by_label("Type the account's name").fill("Mallory")
    press(page, "Delete account")
    expect(page.get_by_text("No account has such a name")).to_be_visible()


def test_a_member_is_offered_no_admin_pages(site, visit):
    page = visit(site.add_account("Mel"), "/admin/review")

    expect(page.get_by_text("There is no such page")).to_be_visible()
    page.get_by_role("navigation", name="Settings").get_by_role("link", name="Import").click()
    expect(page.get_by_label("Import into").locator("option")).to_have_text(["Your own library"])
    expect(page.get_by_text("Fetch a venue")).to_be_hidden()


def test_a_failing_job_is_shown_until_another_try_has_worked(site, visit):
    failed = {
        "attempts": 3,
        "last_error": "The disk is full.",
        "due_at": now() + timedelta(hours=1),
    }
    with site.database(), writing():
        # Not the recurring job itself, whose first run may be under way and would clear this.
        db.session.add(Job(kind="empty_bins", key="failing", **failed))
    page = visit(site.add_account("Jo", admin=True), "/admin/jobs")
    expect(item(page, "Empty bins")).to_contain_text("The disk is full.")
    assert_sound(page)

    press(page, "Try again now")
    expect(page.get_by_text("No job is failing")).to_be_visible()
