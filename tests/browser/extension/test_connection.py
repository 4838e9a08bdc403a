"""A server that is wrong, down or moved, a revoked token, signing out, and an update."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from postil.core.db import db, now, writing
from postil.models.accounts import Pairing
from tests.support.browser import LAB_HOST
from tests.support.extension import Profile, built
from tests.support.extension_views import (
    bodies,
    editor,
    notes_on_server,
    open_paper,
    paper_page,
    press,
    write,
)
from tests.support.waiting import free_port, wait_until

MOSS_URL = "https://arxiv.org/abs/2401.90001"
CODE = re.compile(r"\b[A-Z2-9]{4}-[A-Z2-9]{4}\b")


def extensions_of(caller):
    return [t for t in caller.get("/tokens").json()["tokens"] if t["kind"] == "extension"]


def approve_in(view, caller):
    code = view.get_by_text(CODE).inner_text()
    caller.post("/pairings/approve", {"code": CODE.search(code)[0]}).raise_for_status()


def every_view(browser, moss):
    page = browser.visit(MOSS_URL, paper_page(moss))
    views = [browser.open(f"{name}.html", over=page) for name in ("popup", "panel", "options")]
    browser.choose_menu(page, "lookup", selectionText="Moss Growth on Quiet Stones")
    return [*views, browser.card_in(page)]


@pytest.fixture
def unsent_note(browser):
    """Written while the server is out of reach, which it stays."""
    popup = open_paper(browser)
    browser.context.set_offline(True)
    write(popup, "Written on the train")
    expect(popup.get_by_role("button", name="1 pending")).to_be_visible()
    popup.close()
    return "Written on the train"


def test_with_the_server_down_every_view_says_so_and_goes_on(browser, me, moss, unsent_note):
    popup, *others = every_view(browser, moss)
    for view in (popup, *others):
        expect(view.get_by_text("Your Postil server is not answering.")).to_be_visible()
    popup.get_by_role("combobox").fill("quiet stoens")
    expect(popup.get_by_text("Only the papers on this device")).to_be_visible()
    expect(popup.get_by_role("option")).to_contain_text([moss["title"]])

    browser.context.set_offline(False)
    popup.locator(".sync-indicator").click()
    expect(popup.get_by_text("is not answering")).to_have_count(0)
    notes_on_server(me, bodies(unsent_note))


def test_a_revoked_token_is_explained_and_loses_nothing(browser, lab, me, moss, unsent_note):
    me.delete(f"/tokens/{extensions_of(me)[0]['id']}")
    browser.context.set_offline(False)
    popup, *others = every_view(browser, moss)
    for view in (popup, *others):
        expect(view.get_by_text("This device was signed out.")).to_be_visible()
    wait_until(lambda: browser.badge(popup) == "!", "the badge")

    press(popup, "Connect again")
    expect(popup.get_by_text(CODE)).to_be_visible()
    with lab.database(), writing():
        db.session.execute(update(Pairing).values(expires_at=now()))
    expect(popup.get_by_text("not approved in time")).to_be_visible()

    press(popup, "Connect again")
    approve_in(popup, me)
    notes_on_server(me, bodies(unsent_note))
    expect(popup.get_by_text("signed out")).to_have_count(0)


def test_a_new_address_keeps_the_outbox_and_a_wrong_one_changes_nothing(
    browser, lab, me, unsent_note
):
    browser.context.route(f"{lab.url}/**", lambda route: route.abort())
    browser.context.set_offline(False)
    settings = browser.open("options.html")
    press(settings, "Change address")
    for address, complaint in [
        ("my server", "not a web address"),
        (f"127.0.0.1:{free_port()}", "No Postil server answers at 127.0.0.1"),
    ]:
        settings.get_by_label("Server address").fill(address)
        press(settings, "Connect")
        expect(settings.get_by_role("alert")).to_contain_text(complaint)

    assert me.rows("note") == []
    settings.get_by_label("Server address").fill(f"{LAB_HOST}:{lab.port}")
    press(settings, "Connect")
    approve_in(settings.get_by_role("dialog"), me)
    expect(settings.get_by_role("link", name=f"http://{LAB_HOST}:{lab.port}")).to_be_visible()
    notes_on_server(me, bodies(unsent_note))
    wait_until(lambda: len(extensions_of(me)) == 1, "the old token to be revoked")


def test_unsent_work_outlasts_signing_out_and_reaches_no_other_account(
    browser, me, new_account, unsent_note
):
    settings = browser.open("options.html")
    press(settings, "Sign out")
    expect(settings.get_by_role("dialog")).to_contain_text("1 change has not reached the server")
    with settings.expect_download() as export:
        press(settings, "Export unsent work")
    assert unsent_note in export.value.path().read_text()
    press(settings.get_by_role("dialog"), "Sign out anyway")
    expect(settings.get_by_role("heading", name="Connect Postil")).to_be_visible()

    browser.context.set_offline(False)
    other = new_account("grace")
    browser.pair(other)
    assert (other.rows("note"), browser.call("query", "notes", {})) == ([], [])
    browser.pair(me)
    notes_on_server(me, bodies(unsent_note))


def test_a_draft_begun_offline_stays_when_the_server_turns_out_to_know_the_paper(browser, me, moss):
    browser.context.set_offline(True)
    page = browser.visit(MOSS_URL, paper_page(moss))
    panel = browser.open("panel.html", over=page)
    press(panel, "Write a note")
    editor(panel).fill("Begun on the train")
    browser.context.set_offline(False)
    panel.close()

    panel = browser.open("panel.html", over=page)
    expect(panel.get_by_text("FIELD 2024")).to_be_visible()
    expect(editor(panel)).to_have_value("Begun on the train")
    press(panel, "Save note")
    assert notes_on_server(me)[0]["paper_id"] == moss["id"]


def test_an_update_from_another_folder_keeps_the_connection_and_a_full_outbox(
    playwright, tmp_path, me, moss
):
    old, new = (shutil.copytree(built("chromium"), tmp_path / name) for name in ("old", "new"))
    manifest = json.loads((new / "manifest.json").read_text())
    (new / "manifest.json").write_text(json.dumps({**manifest, "version": "99.0"}))
    texts = [f"Note {number}" for number in range(300)]
    note = {"space_id": me.account_id, "paper_id": moss["id"]}
    changes = [
        {"name": "note.create", "args": {**note, "id": f"update{index}", "body": text}}
        for index, text in enumerate(texts)
    ]

    with Profile(playwright, tmp_path / "profile", old) as before:
        before.pair(me).context.set_offline(True)
        before.call("mutate", changes, [moss])
        before.call("saveDraft", "note-new:kept", {"body": "A draft"})
    shutil.rmtree(old)
    assert me.rows("note") == []

    with Profile(playwright, tmp_path / "profile", new) as after:
        assert after.evaluate("() => chrome.runtime.getManifest().version") == "99.0"
        assert after.call("query", "drafts")[0]["draft"]["body"] == "A draft"
        notes_on_server(me, bodies(*texts))
