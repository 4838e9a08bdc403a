"""From a first pass with no list, to a vote."""

from playwright.sync_api import expect

from tests.support.extension_views import press
from tests.support.web import choose, go_to, titles


def test_triage_makes_or_asks_for_a_list_and_adds_the_paper_in_view(person, visit):
    page = visit(person("ada"), "/triage?q=venue:FIELD")
    page.get_by_text("1 of 5").wait_for()
    added = [page.get_by_role("heading", level=1).inner_text()]
    page.keyboard.press("l")
    choose(page, "New list")
    page.get_by_label("Name").fill("Maybe")
    press(page, "Create and add")
    expect(page.get_by_role("button", name="Add to Maybe")).to_be_visible()
    expect(page.get_by_text("2 of 5")).to_be_visible()

    page.goto(page.url.replace("FIELD", "SHED"))
    added.append(page.get_by_role("heading", level=1).inner_text())
    page.keyboard.press("l")
    expect(page.locator(".menu-item", has_text="Maybe")).to_be_focused()
    page.keyboard.press("Enter")
    go_to(page, "Maybe")
    expect(titles(page)).to_have_text(added)

    titles(page).first.click()
    vote = page.get_by_role("navigation", name="This list").get_by_role("button", name="Vote")
    vote.click()
    expect(vote).to_have_text("1")
