import re

import pytest
from playwright.sync_api import expect

from tests.support.web import choose, go_to, row, sign_in, titles, write_note


@pytest.fixture
def page(person, visit):
    return visit(person("ada"))


def test_typing_with_typos_finds_a_paper_and_back_returns_to_the_results(page):
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("moss grwoth stonez")
    expect(page.get_by_text("Showing results for")).to_contain_text("growth stones")
    expect(titles(page).first.locator("mark").first).to_contain_text("Moss")
    page.keyboard.press("Enter")
    expect(page.locator(".paper-notes math")).to_be_visible()
    expect(page).to_have_title("Moss Growth on Quiet Stones · Postil")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("moss grwoth stonez")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_a_nickname_given_on_a_papers_page_finds_it(page):
    page.get_by_role("searchbox").fill("teacups")
    page.get_by_role("link", name="Tides in Very Small Teacups").click()
    with page.expect_response(re.compile("sync/push")):
        page.get_by_label("My nickname for this paper").fill("storm paper")
        page.keyboard.press("Enter")
    page.go_back()
    page.get_by_role("searchbox").fill("storm paper")
    expect(titles(page).first).to_have_text("Tides in Very Small Teacups")
    expect(page.get_by_text("Found by your nickname")).to_be_visible()


def test_a_slow_reply_neither_replaces_a_newer_one_nor_is_opened_by_enter(page):
    held = []
    page.route(re.compile(r"/v1/search\?q=(kites|snails)"), lambda route: held.append(route))
    box = page.get_by_role("searchbox")
    with page.expect_request(re.compile("q=kites")):
        box.fill("kites")
    box.fill("teacups")
    expect(titles(page)).to_have_text(["Tides in Very Small Teacups"])
    with page.expect_response(re.compile(r"v1/search\?q=kites")):
        held.pop().continue_()
    box.fill("snails")
    box.press("Enter")
    expect(titles(page)).to_have_text(["Tides in Very Small Teacups"])
    held.pop().continue_()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Routing Snails")


def test_facets_narrow_and_pages_turn(page):
    filters = page.get_by_role("complementary", name="Filters")
    filters.get_by_role("link", name="SHED").click()
    expect(page.get_by_role("link", name="Papers 132")).to_be_visible()
    first = titles(page).first.inner_text()
    page.get_by_role("link", name="Next").click()
    expect(titles(page).first).not_to_have_text(first)
    expect(page.get_by_text("Page 2 of 6")).to_be_attached()
    filters.get_by_role("link", name="SHED").click()
    expect(page.get_by_role("link", name="Papers 137")).to_be_visible()


def test_a_pasted_link_names_its_paper_and_a_miss_offers_a_way_on(page):
    page.get_by_role("searchbox").fill("https://arxiv.org/pdf/2401.90004v3.pdf")
    expect(row(page, "Kites")).to_contain_text("This is the paper")
    page.get_by_role("searchbox").fill('"zebra quartz xylophone"')
    expect(page.get_by_text("No paper matches")).to_be_visible()
    expect(page.get_by_role("button", name="Find on arXiv")).to_be_visible()


def test_a_paper_saved_by_key_is_tagged_and_found_in_the_library(page):
    page.keyboard.type("lichen")
    expect(titles(page)).to_have_count(1)
    page.keyboard.press("ArrowDown")
    expect(titles(page)).to_be_focused()
    page.keyboard.press("s")
    expect(row(page, "Lichen")).to_contain_text("To read")
    page.keyboard.press("Enter")
    page.get_by_label("Add a tag").fill("roofs")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="#roofs").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("My library")
    expect(titles(page)).to_have_text(["Lichen Maps of Northern Roofs"])
    page.get_by_role("link", name="Reading 0").click()
    expect(titles(page)).to_have_count(0)


def test_my_notes_go_by_date_by_tag_and_by_a_misspelt_word(person, papers, visit):
    ada = person("ada")
    write_note(ada, papers["Moss"], "Slow but certain", tags=["growth", "doubt"])
    write_note(ada, papers["Kites"], "Needs a wind tunnel", tags=["doubt"])
    write_note(ada, papers["Tides"], "Charming")
    page = visit(ada, "/notes")
    notes = page.locator("article.note")
    expect(notes).to_contain_text(["Charming", "wind tunnel", "Slow"])
    page.get_by_role("button", name="Group").click()
    choose(page, "By tag")
    expect(page.locator("h2.notes-group")).to_have_text(["#doubt", "#growth", "Without a tag"])
    page.get_by_role("link", name="#doubt 2").click()
    expect(notes).to_have_count(2)
    page.get_by_label("Search my notes").fill("tunnle")
    expect(notes).to_have_count(1)
    expect(notes).to_contain_text("wind tunnel")


def test_the_shortcut_sheet_opens_and_can_switch_single_keys_off(page):
    go_to(page, "My library")
    page.keyboard.type("gn")
    expect(page.get_by_role("heading", level=1)).to_have_text("My notes")
    page.keyboard.press("?")
    page.get_by_label("Use single-key shortcuts").uncheck()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.type("gl")
    assert page.evaluate("location.pathname") == "/notes"


def test_an_empty_library_offers_samples_and_then_shows_them(server, new_page):
    server.add_account("first", admin=True)
    page = sign_in(new_page(), server.url, "first")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your library is empty")
    page.get_by_role("button", name=re.compile("Load.*sample")).click()
    expect(page.locator(".paper-row").first).to_contain_text("Sample")


def test_the_typed_spelling_is_one_step_from_its_correction(page):
    box = page.get_by_role("searchbox")
    box.fill("grwoth stonez")
    page.get_by_role("button", name="instead").click()
    expect(page.get_by_text("No paper matches")).to_be_visible()
    expect(box).to_be_focused()
    notice = page.locator(".semantic-notice").bounding_box()
    offer = page.get_by_role("button", name="Find on arXiv and Crossref").bounding_box()
    assert offer["y"] >= notice["y"] + notice["height"]
    page.go_back()
    expect(box).to_have_value("grwoth stonez")
