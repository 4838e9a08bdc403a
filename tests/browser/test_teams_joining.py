import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.api import HttpCaller
from tests.support.browser import LAB_HOST
from tests.support.forms import assert_sound, fill, press
from tests.support.oidc import server_with_provider
from tests.support.server import PASSWORD
from tests.support.web import make_team, sign_in, wait_until_synced

HOSTILE = "<img src=x onerror=alert(1)> lab"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("joining")
    with server_with_provider(folder, POSTIL_OIDC_LABEL="Institute") as running:
        yield running


@pytest.fixture(scope="module")
def owner(server):
    return server.add_account("Olga")


@pytest.fixture
def page(new_page):
    return new_page(service_workers="block")


@pytest.fixture
def invitation(owner):
    team = f"/teams/{make_team(owner, HOSTILE)}"
    return owner.post(f"{team}/invitations", {"role": "viewer"}).json() | {"team": team}


def heading(page):
    return page.get_by_role("heading", level=1)


def expect_team_page(page, invitation):
    expect(page).to_have_url(re.compile(f"{invitation['team']}$"))
    expect(heading(page)).to_have_text(HOSTILE)


def test_the_printed_link_makes_the_first_admin_and_then_works_no_more(server, page):
    page.goto(server.url)
    expect(page.get_by_text("no admin yet")).to_be_visible()
    assert_sound(page)

    page.goto(server.setup_link)
    expect(page.get_by_label("Name")).to_be_focused()
    assert_sound(page)
    fill(page, Name="Adam", Password=PASSWORD)
    page.keyboard.press("Enter")

    expect(page.get_by_role("button", name="Load samples")).to_be_visible()
    assert "#" not in page.url
    page.goto(server.setup_link)
    expect(heading(page)).to_have_text("This link no longer works")


def test_a_password_link_sets_the_password_of_its_account(server, page):
    page.goto(re.search(r"http\S+", server.run("user", "add", "Paula").stdout)[0])
    expect(page.get_by_label("Name")).to_have_value("Paula")

    fill(page, Password=PASSWORD)
    press(page, "Show what you typed")
    expect(page.get_by_label("Password", exact=True)).to_have_attribute("type", "text")
    press(page, "Set password")

    wait_until_synced(page)
    assert HttpCaller(server.url).post("/session", {"name": "paula", "password": PASSWORD}).ok


def test_a_request_to_connect_survives_a_wrong_password_and_is_then_approved(server, owner, page):
    extension = HttpCaller(server.url)
    pairing = extension.post("/pairings", {"name": "Work laptop"}).json()
    page.emulate_media(color_scheme="dark")
    page.goto(server.url + pairing["approve_path"])

    fill(page, Name="Olga", Password="not the one")
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    assert_sound(page)
    fill(page, Password=PASSWORD)
    press(page, "Sign in")

    expect(page.locator(".pairing-code")).to_have_text(pairing["code"])
    assert_sound(page)
    claim = {"secret": pairing["secret"]}
    assert extension.post("/pairings/claim", claim).json() == {"status": "pending"}
    press(page, "Approve")
    expect(heading(page)).to_have_text("Connected")
    assert extension.post("/pairings/claim", claim).json()["account"]["name"] == "Olga"


def test_a_browser_whose_session_was_revoked_signs_in_again_to_connect(server, page):
    member = server.add_account("Rhea")
    sign_in(page, server.url, "Rhea")
    for token in member.get("/tokens").json()["tokens"]:
        if token["kind"] == "browser":
            member.delete(f"/tokens/{token['id']}")

    page.goto(server.url + member.post("/pairings", {"name": "Laptop"}).json()["approve_path"])

    expect(page.get_by_text("Then you can connect the extension.")).to_be_visible()


def test_a_newcomer_joins_over_plain_http_after_finding_a_name_taken(invitation, page):
    page.goto(invitation["link"].replace("127.0.0.1", LAB_HOST))
    expect(heading(page)).to_have_text(f"Join {HOSTILE}")
    assert_sound(page)

    fill(page, Name="olga", Password=PASSWORD)
    press(page, "Create account and join")
    expect(page.get_by_role("alert")).to_contain_text("is taken")
    fill(page, Name="Nina")
    press(page, "Create account and join")

    expect_team_page(page, invitation)


def test_someone_with_an_account_signs_in_and_joins_once(server, invitation, page):
    server.add_account("Edgar")
    page.goto(invitation["link"])

    press(page, "I already have an account")
    fill(page, Name="Edgar", Password=PASSWORD)
    press(page, "Sign in")
    press(page, "Join team")

    expect_team_page(page, invitation)
    page.goto(invitation["link"])
    expect(heading(page)).to_have_text(f"You are in {HOSTILE}")


def test_an_invitation_survives_the_trip_to_the_identity_provider(invitation, page):
    page.goto(invitation["link"])

    page.get_by_role("link", name="Continue with Institute").click()
    page.locator("[name=login]").fill("ines@institute.example")
    page.locator("[name=password]").fill("any")
    press(page, "Sign-in")
    press(page, "Continue")
    press(page, "Join team")

    expect_team_page(page, invitation)


def test_a_revoked_invitation_says_what_to_do(owner, invitation, page):
    owner.delete(f"{invitation['team']}/invitations/{invitation['id']}")

    page.goto(invitation["link"])

    expect(page.get_by_text("Ask the team's owner for a new one")).to_be_visible()


def test_each_browser_gets_its_own_download_and_steps(server, page):
    page.goto(f"{server.url}/extension")

    for browser, advice, background in [
        ("Chrome, Edge, Brave", "Load unpacked", b"service_worker"),
        ("Firefox", "not signed by Mozilla", b'"scripts"'),
    ]:
        press(page, browser)
        expect(page.get_by_text(advice)).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        with zipfile.ZipFile(download.value.path()) as archive:
            assert background in archive.read("manifest.json")
    expect(page.get_by_label("Server address")).to_have_value(server.url)
    assert_sound(page)
