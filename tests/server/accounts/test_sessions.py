from datetime import timedelta

import pytest

from postil.accounts import links
from postil.core.db import db, now, writing
from postil.models.accounts import PasswordLink, Token
from tests.support.factories import AccountFactory
from tests.support.server import PASSWORD, password_hash

WEB = {"X-Postil-Client": "web"}


@pytest.fixture
def ada(app):
    return AccountFactory(name="Ada", password_hash=password_hash())


def sign_in(browser, name="Ada", password=PASSWORD):
    return browser.post("/session", {"name": name, "password": password}, headers=WEB)


def redeem(browser, link, **fields):
    body = {"token": link.partition("#")[2], "password": PASSWORD, **fields}
    return browser.post("/links/redeem", body, headers=WEB)


def test_the_first_link_creates_the_admin_and_then_no_such_link_works(anonymous, api_for):
    link, spare = links.make_link(None), links.make_link(None)
    assert anonymous.get("/server").json["needs_setup"]

    assert redeem(anonymous, link, name="Ada").json["account"]["admin"]

    assert anonymous.get("/me").json["name"] == "Ada"
    assert not anonymous.get("/server").json["needs_setup"]
    assert redeem(api_for(None), link, name="Eve").status_code == 404
    assert redeem(api_for(None), spare, name="Eve").status_code == 404


def test_a_short_password_does_not_use_the_link_up(anonymous):
    link = links.make_link(None)
    refusal = redeem(anonymous, link, name="Ada", password="short")
    assert refusal.json["error"]["message"] == "A password needs at least 8 characters."
    assert redeem(anonymous, link, name="Ada").status_code == 200


def test_a_link_expires(anonymous, ada):
    link = links.make_link(ada)
    with writing():
        db.session.query(PasswordLink).one().expires_at = now() - timedelta(seconds=1)
    assert redeem(anonymous, link).status_code == 404


def test_a_reset_signs_every_device_out(anonymous, api_for, ada):
    device = api_for(ada)
    redeem(anonymous, links.make_link(ada), password="a new password")
    assert device.get("/me").status_code == 401
    assert sign_in(api_for(None), password="a new password").status_code == 200


def test_a_reset_signs_out_an_account_that_has_only_used_openid_connect(anonymous, account, api):
    with writing():
        account.outside_identity = "https://id.example.org 7"
    redeem(anonymous, links.make_link(account))
    assert api.get("/me").status_code == 401


def test_a_new_accounts_first_password_keeps_the_token_made_for_it(anonymous, account, api):
    assert redeem(anonymous, links.make_link(account)).status_code == 200
    assert api.get("/me").status_code == 200


def test_a_reset_ends_a_pairing_that_was_approved_and_not_yet_collected(api_for, ada):
    asked = api_for(None).post("/pairings", {"name": "Firefox"}).json
    assert api_for(ada).post("/pairings/approve", {"code": asked["code"]}).status_code == 204
    redeem(api_for(None), links.make_link(ada))
    assert api_for(None).post("/pairings/claim", {"secret": asked["secret"]}).status_code == 404


def test_a_name_signs_in_whatever_its_case(anonymous, ada):
    assert sign_in(anonymous, " aDA ").json["account"]["id"] == ada.id


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(anonymous, ada):
    wrong_name, wrong_password = sign_in(anonymous, "Bob"), sign_in(anonymous, password="other")
    assert wrong_name.status_code == 401
    assert wrong_name.json == wrong_password.json


def test_guessing_is_limited_for_that_name_alone(anonymous, ada, monkeypatch):
    monkeypatch.setattr("postil.accounts.passwords.matches", lambda *_: False)  # for speed
    statuses = [sign_in(anonymous, password="guess").status_code for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    assert int(sign_in(anonymous).headers["Retry-After"]) > 0
    assert sign_in(anonymous, "Bob").status_code == 401


def test_neither_passwords_nor_tokens_are_stored_as_they_are(api_for, ada):
    token = api_for(ada).token
    assert ada.password_hash.startswith("$argon2id$")
    assert token.removeprefix("postil_") not in db.session.query(Token).one().digest


def test_signing_out_revokes_the_session(anonymous, ada):
    sign_in(anonymous)
    assert anonymous.call("DELETE", "/session", headers=WEB).status_code == 204
    assert db.session.query(Token).count() == 0
