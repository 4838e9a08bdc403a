"""A page's citations and papers, with a slow server and a change of mind."""

from playwright.sync_api import expect

from tests.support.extension_views import press
from tests.support.host_pages import ChromiumTab, fixture_page
from tests.support.waiting import wait_until


def test_a_slow_server_does_not_hide_what_a_citation_cites(browser):
    held = []
    browser.context.route("**/v1/lookup", lambda route: held.append(route))
    tab = ChromiumTab(browser)
    tab.visit("huggingface.co/blog/moss", fixture_page("blog-post"))
    tab.select("#citing", "[1, 3–4]")
    tab.press("Look up")
    tab.wait_for_card("[1]", "Okafor, A.", "[3]", "Nouri, D.", "[4]", "Marsh, E.", "Looking it up")
    wait_until(lambda: tab.page.title() and len(held) == 3, "a lookup for each")
    for route in held:
        route.continue_()
    tab.wait_for_card("Moss Growth on Quiet Stones", "Not in your library")


def test_undoing_a_save_into_a_new_list_takes_the_list_too(browser, me):
    rows = "".join(
        f'<div class="paper"><p class="title">{title}</p><p class="authors">{author}</p>'
        f'<p class="links"><a href="/v9/fell{number}.html">abs</a></p></div>'
        for number, (title, author) in enumerate(
            [("Wet Fens", "Bo Fjäll"), ("Dry Moors", "Una Reed"), ("Cold Tarns", "Bo Fjäll")]
        )
    )
    page = browser.visit("https://proceedings.mlr.press/v9/", rows)
    panel = browser.open("panel.html", over=page)
    panel.get_by_label("Filter these papers").fill("zebra")
    expect(panel.get_by_text("No paper on this page has these words")).to_be_visible()
    panel.get_by_label("Filter these papers").fill(" fjall, ")
    panel.get_by_label("Tick all that are shown").check()
    panel.get_by_label("List", exact=True).select_option(label="New private list…")
    panel.get_by_label("Name of the list").fill("Uplands")
    press(panel, "Save 2")
    wait_until(lambda: len(me.rows("entry")) == 2, "the entries")
    press(panel, "Undo")
    wait_until(lambda: browser.call("query", "lists") == [], "the list to go")
    browser.call("sync")
    assert me.rows("reading") == []
