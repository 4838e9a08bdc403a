"""A Zotero library is imported, and one of its lists is then linked to its collection."""

from playwright.sync_api import expect

from tests.server.imports.test_zotero_rdf import EXPORT
from tests.support.forms import assert_sound, fill, item, press
from tests.support.web import choose, come_back_to, go_to, titles
from tests.support.zotero_api import ALL_RIGHTS, KEY, Zotero

NEW_KEY = "N" * 24


def test_an_imported_list_is_linked_syncs_and_says_why_it_cannot(site, services, visit):
    zotero = Zotero(services)
    own = zotero.own
    chapter = own.collection("Chapter 2", own.collection("Thesis"))
    own.paper("Ferns <b onclick=go()>at</b> Dusk", chapter)
    page = visit(site.add_account("Zoe", admin=True), "/import")

    export = {"name": "My Library.zip", "mimeType": "application/zip", "buffer": EXPORT}
    page.locator("input[type=file]").set_input_files(export)
    expect(page.get_by_label("Besides papers")).to_contain_text("PDFs: 1 new")
    expect(page.locator(".import-card")).to_contain_text("Only you will see what it adds")
    press(page, "Import 3 records")
    expect(page.locator(".import-card")).to_contain_text("Import finished")

    go_to(page, "Thesis / Chapter 2")
    press(page, "More for this list")
    choose(page, "Link to Zotero")
    fill(page, Zotero_key=NEW_KEY)
    press(page, "Save key")
    expect(page.get_by_role("alert")).to_contain_text("Zotero does not know this key")
    fill(page, Zotero_key=KEY)
    press(page, "Save key")
    expect(page.get_by_label("Collection")).to_have_value(chapter)
    assert_sound(page)
    press(page, "Link")

    status = page.get_by_role("region", name="Zotero")
    expect(status).to_contain_text("Chapter 2 in My Library · Last synced", timeout=20_000)
    expect(titles(page).last).to_contain_text("Ferns")
    assert "Moss on North Walls" in own.titles_in(chapter)

    zotero.keys = {NEW_KEY: ALL_RIGHTS}
    press(page, "Sync now")
    expect(status).to_contain_text("It may have been revoked")
    assert_sound(page)
    press(page, "Enter a new key")
    fill(page, Zotero_key=f" Key: “{NEW_KEY}”\u200b")
    page.route("**/lists/*/zotero", lambda route: route.fulfill(status=502))
    come_back_to(page)
    expect(status).to_contain_text("No newer word from the server")
    page.unroute("**/lists/*/zotero")
    press(page, "Save key")
    expect(status).not_to_contain_text("revoked")

    page.goto(f"{site.url}/import")
    expect(item(page, "Key for ada")).to_contain_text("Used by Thesis / Chapter 2")
    go_to(page, "Thesis / Chapter 2")
    press(page, "More for this list")
    choose(page, "Zotero link")
    press(page, "Unlink")
    expect(status).to_be_hidden()
