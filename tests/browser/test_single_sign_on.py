"""Signing in through OpenID Connect, against a real provider on loopback."""

import pytest
from playwright.sync_api import expect

from tests.support.forms import assert_sound, press
from tests.support.oidc import server_with_provider
from tests.support.web import sign_in, wait_until_synced


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"POSTIL_OIDC_LABEL": "Institute", "POSTIL_OIDC_DOMAINS": "lab.example"}
    with server_with_provider(tmp_path_factory.mktemp("provider"), **settings) as running:
        running.add_account("Admin", admin=True)
        yield running


def continue_as(page, email):
    page.get_by_role("link", name="Continue with Institute").click()
    page.locator("[name=login]").fill(email)
    page.locator("[name=password]").fill("any")
    press(page, "Sign-in")
    press(page, "Continue")


def test_a_newcomer_signs_in_and_reaches_the_page_that_they_asked_for(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/settings")
    continue_as(page, "grace@lab.example")

    wait_until_synced(page)
    expect(page.get_by_role("heading", name="grace")).to_be_visible()
    expect(page.get_by_text("You sign in with Institute")).to_be_visible()
    expect(page.get_by_label("Current password")).to_be_hidden()
    assert_sound(page)


def test_someone_from_another_domain_is_told_that_they_were_not_let_in(server, new_page):
    page = new_page(service_workers="block")
    page.goto(server.url)
    continue_as(page, "guest@elsewhere.example")

    expect(page.get_by_role("alert")).to_contain_text("did not allow that sign-in")


def test_a_member_connects_their_identity_and_signs_in_with_it_elsewhere(server, new_page):
    server.add_account("Ada")
    here, elsewhere = new_page(service_workers="block"), new_page(service_workers="block")
    sign_in(here, f"{server.url}/settings", "Ada")
    continue_as(here, "lovelace@lab.example")
    expect(here.get_by_text("You sign in with Institute")).to_be_visible()

    elsewhere.goto(f"{server.url}/settings")
    continue_as(elsewhere, "lovelace@lab.example")
    expect(elsewhere.get_by_role("heading", name="Ada")).to_be_visible()

    press(here, "Disconnect")
    expect(here.get_by_role("link", name="Continue with Institute")).to_be_visible()
    expect(elsewhere.get_by_text("This device was signed out.")).to_be_visible()
