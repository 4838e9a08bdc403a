"""Finding, saving and citing papers from the popup."""

from playwright.sync_api import expect

from tests.support.browser import serious_violations
from tests.support.extension_views import open_paper, paper_page, press
from tests.support.waiting import wait_until
from tests.support.web import make_list, make_team, write_note


def test_the_popup_works_wholly_from_the_keyboard(browser, me):
    popup = browser.open("popup.html")
    expect(popup.get_by_role("combobox")).to_be_focused()
    popup.keyboard.type("moss")
    expect(popup.get_by_role("option")).to_have_count(2)
    assert serious_violations(popup) == []
    second = popup.get_by_role("option").nth(1).locator(".paper-hit-title").inner_text()
    popup.keyboard.press("ArrowDown")
    popup.keyboard.press("Shift+Enter")
    expect(popup.get_by_role("option", selected=True)).to_contain_text("To read")

    popup.keyboard.press("Enter")
    expect(popup.get_by_role("heading", level=1)).to_have_text(second)
    popup.keyboard.press("n")
    expect(popup.get_by_role("textbox", name="Note")).to_be_focused()
    popup.keyboard.type("No mouse needed")
    popup.keyboard.press("Control+Enter")
    expect(popup.get_by_role("article")).to_contain_text("No mouse needed")
    popup.keyboard.press("Backspace")
    expect(popup.get_by_role("combobox")).to_be_focused()
    expect(popup.get_by_role("option", selected=True)).to_contain_text("1 note")


def test_the_popup_shows_a_correction_and_ones_own_notes(browser, me, moss):
    body = "## Plans\n\n" + "These can wait. " * 40 + "Cite this in the wombat chapter"
    me.post("/notes", {"paper_id": moss["id"], "body": body})
    popup = browser.open("popup.html")
    popup.get_by_role("combobox").fill("maos")
    expect(popup.get_by_text("Showing results for")).to_be_visible()
    expect(popup.get_by_text("Nothing in your library really fits")).to_be_visible()
    popup.get_by_role("button", name='Search for "maos" instead').click()
    expect(popup.get_by_text("No paper found")).to_be_visible()
    expect(popup.get_by_role("button", name="Find on arXiv and Crossref")).to_be_visible()
    popup.get_by_role("combobox").fill("wombat")
    expect(popup.get_by_role("option")).to_contain_text("Cite this in the wombat chapter")
    assert serious_violations(popup) == []


def test_a_teammates_note_among_the_results_has_their_name(browser, me, moss, new_account):
    bo = new_account("bo")
    write_note(bo, moss["id"], "A quokka would disagree", make_team(me, "Moss lab", [bo]))
    browser.call("sync")
    popup = browser.open("popup.html")
    popup.get_by_role("combobox").fill("quokka")
    expect(popup.get_by_role("option")).to_contain_text(f"{bo.name}: A quokka would disagree")


def test_undoing_a_save_leaves_what_a_teammate_added(browser, me, moss, new_account):
    bo = new_account("bo")
    friday = make_list(me, "Friday", [], make_team(me, "Moss lab", [bo]))
    make_list(me, "Shortlist", [])
    browser.call("sync")
    page = browser.visit("https://arxiv.org/abs/2401.90001", paper_page(moss))
    popup = browser.open("popup.html", over=page)
    press(popup, "Save")
    expect(popup.get_by_role("region", name="Saved")).to_be_focused()
    popup.keyboard.press("l")
    popup.locator(".menu-item", has_text="Shortlist").click()
    bo.mutate("entry.add", list_id=friday, papers=[{"paper_id": moss["id"]}])
    expect(popup.get_by_role("list", name="Lists").get_by_role("link")).to_have_count(2)
    press(popup, "Undo")
    expect(popup.get_by_role("button", name="Save", exact=True)).to_be_visible()
    browser.call("sync")
    assert ([entry["list_id"] for entry in me.rows("entry")], me.rows("reading")) == ([friday], [])


def test_an_abstract_shows_its_maths_and_emphasis(browser):
    abstract = open_paper(browser).locator(".abstract-text")
    expect(abstract.locator("strong")).to_have_text("moss")
    expect(abstract.locator("math annotation")).to_have_text(r"O(\log n)")


def test_a_slow_reply_never_replaces_a_newer_one(browser):
    held = []
    browser.context.route("**/search?q=moss&*", lambda route: held.append(route))
    popup = browser.open("popup.html")
    popup.get_by_role("combobox").fill("moss")
    wait_until(lambda: popup.title() and held, "the first search")
    popup.get_by_role("combobox").fill("teacups")
    expect(popup.get_by_role("option")).to_contain_text(["Tides & <Ripples>"])

    with browser.context.expect_event("requestfinished", lambda done: "q=moss" in done.url):
        held[0].continue_()
    browser.call("sync")
    assert ["Teacups" in text for text in popup.get_by_role("option").all_inner_texts()] == [True]


def test_a_paper_goes_on_a_new_list_and_its_bibtex_on_the_clipboard(browser, me, moss):
    popup = open_paper(browser)
    press(popup, "Add to list")
    popup.get_by_role("menuitem", name="New list").click()
    popup.get_by_label("Name").fill("Wet things")
    popup.keyboard.press("Enter")
    expect(popup.get_by_role("list", name="Lists")).to_have_text("Wet things")
    assert [entry["paper_id"] for entry in wait_until(lambda: me.rows("entry"))] == [moss["id"]]

    popup.get_by_role("button", name="Cite").click()
    popup.get_by_role("menuitem", name="Copy BibTeX").click()
    expect(popup.get_by_text("Copied BibTeX")).to_be_visible()
    press(popup, "Write a note")
    popup.get_by_role("textbox", name="Note").press("Control+v")
    pasted = popup.get_by_role("textbox", name="Note").input_value()
    assert pasted.startswith("@")
    assert "Okafor, Ada" in pasted

    key = pasted.partition("{")[2].partition(",")[0]
    popup.get_by_role("button", name="Cite").click()
    expect(popup.get_by_role("menuitem", name=f"Copy \\cite{{{key}}}")).to_be_visible()
    popup.get_by_role("menuitem", name=f"Copy \\cite{{{key}}}").click()
    expect(popup.get_by_text("Copied \\cite")).to_be_visible()
    popup.get_by_role("textbox", name="Note").press("Control+v")
    assert f"\\cite{{{key}}}" in popup.get_by_role("textbox", name="Note").input_value()


def test_one_click_saves_a_paper_that_the_server_has_never_seen(browser, me):
    paper = {"title": "Snails Take Shortcuts", "authors": ["Eli Marsh"], "abstract": "They do."}
    page = browser.visit("https://arxiv.org/abs/2401.90077", paper_page(paper))
    popup = browser.open("popup.html", over=page)
    expect(popup.get_by_role("region", name="On this page")).to_contain_text(paper["title"])
    assert serious_violations(popup) == []
    browser.call("sync")
    assert me.rows("paper") == []

    press(popup, "Save")
    [saved] = wait_until(lambda: me.rows("paper"))
    assert (saved["title"], saved["identifiers"]) == (paper["title"], ["arxiv:2401.90077"])
    expect(popup.get_by_role("button", name="To read")).to_be_visible()
    wait_until(lambda: browser.badge(page) == "✓", "the badge")

    expect(popup.get_by_role("region", name="Saved")).to_be_focused()
    assert serious_violations(popup) == []
    popup.keyboard.type("tslow\n")
    wait_until(lambda: [row["tags"] for row in me.rows("reading")] == [["slow"]], "the tag")
    press(popup, "Undo")
    expect(popup.get_by_role("button", name="Save", exact=True)).to_be_visible()
    wait_until(lambda: me.rows("reading") == [], "the save to be undone")


def test_the_popup_shows_six_results_at_once(browser, lab, me):
    for number in range(8):
        title = f"Lichen survey {number}: " + "a title that runs on to a second line, " * 3
        abstract = f"Of lichen and birch {number}. " + f"Crusts {number} grow slowly. " * 20
        claim = {"title": title, "abstract": abstract, "authors": [f"Ann Author{'s' * number}"]}
        me.mutate("paper.save", id=f"lichen{number}", claim=claim)
        me.mutate("reading.set", paper_id=f"lichen{number}", status="to_read")
    browser.call("sync")
    lab.wait_for_index()
    popup = browser.open("popup.html")
    popup.get_by_role("combobox").fill("lichen birch")
    expect(popup.locator(".paper-snippet").first).to_be_visible()
    expect(popup.get_by_role("option").nth(5)).to_be_in_viewport(ratio=1)
