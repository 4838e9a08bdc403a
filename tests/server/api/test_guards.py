import pytest

from tests.support.factories import AccountFactory
from tests.support.server import PASSWORD, password_hash

WEB = {"X-Postil-Client": "web"}
TOKEN = {"name": "A token"}


@pytest.fixture
def browser(anonymous):
    AccountFactory(name="Ada", password_hash=password_hash())
    anonymous.post("/session", {"name": "Ada", "password": PASSWORD})
    return anonymous


def test_a_session_writes_only_with_the_web_apps_header(browser):
    assert browser.post("/tokens", TOKEN).json["error"]["code"] == "csrf"
    assert browser.post("/tokens", TOKEN, headers=WEB).status_code == 201


@pytest.mark.parametrize("origin", ["https://other.example", "http://localhost:8000", "null"])
def test_another_site_cannot_post_even_to_sign_in(browser, origin):
    body = {"name": "Ada", "password": PASSWORD}
    assert browser.post("/session", body, headers={"Origin": origin}).status_code == 403


def test_cors_shows_a_web_page_nothing(browser):
    for method in ("GET", "OPTIONS"):
        reply = browser.call(method, "/me", headers={"Origin": "https://other.example"})
        assert not [name for name in reply.headers.keys() if name.startswith("Access-Control")]  # noqa: SIM118


def test_cors_lets_an_extension_bring_a_token_but_never_use_a_session(anonymous):
    headers = anonymous.call("OPTIONS", "/me", headers={"Origin": "moz-extension://1"}).headers
    assert headers["Access-Control-Allow-Origin"] == "moz-extension://1"
    assert headers["Access-Control-Allow-Headers"] == "Authorization, Content-Type, Idempotency-Key"
    assert "Access-Control-Allow-Credentials" not in headers


@pytest.mark.parametrize(
    ("host", "status"),
    [("labhost", 200), ("127.0.0.1:7678", 200), ("[::1]:7678", 200), ("rebound.example", 400)],
)
def test_a_public_host_name_must_be_configured(anonymous, host, status):
    assert anonymous.call("GET", "/server", headers={"Host": host}).status_code == status


def test_replies_forbid_inline_script_and_framing(anonymous):
    policy = anonymous.get("/server").headers["Content-Security-Policy"]
    assert "unsafe" not in policy
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
