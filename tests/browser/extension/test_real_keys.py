"""Chromium's own window, driven by real key presses: the popup and the panel."""

import pytest
from playwright.sync_api import expect

from tests.support.extension import Profile, select_words
from tests.support.extension_views import bodies, editor, notes_on_server, paper_page, quote
from tests.support.host_pages import ChromiumTab
from tests.support.waiting import wait_until
from tests.support.web import write_note

JOURNAL = "https://journal.example/moss"


@pytest.fixture(scope="module")
def _profile(playwright, display):
    with Profile(playwright, headless=False, env=display, no_viewport=True) as profile:
        yield profile


def test_the_real_popup_reads_a_page_on_any_site_and_saves_it(browser, me, moss, xdo):
    page = browser.visit(JOURNAL, paper_page(moss))
    xdo("key", "alt+shift+k")
    popup = browser.real_view("POPUP")
    expect(popup.get_by_role("region", name="On this page")).to_contain_text(moss["title"])
    expect(popup.get_by_role("combobox")).to_be_focused()
    popup.keyboard.press("Shift+Enter")
    assert [reading["id"] for reading in wait_until(lambda: me.rows("reading"))] == [moss["id"]]
    wait_until(lambda: browser.badge(page) == "✓", "the badge")


def test_the_shortcut_for_a_note_opens_an_editor_on_any_site(browser, me, moss, xdo):
    page = browser.visit(JOURNAL, paper_page(moss))
    select_words(page, ".abstract", "nine wet winters")
    xdo("key", "alt+shift+m")
    expect(editor(browser.card_in(page))).to_be_focused()
    xdo("type", "Typed for real")
    xdo("key", "ctrl+Return")
    [note] = notes_on_server(me, bodies("Typed for real"))
    assert note["quote"]["exact"] == "nine wet winters"


def test_with_the_panel_open_every_key_after_note_reaches_the_note(browser, me, moss, xdo):
    write_note(me, moss["id"], "Earlier", quote=quote("Sunlit walls"))
    browser.call("sync")
    tab = ChromiumTab(browser)
    shortcuts = "<script>keys = []; onkeydown = ({ key }) => keys.push(key)</script>"
    tab.visit("arxiv.org/abs/2401.90001", paper_page(moss, shortcuts))
    wait_until(tab.painted, "the highlight")
    tab.click(tab.ends(".abstract", "Sunlit walls")[0])
    expect(browser.side_panel().get_by_text("Earlier")).to_be_visible()
    xdo("click", 1)
    tab.select(".abstract", "nine wet winters")
    text = "these words begin before the editor has loaded, and they end well after it has"

    tab.press("Note")
    xdo("type", "--delay", 40, text)

    expect(editor(browser.card_in(tab.page))).to_have_value(text)
    assert tab.run("() => keys") == []
