"""Today's extension and web app open what the release's kept in Chromium."""

import json

from playwright.sync_api import expect

from tests.support.browser import launch_options
from tests.support.extension import ORIGIN
from tests.support.extension_views import notes_on_server, open_paper
from tests.support.released import LAB, ReleasedLab
from tests.support.web import go_to

FILL_STORAGE = """async (kept) => {
    Object.assign(localStorage, kept.localStorage);
    for (const { name, version, stores } of kept.databases) {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
            for (const { name, keyPath, indexes, records } of stores) {
                const store = opening.result.createObjectStore(name, { keyPath });
                for (const index of indexes) store.createIndex(...index);
                for (const [key, value] of records) store.put(value, keyPath ? undefined : key);
            }
        };
        await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
        opening.result.close();
    }
}"""


def fill_extension_storage(playwright, folder, kept):
    """An empty extension with the release's key has the release's origin. Gives the profile."""
    empty = folder / "empty"
    empty.mkdir()
    manifest = {"manifest_version": 3, "name": "Postil", "version": "0.1.0", "key": kept["key"]}
    (empty / "manifest.json").write_text(json.dumps(manifest))
    (empty / "page.html").write_text("<!doctype html>")
    options = launch_options(f"--disable-extensions-except={empty}", f"--load-extension={empty}")
    with playwright.chromium.launch_persistent_context(folder / "profile", **options) as context:
        page = context.new_page()
        page.goto(f"{ORIGIN}/page.html")
        page.evaluate(FILL_STORAGE, kept)
    return folder / "profile"


def expect_notes_and_drafts(page, where):
    for text in (
        "Is the drift rate plausible?",
        "it matches the radar.",
        f"Unsent from the {where}.",
    ):
        expect(page.locator("article.note", has_text=text)).to_be_visible()
    editors = page.get_by_role("textbox", name="Note").or_(
        page.get_by_role("textbox", name="Reply")
    )
    expect(editors).to_have_count(3)
    assert {editor.input_value() for editor in editors.all()} == {
        f"{draft}, half written in the {where}" for draft in ("A new note", "An edit", "A reply")
    }


def expect_on_server(caller, *bodies):
    notes_on_server(caller, lambda notes: set(bodies) <= {note["body"] for note in notes})


def test_the_extension_shows_it_all_offline_and_then_sends_its_outbox(
    playwright, new_profile, tmp_path
):
    lab = ReleasedLab(tmp_path)
    profile = fill_extension_storage(playwright, tmp_path, lab.read("extension.json"))
    extension = new_profile(folder=profile)
    expect_notes_and_drafts(open_paper(extension, "tracking glaciers"), "extension")
    settings = extension.open("options.html")
    expect(settings.get_by_role("heading", name="Connected as bo")).to_be_visible()
    sites = extension.ask("setup")["sites"]
    assert [site["name"] for site in sites if not site["on"]] == ["openreview.net"]

    with lab.server:
        extension.call("sync")
        edit = "Frost heaves the cobbles. Every March."
        expect_on_server(lab.caller("bo"), "Unsent from the extension.", edit)


def test_the_web_app_shows_it_all_before_it_syncs_and_then_sends_its_outbox(new_page, tmp_path):
    lab = ReleasedLab(tmp_path)
    kept, page = lab.read("web-app.json"), new_page(service_workers="block")
    with lab.server as server:
        page.context.add_cookies(kept["cookies"])
        page.goto(f"{server.url}/icon.svg")
        page.evaluate(FILL_STORAGE, kept)
        page.route("**/api/v1/sync/*", lambda route: route.abort())

        page.goto(f"{server.url}/papers/{LAB['papers']['ice']}")
        expect_notes_and_drafts(page, "web app")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        go_to(page, "Not sent")
        expect(page.get_by_label("Its text")).to_have_value("Refused, and worth keeping.")
        page.goto(f"{server.url}/triage")
        page.get_by_role("link", name="Resume ICML 2025").click()
        expect(page.get_by_role("heading", level=1)).to_have_text(LAB["triage"][3])
        expect(page.get_by_role("button", name="1 skipped")).to_be_visible()

        page.unroute_all()
        page.reload()
        expect_on_server(lab.caller("bo"), "Unsent from the web app.")
        assert "triage" in {row["id"] for row in lab.caller("bo").rows("preference")}
