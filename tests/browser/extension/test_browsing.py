"""The badge, the shortcuts, the lookup card, the real side panel and the switches for sites."""

from playwright.sync_api import expect

from tests.support.browser import serious_violations
from tests.support.extension import long_press, select_words
from tests.support.extension_views import (
    bodies,
    editor,
    notes_on_server,
    paper_page,
    pdf,
    press,
    quote,
)
from tests.support.format_samples import PAPERS, atom_entry, atom_feed
from tests.support.host_pages import ChromiumTab
from tests.support.waiting import wait_until
from tests.support.web import make_list, make_team, write_note

MOSS_URL = "https://arxiv.org/abs/2401.90001"
CITATION = "Wei, C. Moss maps of northern roofs. FIELD, 2024."
PAINTED = "() => [...CSS.highlights.values()].flatMap((all) => [...all]).join('')"


def wait_for_badge(browser, page, text):
    wait_until(lambda: browser.badge(page) == text, f"the badge to say {text!r}")


def visit_pdf(browser, url):
    reply = {"body": pdf("Shade doubles the rate"), "content_type": "application/pdf"}
    browser.context.route(url, lambda route: route.fulfill(**reply))
    return browser.visit(url)


def test_the_badge_follows_the_paper_and_saving_twice_is_harmless(browser, me, moss):
    page = browser.visit(MOSS_URL, paper_page(moss))
    assert browser.badge(page) == ""
    browser.press_shortcut(page, "save")
    wait_for_badge(browser, page, "✓")

    wait_until(lambda: me.rows("reading"))
    me.mutate("reading.set", paper_id=moss["id"], status="read")
    write_note(me, moss["id"], "One")
    write_note(me, moss["id"], "Two")
    browser.call("sync")
    browser.press_shortcut(page, "save")
    wait_for_badge(browser, page, "2")
    browser.call("sync")
    assert [reading["status"] for reading in me.rows("reading")] == ["read"]


def test_a_selected_citation_opens_a_card_that_saves_the_paper(browser, me, moss):
    page = browser.visit(MOSS_URL, paper_page(moss, f"<p>{CITATION}</p>"))
    select_words(page, "p", CITATION)
    browser.press_shortcut(page, "lookup")
    card = browser.card_in(page)
    expect(card.get_by_role("heading")).to_have_text("Moss Maps of Northern Roofs")
    assert serious_violations(card) == []
    card.get_by_role("button", name="Save", exact=True).press("Enter")
    assert [paper["title"] for paper in wait_until(lambda: me.rows("paper"))] == [
        "Moss Maps of Northern Roofs"
    ]
    assert card.evaluate("document.hasFocus()")
    # A real key can hang the test: the frame may be gone before it has acknowledged the key.
    card.evaluate("""() => void setTimeout(() => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Escape", bubbles: true })), 200)""")
    wait_until(lambda: page.title() and len(page.frames) == 1, "the card to close")


def test_the_card_says_when_it_does_not_know_and_asks_arxiv_on_a_click(browser, me, moss, services):
    services.requests.clear()
    services.answer("export.arxiv.org/api/query", atom_feed(atom_entry(*PAPERS[0])))
    page = browser.visit(MOSS_URL, paper_page(moss))
    browser.choose_menu(page, "lookup", selectionText="arXiv:2501.00001")
    card = browser.card_in(page)
    expect(card.get_by_text("No such paper in your library")).to_be_visible()
    assert services.requests == []
    card.get_by_role("button", name="Find on arXiv and Crossref").press("Enter")
    card.get_by_role("button", name="Save").press("Enter")
    expect(card.get_by_role("button", name="To read")).to_be_visible()
    assert wait_until(lambda: me.rows("paper"))[0]["identifiers"] == ["arxiv:2501.00001"]


def test_a_ticket_opens_one_card_once(browser, moss):
    page = browser.visit(MOSS_URL, paper_page(moss))
    browser.choose_menu(page, "lookupLink", linkUrl="https://arxiv.org/pdf/2401.90002v3")
    card = browser.card_in(page)
    expect(card.get_by_role("heading")).to_have_text("Moss Maps of Northern Roofs")
    redeem = """() => chrome.runtime.sendMessage(
        { type: "redeemTicket", args: location.hash.slice(1) })"""
    assert card.evaluate(redeem) == {"result": None}


def test_a_content_script_cannot_reach_the_store_or_the_settings(browser, me, moss):
    browser.visit(MOSS_URL, paper_page(moss))
    notes = {"accountId": me.account_id, "method": "query", "args": ["notes", {}]}
    from_the_page = """async ([url, message]) => {
        const [tab] = await chrome.tabs.query({ url });
        const func = (message) => chrome.runtime.sendMessage(message);
        const script = { target: { tabId: tab.id }, func, args: [message] };
        return (await chrome.scripting.executeScript(script))[0].result;
    }"""
    for message in ({"type": "client", "args": notes}, {"type": "setup", "args": None}):
        assert list(browser.evaluate(from_the_page, [MOSS_URL, message])) == ["error"]
    assert browser.evaluate("() => chrome.storage.local.get()") == {}


def quote_in_note(browser, page, words):
    """A PDF can hold no frame, so the card has a window of its own."""
    with browser.context.expect_page() as opened:
        browser.choose_menu(page, "note", selectionText=words)
    return opened.value


def test_a_quote_from_an_unknown_pdf_waits_until_the_pdf_has_a_title(browser, me):
    page = visit_pdf(browser, "https://arxiv.org/pdf/2401.90089")
    card = quote_in_note(browser, page, "Fronds close at dusk")
    card.get_by_label("Save this PDF under a title").fill("Sleeping Ferns")
    press(card, "Save")
    editor(card).fill("Why?")
    press(card, "Save note")
    [note] = notes_on_server(me, bodies("Why?"))
    assert note["quote"]["exact"] == "Fronds close at dusk"
    assert [paper["title"] for paper in me.rows("paper")] == ["Sleeping Ferns"]
    assert browser.call("query", "drafts") == []


def test_quote_in_note_works_in_a_pdf(browser, me, moss):
    page = visit_pdf(browser, "https://arxiv.org/pdf/2401.90001v2")
    card = quote_in_note(browser, page, "Shade doubles\nthe rate")
    editor(card).fill("Why?")
    press(card, "Save note")
    [note] = notes_on_server(me, bodies("Why?"))
    assert (note["paper_id"], note["quote"]["exact"]) == (moss["id"], "Shade doubles the rate")
    card.close()
    wait_for_badge(browser, page, "1")


def test_an_unknown_pdf_can_be_saved_under_a_title(browser, me):
    panel = browser.open("panel.html", over=visit_pdf(browser, "https://arxiv.org/pdf/2401.90088"))
    expect(panel.get_by_role("button", name="Find on arXiv and Crossref")).to_be_visible()
    panel.get_by_label("Save this PDF under a title").fill("Ferns at Dusk")
    press(panel, "Save")
    expect(panel.get_by_role("heading", level=1)).to_have_text("Ferns at Dusk")
    assert wait_until(lambda: me.rows("paper"))[0]["identifiers"] == ["arxiv:2401.90088"]


def test_the_panel_shows_what_the_team_decided_and_takes_a_vote(browser, me, moss):
    shortlist = make_list(me, "Shortlist", [moss["id"]], make_team(me, "Moss lab"))
    entry = {"list_id": shortlist, "paper_id": moss["id"]}
    me.mutate(
        "entry.edit", **entry, presenter_id=me.account_id, remark="Start here", base_remark=""
    )
    panel = browser.open("panel.html", over=browser.visit(MOSS_URL, paper_page(moss)))
    expect(panel.get_by_role("list", name="Lists")).to_contain_text(f"Shortlist{me.name}")
    expect(panel.get_by_text("Start here")).to_be_visible()
    press(panel, "Vote in Shortlist (0)")
    wait_until(lambda: me.rows("entry")[0]["votes"] == [me.account_id], "the vote")

    press(panel, "Add to list")
    panel.get_by_role("menuitemcheckbox", name="Shortlist").click()
    wait_until(lambda: me.rows("entry") == [], "the entry to go")
    press(panel, "Undo")
    expect(panel.get_by_text("Start here")).to_be_visible()


def test_a_site_that_is_switched_off_shows_nothing(browser, me, moss):
    write_note(me, moss["id"], "", quote=quote("nine wet winters"))
    browser.call("sync")
    page = browser.visit(MOSS_URL, paper_page(moss))
    wait_until(lambda: page.evaluate(PAINTED) == "nine wet winters", "the highlight")
    settings = browser.open("options.html")
    settings.get_by_label("arxiv.org").click()
    wait_for_badge(browser, page, "")
    wait_until(lambda: page.evaluate(PAINTED) == "", "the highlight to go")
    assert serious_violations(settings) == []
    settings.get_by_label("arxiv.org").click()
    wait_for_badge(browser, page, "1")


def test_another_site_is_read_only_once_it_is_added(browser, me, moss):
    write_note(me, moss["id"], "", quote=quote("nine wet winters"))
    page = browser.visit("https://journal.example/moss", paper_page(moss))
    panel = browser.open("panel.html", over=page)
    expect(panel.get_by_text("does not read this site by itself")).to_be_visible()

    browser.grant_site("journal.example")
    settings = browser.open("options.html")
    settings.get_by_label("Another site").fill("https://journal.example/about")
    press(settings, "Add site")
    expect(settings.get_by_role("checkbox", name="journal.example")).to_be_checked()
    later = browser.visit("https://journal.example/again", paper_page(moss))
    for tab in (page, later):
        wait_until(lambda tab=tab: tab.evaluate(PAINTED) == "nine wet winters", "the highlight")
    press(settings, "Remove journal.example")
    scripts = "() => chrome.scripting.getRegisteredContentScripts()"
    wait_until(lambda: browser.evaluate(scripts) == [], "the script to be withdrawn")


def test_the_real_side_panel_opens_from_the_page_and_follows_the_tabs(new_profile, me, moss):
    browser = new_profile(me)
    write_note(me, moss["id"], "Gone now", quote=quote("a sentence that the authors cut"))
    tab = ChromiumTab(browser)
    tab.visit("arxiv.org/abs/2401.90001", paper_page(moss))
    tab.select(".abstract", "nine wet winters")
    tab.press("Note")
    card = browser.card_in(tab.page)
    editor(card).fill("Only nine?")
    press(card, "Save note")
    notes_on_server(me, bodies("Only nine?", "Gone now"))
    press(card, "Close")
    tab.click(tab.ends(".abstract", "nine wet winters")[0])
    panel = browser.side_panel()
    expect(panel.get_by_role("article")).to_contain_text(["Only nine?", "Not on this page"])
    assert serious_violations(panel) == []

    other = {"title": "Snails Take Shortcuts", "authors": ["Eli Marsh"], "abstract": "They do."}
    browser.visit("https://arxiv.org/abs/2401.90078", paper_page(other)).bring_to_front()
    expect(panel.get_by_role("heading", level=1)).to_have_text(other["title"])
    tab.page.bring_to_front()
    expect(panel.get_by_text("Only nine?")).to_be_visible()
    expect(editor(panel)).to_have_count(0)


def test_a_long_press_on_a_page_offers_the_toolbar(new_profile, me, moss):
    tab = ChromiumTab(new_profile(me, has_touch=True))
    tab.visit("arxiv.org/abs/2401.90001", paper_page(moss))
    long_press(tab.page, ".abstract", "granite")
    tab.page.touchscreen.tap(*tab.control("Highlight in green"))
    [note] = notes_on_server(me)
    assert (note["quote"]["exact"], note["colour"]) == ("granite", "green")


def test_a_pdf_saved_under_a_working_title_fills_in_on_its_papers_page(browser, me):
    page = {"title": "Dew on Cold Railings", "authors": ["Una Reed"], "abstract": "It drips."}
    stub = {"title": "for Friday", "url": "https://arxiv.org/pdf/2401.90077"}
    me.mutate("paper.save", id="dew", claim=stub)
    me.mutate("reading.set", paper_id="dew", status="to_read")
    browser.call("sync")

    browser.visit("https://arxiv.org/abs/2401.90077", paper_page(page))

    wait_until(lambda: me.get("/papers/dew").json()["title"] == page["title"], "the record")
