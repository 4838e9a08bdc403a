"""The web app's store, in real Chromium."""

import random

import pytest
from playwright.sync_api import expect

from postil.operations.backup import back_up
from postil.operations.restore import restore
from tests.support.browser import LAB_HOST
from tests.support.extension_views import editor, press
from tests.support.waiting import wait_until
from tests.support.web import choose, go_to, make_team, sign_in, wait_until_synced, write_note

FILL_STORAGE = """async () => {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("bytes", {autoIncrement: true});
  await new Promise((resolve) => (opening.onsuccess = resolve));
  for (let stored = true; stored; ) {
    const transaction = opening.result.transaction("bytes", "readwrite");
    transaction.objectStore("bytes").add(crypto.getRandomValues(new Uint8Array(50_000)));
    stored = await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  }
}"""


@pytest.fixture
def visit(sync_server, new_page, paper_id):
    """Opens the paper's page. On the lab's host the page is not a secure context."""

    def open_as(caller, host=LAB_HOST):
        address = f"http://{host}:{sync_server.port}/papers/{paper_id}"
        return sign_in(new_page(), address, caller.name)

    return open_as


def write(page, text):
    press(page, "Write a note")
    editor(page).fill(text)
    press(page, "Save note")


def shown(page, text):
    return page.locator("article.note", has_text=text)


def on_server(caller):
    return sorted(
        (row["body"], row["space_id"] == caller.account_id) for row in caller.rows("note")
    )


def test_two_tabs_on_plain_http_share_one_outbox(visit, writer, paper_id):
    write_note(writer, paper_id, "old")
    first = visit(writer)
    assert first.evaluate("[isSecureContext, 'locks' in navigator]") == [False, False]
    second = first.context.new_page()
    second.goto(first.url)
    wait_until_synced(second)
    first.context.set_offline(True)

    write(first, "from the left")
    expect(shown(second, "from the left")).to_be_visible()
    write(second, "from the right")
    expect(first.locator(".sync-indicator:visible")).to_have_text("2 pending")
    first.context.set_offline(False)

    wait_until_synced(first)
    assert [body for body, _ in on_server(writer)] == ["from the left", "from the right", "old"]
    second.close()
    write_note(writer, paper_id, "from elsewhere")
    expect(shown(first, "from elsewhere")).to_be_visible()


def test_on_loopback_the_app_opens_offline_and_searches_with_typos(visit, writer, paper_id):
    write_note(writer, paper_id, "An unconvincing baseline")
    write_note(writer, paper_id, "Lovely figures")
    page = visit(writer, "127.0.0.1")
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    page.context.set_offline(True)

    page.goto(page.url.split("/papers")[0] + "/notes?q=unconvinsing")

    expect(page.locator("article.note")).to_contain_text(["An unconvincing baseline"])
    expect(page.locator("article.note")).to_have_count(1)


def test_a_change_that_arrives_while_typing_moves_no_cursor(visit, writer, paper_id):
    note_id = write_note(writer, paper_id, "Start here. End there.")
    page = visit(writer)
    press(page, "Edit note")
    editor(page).evaluate("(field) => field.setSelectionRange(5, 5)")
    page.keyboard.type(" rig")

    writer.mutate("note.edit", id=note_id, body="Start here. End elsewhere.")
    expect(page.get_by_text("changed on another device")).to_be_visible()
    page.keyboard.type("ht")

    expect(editor(page)).to_have_value("Start right here. End there.")
    press(page, "Save note")
    expect(shown(page, "Start right here. End elsewhere.")).to_be_visible()


def test_a_removed_members_unsent_words_become_private_and_a_draft_stays(
    visit, new_writer, paper_id
):
    owner, member = new_writer(), new_writer()
    team_id = make_team(owner, "Moss lab", editors=[member])
    write_note(owner, paper_id, "The owner's question", team_id)
    write_note(member, paper_id, "My claim", team_id)
    page = visit(member)
    page.context.set_offline(True)
    press(shown(page, "My claim"), "Edit note")
    editor(page).fill("My claim, revised")
    press(page, "Save note")
    press(shown(page, "The owner's question"), "Reply")
    page.get_by_role("textbox", name="Reply").fill("Half an answer")

    owner.mutate("member.remove", space_id=team_id, account_id=member.account_id)
    page.context.set_offline(False)

    expect(shown(page, "The owner's question")).to_have_count(0)
    page.reload()
    expect(page.get_by_text("Half an answer")).to_be_visible()
    press(page, "Continue")
    press(page, "Save note")
    wait_until(lambda: on_server(member) == [("Half an answer", True), ("My claim, revised", True)])
    wait_until_synced(page)


def test_past_the_real_quota_a_note_is_not_shown_as_saved(sync_server, new_page, writer, paper_id):
    page = new_page(service_workers="block")
    # Before the first write, since Chromium remembers for a while how much room it found.
    quota = {"origin": sync_server.url, "quotaSize": 1_500_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    sign_in(page, f"{sync_server.url}/papers/{paper_id}", writer.name)
    text = "".join(map(chr, random.Random(1).choices(range(0x4E00, 0x9FA0), k=40_000)))
    page.evaluate(FILL_STORAGE)
    press(page, "Write a note")
    editor(page).fill(text)

    press(page, "Save note")

    expect(page.get_by_text("storage is full").first).to_be_visible()
    expect(editor(page)).to_have_value(text)
    assert on_server(writer) == []


def test_an_overlong_note_is_refused_and_its_draft_outlasts_a_reload(visit, writer):
    page, text = visit(writer), "word " * 20_001
    press(page, "Write a note")
    editor(page).fill(text)

    expect(page.get_by_text("holds up to 100,000 characters")).to_be_visible()
    expect(page.get_by_role("button", name="Save note")).to_be_disabled()
    page.reload()
    expect(editor(page)).to_have_value(text)


def test_a_note_comes_back_from_the_bin_with_a_history_that_can_be_read(visit, writer, paper_id):
    note_id = write_note(writer, paper_id, "A long first thought, " * 20)
    writer.mutate("note.edit", id=note_id, body="Second thought")
    writer.mutate("note.delete", id=note_id)
    page = visit(writer)

    go_to(page, "Bin")
    press(shown(page, "Second thought"), "Restore")
    go_to(page, "My notes")
    press(page, "More about this note")
    choose(page, "Earlier versions")

    version = page.locator(".note-version .markdown", has_text="first thought")
    assert version.evaluate("(text) => text.scrollWidth <= text.clientWidth")
    wait_until(lambda: [row["deleted_at"] for row in writer.rows("note")] == [None])


def test_after_a_restore_signing_in_again_brings_the_lost_work_back(
    sync_server, visit, writer, paper_id
):
    with sync_server.database():
        backup = back_up("manual")
    write_note(writer, paper_id, "Written after the backup", make_team(writer, "Late lab"))
    page = visit(writer)
    expect(shown(page, "Written after the backup")).to_be_visible()

    with sync_server.database():
        restore(backup)
    press(page, "Connect again")
    sign_in(page, None, writer.name)

    notes = page.evaluate(
        "(id) => fetch(`/api/v1/notes?paper_id=${id}`).then((reply) => reply.json())", paper_id
    )["notes"]
    assert [(note["body"], bool(note["team_id"])) for note in notes] == [
        ("Written after the backup", True)
    ]
    expect(page.get_by_role("navigation", name="Main")).to_contain_text("Late lab")
