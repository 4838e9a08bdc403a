"""The panel at the width that Firefox's sidebar opens with."""

from playwright.sync_api import expect

from tests.support.extension_views import paper_page, press
from tests.support.web import make_list, make_team

CUT_SHORT = """() => [...document.querySelectorAll("button, .note-editor .audience .truncate")]
    .filter((one) => one.scrollWidth > one.clientWidth + 1
        || one.getBoundingClientRect().right > innerWidth)
    .map((one) => one.textContent)"""


def test_no_button_is_cut_short_nor_the_audience_of_a_new_note(browser, me, moss):
    listed = make_list(me, "The long shortlist of this year", [moss["id"]], make_team(me, "Lab"))
    talk = {"presenter_id": me.account_id, "date": "2031-03-04"}
    me.mutate("entry.edit", list_id=listed, paper_id=moss["id"], **talk)
    panel = browser.open("panel.html", over=browser.visit(moss["url"], paper_page(moss)))
    panel.set_viewport_size({"width": 250, "height": 700})

    press(panel, "Write a note")

    expect(panel.get_by_role("button", name="Vote in")).to_be_visible()
    expect(panel.get_by_role("button", name="Audience: Private")).to_be_visible()
    assert panel.evaluate(CUT_SHORT) == []
