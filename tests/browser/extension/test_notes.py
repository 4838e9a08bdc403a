"""Writing, sharing and mending notes. The web app uses the same components."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_violations
from tests.support.extension import select_words
from tests.support.extension_views import (
    bodies,
    editor,
    notes_on_server,
    open_paper,
    press,
    quote,
    write,
)
from tests.support.web import make_team, write_note


@pytest.fixture
def mate(new_account):
    return new_account("grace")


@pytest.fixture
def team(me, mate):
    return make_team(me, "Moss lab", editors=[mate])


def choose(view, item):
    press(view, "More about this note")
    view.get_by_role("menuitem", name=item).click()


def test_a_note_has_a_preview_with_maths_and_completes_its_tags(browser, me, moss):
    write_note(me, moss["id"], "Earlier", tags=["lichen", "granite"])
    popup = open_paper(browser)
    expect(popup.get_by_text("#lichen")).to_be_visible()
    press(popup, "Write a note")
    editor(popup).fill(r"**Slow**: $a$ \(b\) $$c$$ \[d\] $\broken{$ <b>plain</b>")
    press(popup, "Preview")
    expect(popup.locator(".note-preview math")).to_have_count(4)
    expect(popup.locator(".note-preview")).to_contain_text(r"$\broken{$ <b>plain</b>")

    popup.get_by_label("Tags", exact=True).press_sequentially("lic")
    expect(popup.get_by_role("option")).to_have_text(["lichen"])
    assert serious_violations(popup) == []
    popup.keyboard.press("Tab")
    popup.keyboard.type("wet stone")
    popup.keyboard.press("Control+Enter")
    notes = notes_on_server(me, lambda notes: len(notes) == 2)
    assert ["lichen", "wet stone"] in [note["tags"] for note in notes]


def test_highlights_and_notes_lead_to_each_other_in_reading_order(browser, me, moss):
    write_note(me, moss["id"], "From the body", quote=quote("Our samples were dried overnight"))
    popup = open_paper(browser)
    for words in ("Sunlit walls", "nine wet winters"):
        select_words(popup, ".abstract-text", words)
        press(popup, "Highlight green")
        expect(popup.get_by_role("button", name=words)).to_be_visible()
    expect(popup.get_by_role("blockquote")).to_contain_text(
        ["nine wet winters", "Sunlit walls", "Not in the abstract"]
    )

    select_words(popup, ".abstract-text", "Sunlit")
    popup.evaluate("getSelection().removeAllRanges()")
    popup.mouse.down()
    popup.mouse.up()
    expect(popup.locator(".note-thread.focused")).to_contain_text("Sunlit walls")
    press(popup, "nine wet winters")
    active = "[...CSS.highlights].flatMap(([name, all]) => name.includes('active') ? [...all] : [])"
    expect(popup.locator(".note-thread.focused")).to_contain_text("nine wet winters")
    assert popup.evaluate(f"{active}.join('')") == "nine wet winters"


def test_a_draft_survives_closing_and_a_killed_worker(browser, me):
    popup = open_paper(browser)
    press(popup, "Write a note")
    editor(popup).press_sequentially("Half a thought")
    browser.call("sync")
    popup.close()
    browser.stop_worker()

    popup = open_paper(browser)
    expect(editor(popup)).to_have_value("Half a thought")
    press(popup, "Cancel")
    press(popup, "Undo")
    press(popup, "Save note")
    notes_on_server(me, bodies("Half a thought"))
    expect(open_paper(browser).get_by_role("button", name="Write a note")).to_be_visible()


def test_a_deleted_note_comes_back_with_undo_and_an_old_text_from_the_history(browser, me):
    popup = open_paper(browser)
    write(popup, "First words")
    press(popup, "Edit note")
    editor(popup).fill("Second thoughts")
    press(popup, "Save note")
    expect(popup.get_by_role("article").get_by_role("paragraph")).to_have_text("Second thoughts")
    choose(popup, "Delete")
    expect(popup.get_by_role("article")).to_have_count(0)
    press(popup, "Undo")
    choose(popup, "Earlier versions")
    expect(popup.get_by_role("dialog")).to_contain_text("First words")
    press(popup, "Restore")
    notes_on_server(me, bodies("First words"))


def test_a_change_that_arrives_while_one_types_moves_nothing_and_is_merged(browser, me, moss):
    before = "Moss is slow. Stones are quiet."
    note = write_note(me, moss["id"], before)
    popup = open_paper(browser)
    press(popup, "Edit note")
    editor(popup).evaluate("(area) => area.setSelectionRange(8, 8)")
    popup.keyboard.type("very ")
    me.mutate("note.edit", id=note, body=before.replace("quiet", "loud"), base_body=before)
    write_note(me, moss["id"], "Another note")
    expect(popup.get_by_text("changed on another device")).to_be_visible()
    expect(popup.get_by_text("Another note")).to_be_visible()

    popup.keyboard.type("very ")
    expect(editor(popup)).to_have_value("Moss is very very slow. Stones are quiet.")
    popup.keyboard.press("Control+Enter")
    notes_on_server(me, bodies("Moss is very very slow. Stones are loud.", "Another note"))


def test_a_note_deleted_elsewhere_does_not_take_the_open_editor_with_it(browser, me, moss):
    note = write_note(me, moss["id"], "Keep")
    popup = open_paper(browser)
    press(popup, "Edit note")
    editor(popup).press_sequentially(" me")
    me.mutate("note.delete", id=note, base_body="Keep")
    expect(popup.get_by_text("deleted elsewhere")).to_be_visible()
    popup.keyboard.press("Control+Enter")
    notes_on_server(me, bodies("Keep me"))


def test_a_true_overlap_is_shown_side_by_side_until_its_author_chooses(browser, me, moss):
    note = write_note(me, moss["id"], "The bound is good.")
    for word in ("tight", "loose"):
        me.mutate(
            "note.edit", id=note, body=f"The bound is {word}.", base_body="The bound is good."
        )
    popup = open_paper(browser)
    expect(popup.locator(".note-conflict mark")).to_have_text(["loose", "tight"])
    assert serious_violations(popup) == []
    press(popup, "Keep other")
    [kept] = notes_on_server(me, bodies("The bound is tight."))
    assert kept["conflicts"] == []


def test_a_note_is_private_until_its_audience_is_changed(browser, me, mate, team):
    popup = open_paper(browser)
    write(popup, "Worth a look")
    notes_on_server(me)
    assert mate.rows("note") == []
    press(popup, "Audience: Private")
    popup.get_by_role("menuitemcheckbox", name="Moss lab").click()
    expect(popup.get_by_role("button", name="Audience: Moss lab")).to_be_visible()
    notes_on_server(mate, bodies("Worth a look"))
    press(popup, "Undo")
    notes_on_server(mate, bodies())


def test_a_team_replies_with_mentions_and_an_owner_hides_a_note(browser, mate, team, moss):
    popup = open_paper(browser)
    note = write_note(mate, moss["id"], "Only nine?", team, quote=quote("nine wet winters"))
    press(popup, "Reply")
    popup.get_by_role("textbox", name="Reply").press_sequentially("Ten, @gr")
    expect(popup.get_by_role("option")).to_have_text([mate.name])
    popup.keyboard.press("Enter")
    press(popup, "Send")
    expect(popup.locator(".note-replies .mention")).to_have_text(f"@{mate.name}")
    notes = notes_on_server(mate, bodies("Only nine?", f"Ten, @{mate.name} "))
    assert {reply["parent_id"] for reply in notes} == {None, note}

    choose(popup.get_by_role("article", name=f"Note by {mate.name}"), "Hide from the team")
    expect(popup.get_by_role("article")).to_contain_text(["Hidden by an owner", "Ten,"])


def test_a_note_past_the_limit_is_refused_and_its_text_stays(browser):
    popup = open_paper(browser)
    press(popup, "Write a note")
    editor(popup).fill("long " * 20_001)
    expect(popup.get_by_role("alert")).to_contain_text("up to 100,000 characters")
    expect(popup.get_by_role("button", name="Save note")).to_be_disabled()
    assert len(editor(open_paper(browser)).input_value()) == 100_005
