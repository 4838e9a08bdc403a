import re
from urllib.parse import urljoin

import pytest

from tests.support.api import HttpCaller
from tests.support.oidc import server_with_provider
from tests.support.server import PASSWORD


@pytest.fixture(scope="module")
def server(tmp_path_factory, new_database):
    settings = {"POSTIL_OIDC_DOMAINS": "institute.example", "POSTIL_PASSWORDS": "off"}
    folder = tmp_path_factory.mktemp("oidc")
    with server_with_provider(folder, **settings, **new_database()) as running:
        yield running


def callback_for(browser, email, next_path="/"):
    """Fills in the provider's forms, and returns the address that it sends the browser back to."""
    reply = browser.call("GET", "/oidc/start", query={"next": next_path}, allow_redirects=False)
    while "/oidc/callback?" not in reply.headers.get("Location", ""):
        if reply.is_redirect:
            address = urljoin(reply.url, reply.headers["Location"])
            reply = browser.session.get(address, allow_redirects=False)
        else:
            prompt = re.search(r'name="prompt" value="(\w+)"', reply.text)[1]
            form = {"prompt": prompt, "login": email, "password": "any"}
            reply = browser.session.post(reply.url, form, allow_redirects=False)
    return reply.headers["Location"]


def follow(browser, callback):
    return browser.session.get(callback, allow_redirects=False).headers["Location"]


def signed_in_as(server, email):
    browser = HttpCaller(server.url)
    assert follow(browser, callback_for(browser, email)) == "/"
    return browser.get("/me").json()


def test_the_first_sign_in_makes_an_account_and_the_next_finds_it(server):
    first = signed_in_as(server, "grace@institute.example")
    assert (first["name"], first["admin"]) == ("grace", False)
    assert signed_in_as(server, "grace@institute.example") == first


def test_sharing_a_name_with_an_account_does_not_open_it(server):
    admin = server.add_account("root", admin=True)
    account = signed_in_as(server, "root@institute.example")
    assert account["id"] != admin.account_id
    assert account["name"] == "root 2"


def test_someone_who_is_signed_in_ties_the_identity_to_their_account(server):
    ada = server.add_account("Ada")
    follow(ada, callback_for(ada, "lovelace@institute.example"))
    assert signed_in_as(server, "lovelace@institute.example")["id"] == ada.account_id


def test_the_only_way_to_sign_in_cannot_be_disconnected(server):
    member = server.add_account("Barbara")
    follow(member, callback_for(member, "liskov@institute.example"))
    assert member.delete("/me/identity").json()["error"]["code"] == "last_sign_in"


@pytest.mark.parametrize("email", ["guest@elsewhere.example", "unverified@institute.example"])
def test_only_verified_addresses_of_the_listed_domains_get_in(server, email):
    browser = HttpCaller(server.url)
    assert follow(browser, callback_for(browser, email)) == "/sign-in?error=oidc_refused"
    assert browser.get("/me").status_code == 401


def test_a_callback_works_only_in_the_browser_that_began_it(server):
    callback = callback_for(HttpCaller(server.url), "alan@institute.example")
    other = HttpCaller(server.url)
    assert follow(other, callback) == "/sign-in?error=oidc_failed"
    assert other.get("/me").status_code == 401


def test_a_disabled_account_stays_out(server):
    account = signed_in_as(server, "gone@institute.example")
    admin = server.add_account("Keeper", admin=True)
    admin.patch(f"/admin/accounts/{account['id']}", {"disabled": True})
    browser = HttpCaller(server.url)
    callback = callback_for(browser, "gone@institute.example")
    assert follow(browser, callback) == "/sign-in?error=disabled"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/lists/1?sort=votes", "/lists/1?sort=votes"), ("//other.example", "/"), ("/\\other", "/")],
)
def test_it_returns_only_to_a_page_of_this_server(server, wanted, reached):
    browser = HttpCaller(server.url)
    assert follow(browser, callback_for(browser, "joan@institute.example", wanted)) == reached


def test_passwords_can_be_switched_off(server):
    server.add_account("Edsger")
    browser = HttpCaller(server.url)
    reply = browser.post("/session", {"name": "Edsger", "password": PASSWORD})
    assert reply.json()["error"]["code"] == "passwords_off"
    assert browser.get("/server").json()["oidc"]["url"] == "/api/v1/oidc/start"


def test_a_provider_that_behaves_as_microsofts_do_admits_verified_addresses(tmp_path):
    settings = {
        "POSTIL_OIDC_DOMAINS": "lab.example",
        "POSTIL_OIDC_AUTH_METHOD": "client_secret_post",
    }
    with server_with_provider(tmp_path, "microsoft", **settings) as server:
        assert signed_in_as(server, "grace@lab.example")["name"] == "grace"
        browser = HttpCaller(server.url)
        callback = callback_for(browser, "unverified@lab.example")
        assert follow(browser, callback) == "/sign-in?error=oidc_refused"
