"""Who sees a note, and that nothing typed is lost on the way to one."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_violations
from tests.support.extension import long_press, select_words
from tests.support.extension_views import bodies, editor, notes_on_server, press
from tests.support.waiting import wait_until
from tests.support.web import go_to, make_list, make_team, write_note

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
HOLD_STORAGE = """(account) => new Promise((done) => {
    indexedDB.open(`postil-${account}`).onsuccess = ({ target }) => {
        const head = target.result.transaction("head", "readwrite").objectStore("head");
        const spin = () => window.held && (head.get("head").onsuccess = spin);
        window.held = true;
        done(spin() && null);
    };
})"""


@pytest.fixture
def ada(person):
    return person("ada")


@pytest.fixture
def bo(person):
    return person("bo")


@pytest.fixture
def team(ada, bo):
    return make_team(bo, "Moss lab", editors=[ada])


def write_on(page, words, text):
    select_words(page, ".abstract-text", words)
    press(page, "Note")
    page.keyboard.type(text)
    page.keyboard.press("Control+Enter")
    expect(editor(page)).to_have_count(0)


def test_a_note_for_the_team_leaves_a_private_one_on_the_same_words(visit, ada, bo, team, papers):
    list_id = make_list(bo, "Shortlist", [papers["Lichen"]], team)
    page = visit(ada, f"/papers/{papers['Lichen']}")
    # With storage held up, as on a busy machine, the first keys still reach the editor.
    page.evaluate(HOLD_STORAGE, ada.account_id)
    select_words(page, ".abstract-text", "clean air")
    press(page, "Note")
    page.keyboard.type("rather secret")
    page.evaluate("held = false")
    page.keyboard.press("Control+Enter")
    notes_on_server(ada, bodies("rather secret"))

    page.goto(f"{page.url}?list={list_id}")
    expect(page.get_by_text("rather secret")).to_be_visible()
    write_on(page, "clean air", "For all")

    notes_on_server(ada, bodies("rather secret", "For all"))
    notes_on_server(bo, bodies("For all"))
    assert ada.rows("reading") == []


def test_a_note_begun_from_the_news_is_the_teams_and_a_private_mention_is_warned_of(
    visit, ada, bo, team, papers
):
    write_note(bo, papers["Kites"], f"Ask @{ada.name}", team)
    page = visit(ada, "/new")
    expect(page.get_by_text("mentioned you")).to_be_visible()
    page.get_by_role("link", name="Kites That Fold").click()
    expect(page.get_by_role("button", name="Write a note")).to_be_visible()
    page.keyboard.type(f"nsure, @{bo.name}!")
    expect(editor(page)).to_have_value(f"sure, @{bo.name}!")
    warning = page.get_by_text(f"{bo.name} will not be told")
    expect(warning).to_have_count(0)

    press(page, "Audience: Moss lab")
    page.get_by_role("menuitemcheckbox", name="Private").click()

    expect(warning).to_be_visible()


def test_a_tag_needs_no_enter_and_a_remark_outlasts_its_list(visit, ada, bo, team, papers):
    list_id = make_list(bo, "Shortlist", [papers["Snails"]], team)
    page = visit(ada, f"/papers/{papers['Snails']}")
    page.get_by_label("Add a tag").fill("thesis")
    press(page, "Remark, presenter and date in Shortlist")
    wait_until(lambda: [row["tags"] for row in ada.rows("reading")] == [["thesis"]], "the tag")
    page.get_by_role("textbox", name="Remark").fill("Half a remark")

    bo.mutate("list.delete", id=list_id)

    go_to(page, "Drafts")
    expect(page.get_by_label("Its text")).to_have_value("Half a remark")
    assert serious_violations(page) == []
    press(page, "Save as a private note")
    [note] = notes_on_server(ada, bodies("Half a remark"))
    assert note["space_id"] == ada.account_id


def paste(field, text):
    field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("Control+v")


def test_pasted_tags_arrive_whole_and_a_cut_nickname_says_so_and_is_a_draft(visit, ada, papers):
    page = visit(ada, f"/papers/{papers['Tides']}", permissions=["clipboard-write"])
    keywords = [f"keyword number {number}" for number in range(10)]
    paste(page.get_by_label("Add a tag"), ", ".join(keywords[:8]) + "\n" + "\n".join(keywords[8:]))
    wait_until(lambda: [row["tags"] for row in ada.rows("reading")] == [keywords], "the tags")

    nickname = page.get_by_label("My nickname")
    paste(nickname, "x" * 61)
    expect(page.get_by_text("This field holds 60 characters")).to_be_visible()

    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_label("My nickname")).to_have_value("x" * 60)
    other.close()
    nickname.press("Enter")
    wait_until(lambda: ada.rows("reading")[0]["nickname"] == "x" * 60, "the nickname")
    expect(page.get_by_role("link", name="Drafts")).to_have_count(0)


def test_on_a_phone_a_long_press_highlights_and_takes_a_note(visit, ada, papers):
    page = visit(ada, f"/papers/{papers['Lichen']}", **PHONE)
    long_press(page, ".abstract-text", "record")
    page.get_by_role("button", name="Highlight green").tap()
    long_press(page, ".abstract-text", "Slates")
    # A browser's selection handles cannot be dragged from here. To the page, they do just this.
    page.evaluate("getSelection().modify('extend', 'forward', 'word')")
    page.get_by_role("button", name="Note", exact=True).tap()
    page.keyboard.type("By touch")
    page.get_by_role("button", name="Save note").tap()

    notes = notes_on_server(ada, bodies("", "By touch"))
    made = {note["quote"]["exact"]: note["colour"] for note in notes}
    assert made == {"record": "green", "Slates keep": "yellow"}
