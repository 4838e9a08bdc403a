import pytest

from postil.accounts import links
from postil.core.db import writing
from postil.operations.restore import _withdraw_access
from tests.support.factories import AccountFactory
from tests.support.server import PASSWORD, password_hash

WEB = {"X-Postil-Client": "web"}
NEW = {"current_password": PASSWORD, "password": "a new password"}


@pytest.fixture
def ada(app):
    return AccountFactory(name="Ada", password_hash=password_hash(), admin=True)


@pytest.fixture
def browser(api_for, ada):
    def sign_in():
        browser = api_for(None)
        browser.post("/session", {"name": "Ada", "password": PASSWORD})
        return browser

    return sign_in


@pytest.fixture
def open_ways(api_for, anonymous, ada, browser):
    """Opens every way into Ada's account. Gives a function that names those that still work."""
    script, other_browser = api_for(ada), browser()
    list_id = script.post("/lists", {"name": "Talks"}).json["id"]
    feed = script.put(f"/lists/{list_id}/links/calendar").json["calendar"].partition("/api/v1")[2]
    pairing = anonymous.post("/pairings", {"name": "Firefox"}).json
    script.post("/pairings/approve", {"code": pairing["code"]})
    own_link = links.make_link(ada)
    link_for_bo = script.post("/admin/accounts", {"name": "Bo"}).json["link"]

    def preview(link):
        return anonymous.post("/links/preview", {"token": link.partition("#")[2]})

    def still_open():
        replies = {
            "browser": other_browser.get("/me"),
            "token": script.get("/me"),
            "feed": anonymous.get(feed),
            "pairing": anonymous.post("/pairings/claim", {"secret": pairing["secret"]}),
            "own link": preview(own_link),
            "link for another": preview(link_for_bo),
        }
        return {name for name, reply in replies.items() if reply.status_code == 200}

    return still_open


def test_a_wrong_password_changes_nothing(open_ways, browser):
    wrong = NEW | {"current_password": "a guess"}
    assert browser().post("/me/password", wrong, headers=WEB).status_code == 403
    assert len(open_ways()) == 6


@pytest.mark.parametrize(
    ("choice", "kept"), [({}, set()), ({"keep_tokens": True}, {"token", "feed"})]
)
def test_a_password_change_ends_every_other_way_in(open_ways, browser, choice, kept):
    here = browser()
    assert here.post("/me/password", NEW | choice, headers=WEB).status_code == 204
    assert open_ways() == kept
    assert here.get("/me").status_code == 200


def test_a_reset_ends_every_way_in(open_ways, api_for, ada):
    secret = links.make_link(ada).partition("#")[2]
    api_for(None).post("/links/redeem", {"token": secret, "password": "a new password"})
    assert open_ways() == set()


def test_enabling_a_disabled_account_opens_no_old_way_in(open_ways, admin_api, ada):
    for disabled in (True, False):
        admin_api.patch(f"/admin/accounts/{ada.id}", {"disabled": disabled})
    assert open_ways() == set()


def test_an_admins_links_for_others_end_with_the_role(open_ways, admin_api, ada):
    admin_api.patch(f"/admin/accounts/{ada.id}", {"admin": False})
    assert open_ways() == {"browser", "token", "feed", "pairing", "own link"}


def test_a_device_is_told_that_it_was_revoked_or_its_account_deleted(api_for, admin_api, ada):
    revoked, other = api_for(ada), api_for(ada)
    revoked.delete("/session")
    admin_api.delete(f"/admin/accounts/{ada.id}")
    for device in (revoked, other):
        error = device.get("/me").json["error"]
        assert (error["code"], error["revoked_account_id"]) == ("signed_out", ada.id)


def test_a_restore_tells_no_device_to_clear_what_may_be_the_only_copy(api):
    with writing():
        _withdraw_access()
    assert api.get("/me").json["error"].keys() == {"code", "message"}


def test_a_browser_that_signed_out_offline_loses_its_session_at_its_next_request(browser, ada):
    here = browser()
    here.client.set_cookie(f"postil_signed_out_{ada.id}", "1")
    assert here.get("/me").json["error"]["revoked_account_id"] == ada.id
    here.client.delete_cookie(f"postil_signed_out_{ada.id}")
    assert here.get("/me").status_code == 401


def test_signing_in_after_signing_out_offline_replaces_the_old_session(browser, ada):
    here = browser()
    here.client.set_cookie(f"postil_signed_out_{ada.id}", "1")
    here.post("/session", {"name": "Ada", "password": PASSWORD})
    assert [token["current"] for token in here.get("/tokens").json["tokens"]] == [True]
