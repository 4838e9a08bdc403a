from datetime import timedelta

from postil.accounts import activity
from postil.core.db import db, now, writing
from postil.models.accounts import Pairing
from tests.support.api import AppCaller
from tests.support.factories import AccountFactory


def begin_pairing(anonymous):
    asked = anonymous.post("/pairings", {"name": "Firefox on Linux"}).json
    return {"secret": asked["secret"]}, {"code": asked["code"]}


def test_an_extension_gets_a_token_once_and_only_after_approval(app, api, anonymous):
    secret, code = begin_pairing(anonymous)
    assert anonymous.post("/pairings/claim", secret).json == {"status": "pending"}
    assert api.post("/pairings/preview", code).json == {"name": "Firefox on Linux"}
    api.post("/pairings/approve", code)

    token = anonymous.post("/pairings/claim", secret).json["token"]

    assert AppCaller(app, token=token).get("/me").json["id"] == api.account_id
    assert anonymous.post("/pairings/claim", secret).status_code == 404


def test_the_code_on_screen_does_not_collect_the_token(api, anonymous):
    _, code = begin_pairing(anonymous)
    api.post("/pairings/approve", code)
    assert anonymous.post("/pairings/claim", {"secret": code["code"]}).status_code == 404


def test_a_second_account_cannot_take_over_an_approved_pairing(api, api_for, anonymous):
    _, code = begin_pairing(anonymous)
    api.post("/pairings/approve", code)
    assert api_for(AccountFactory()).post("/pairings/approve", code).status_code == 404


def test_a_pairing_expires(api, anonymous):
    _, code = begin_pairing(anonymous)
    with writing():
        db.session.query(Pairing).one().expires_at = now() - timedelta(seconds=1)
    assert api.post("/pairings/approve", code).status_code == 404


def test_guessing_codes_is_limited(api):
    statuses = [api.post("/pairings/preview", {"code": "X"}).status_code for _ in range(31)]
    assert statuses == [404] * 30 + [429]


def test_a_revoked_token_stops_working_and_only_its_owner_revokes_it(app, api, api_for):
    made = api.post("/tokens", {"name": "Nightly script"}).json
    script = AppCaller(app, token=made["token"])
    assert api_for(AccountFactory()).delete(f"/tokens/{made['id']}").status_code == 404
    assert script.get("/me").status_code == 200
    assert api.delete(f"/tokens/{made['id']}").status_code == 204
    assert script.get("/me").json["error"]["code"] == "signed_out"


def test_the_device_list_says_which_is_this_one_and_when_each_was_used(api):
    api.post("/tokens", {"name": "Unused"})
    activity.flush()
    listed = [
        (t["name"], t["current"], bool(t["used_at"])) for t in api.get("/tokens").json["tokens"]
    ]
    assert listed == [("Unused", False, False), ("Tests", True, True)]


def test_the_request_rate_counts_all_of_an_accounts_devices_and_nobody_elses(
    account, api_for, configure
):
    configure(POSTIL_REQUESTS_PER_MINUTE="4")
    laptop, phone, colleague = api_for(account), api_for(account), api_for(AccountFactory())
    for device in (laptop, phone, laptop, phone):
        assert device.get("/me").status_code == 200
    activity.flush()
    assert laptop.get("/me").status_code == 429
    assert colleague.get("/me").status_code == 200
