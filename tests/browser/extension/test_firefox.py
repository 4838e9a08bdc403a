"""The same source in real Firefox: its sidebar, popup, address bar and framed editor."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.support.browser import LAB_HOST
from tests.support.extension_views import bodies, notes_on_server, paper_page, pdf, quote
from tests.support.firefox import Firefox
from tests.support.host_pages import FirefoxTab
from tests.support.pdfs import paragraph, pdf_of
from tests.support.reader import FIND_WORDS, PAINTED_WORDS, add_pdf
from tests.support.server import PASSWORD
from tests.support.waiting import wait_until
from tests.support.web import write_note

MOSS_ADDRESS = "arxiv.org/abs/2401.90001"


@pytest.fixture(scope="module")
def _firefox():
    with Firefox() as firefox:
        yield firefox


@pytest.fixture
def firefox(_firefox, lab, me):
    """Connected over plain http to a host that is not loopback, as in a lab."""
    yield _firefox.pair(me, f"http://{LAB_HOST}:{lab.port}")
    with _firefox.chrome() as window:
        window.execute_script("SidebarController.hide()")


def wait_in_sidebar(firefox, text):
    with firefox.in_sidebar() as run:
        wait_until(lambda: text in (run("(page) => page.body?.innerText") or ""), text)


def write_and_save(firefox, text):
    # The driver sends one call's keys in a single task, with no drawing between them.
    firefox.focused("textarea").send_keys(text)
    firefox.focused("textarea").send_keys(Keys.CONTROL, Keys.ENTER)


def sign_in(firefox, caller):
    """On the web app's form, which is showing."""
    firefox.find("form input").send_keys(caller.name)
    firefox.find("input[type=password]").send_keys(PASSWORD, Keys.ENTER)


def test_a_paper_is_found_read_and_noted_in_the_popup(firefox, me):
    firefox.open("popup.html")
    firefox.focused("input").send_keys("moss grwoth", Keys.ENTER)
    firefox.find(".abstract-text math")
    firefox.find("button", "Write a note").click()
    write_and_save(firefox, "Rate $n^2$")
    firefox.find(".note .markdown math")
    notes_on_server(me, bodies("Rate $n^2$"))


def test_a_click_in_the_page_opens_the_editor_in_a_frame(firefox, me, moss):
    tab = FirefoxTab(firefox)
    tab.visit(MOSS_ADDRESS, paper_page(moss))
    tab.select(".abstract", "nine wet winters")
    tab.press("Note")
    with firefox.in_card():
        write_and_save(firefox, "Only nine?")
    [note] = notes_on_server(me, bodies("Only nine?"))
    assert note["quote"]["exact"] == "nine wet winters"


def test_the_shortcuts_open_the_real_sidebar_and_save_the_paper(firefox, me, moss):
    write_note(me, moss["id"], "Gone now", quote=quote("a sentence that the authors cut"))
    FirefoxTab(firefox).visit(MOSS_ADDRESS, paper_page(moss))
    firefox.press_shortcut("p")
    wait_in_sidebar(firefox, "Not on this page")
    firefox.press_shortcut("d")
    wait_in_sidebar(firefox, "To read")
    badge = """async () => browser.action.getBadgeText(
        { tabId: (await browser.tabs.query({ url: "*://arxiv.org/*" })).at(-1).id })"""
    wait_until(lambda: firefox.evaluate(badge) == "1", "the badge")


def test_the_sidebar_says_when_the_server_is_down_and_catches_up_after(firefox, lab, me, moss):
    FirefoxTab(firefox).visit(MOSS_ADDRESS, paper_page(moss))
    firefox.press_shortcut("p")
    wait_in_sidebar(firefox, moss["title"])
    # Firefox's offline mode will not do: requests to a server on this machine still succeed.
    lab.stop()
    try:
        firefox.press_shortcut("d")
        wait_in_sidebar(firefox, "Your Postil server is not answering.")
        wait_in_sidebar(firefox, "1 pending")
    finally:
        lab.start()
    firefox.call("sync")
    wait_in_sidebar(firefox, "Synced")
    assert [reading["id"] for reading in me.rows("reading")] == [moss["id"]]


def test_the_lookup_shortcut_shows_a_card_on_any_site(firefox):
    tab = FirefoxTab(firefox)
    tab.visit("blog.example/post", "<p>See Wei, Moss maps of northern roofs, 2024.</p>")
    tab.select("p", "Wei, Moss maps of northern roofs, 2024")
    firefox.press_shortcut("l")
    with firefox.in_card():
        firefox.find("h1", "Moss Maps of Northern Roofs")


def test_quote_in_note_works_in_the_pdf_viewer(firefox, me, moss, tmp_path):
    (tmp_path / "moss.pdf").write_bytes(pdf("Shade doubles the rate"))
    tab = FirefoxTab(firefox)
    tab.visit("arxiv.org/pdf/2401.90001", tmp_path / "moss.pdf")
    words = firefox.find(".textLayer span", "Shade")
    firefox.driver.execute_script("getSelection().selectAllChildren(arguments[0])", words)
    windows = set(firefox.driver.window_handles)
    firefox.choose_menu(words, "Quote in note")
    [note] = notes_on_server(me)
    driver, present = firefox.driver, firefox.driver.current_window_handle
    driver.switch_to.window(
        wait_until(lambda: set(driver.window_handles) - windows, "the card").pop()
    )
    firefox.focused("textarea")
    driver.close()
    driver.switch_to.window(present)
    assert (note["paper_id"], note["quote"]["exact"]) == (moss["id"], "Shade doubles the rate")


def test_the_address_bar_suggests_papers(firefox):
    rows = "return gURLBar.view.panel.textContent"
    with firefox.chrome() as window:
        window.execute_script("gURLBar.select()")
        window.find_element(By.CSS_SELECTOR, "#urlbar .urlbar-input").send_keys("pp teacpus")
        wait_until(lambda: "Tides & <Ripples>" in window.execute_script(rows), "a suggestion")


def test_a_shortcut_sends_the_viewers_pdf_to_the_reader(firefox, me, moss, tmp_path):
    (tmp_path / "moss.pdf").write_bytes(pdf_of(paragraph("Shade doubles the rate")))
    FirefoxTab(firefox).visit("arxiv.org/pdf/2401.90001v2", tmp_path / "moss.pdf")
    firefox.find(".textLayer span", "Shade")
    firefox.press_shortcut("r")
    [file] = wait_until(lambda: me.get("/files", paper_id=moss["id"]).json()["files"], "the file")
    with firefox.chrome() as window:
        address = "return gBrowser.currentURI.spec"
        wait_until(lambda: window.execute_script(address).endswith(f"/read/{file['id']}"))


def test_the_reader_paints_a_quote_and_takes_a_highlight(firefox, lab, me, moss):
    text = "Each stone was weighed and then care-\nfully put back.\nShade doubles the rate."
    file = add_pdf(me, pdf_of(paragraph(text)), paper_id=moss["id"])
    write_note(me, moss["id"], "", quote=quote("then carefully put"))
    driver = firefox.driver
    firefox.visit(f"http://{LAB_HOST}:{lab.port}/read/{file['id']}")
    sign_in(firefox, me)

    def painted(words):
        script = f"return ({PAINTED_WORDS})('.words')"
        wait_until(lambda: driver.execute_script(script) == words, f"{words} to be painted")

    painted("then care-|fully put")
    start, end = driver.execute_script(f"return ({FIND_WORDS})('doubles the rate')")
    actions = ActionChains(driver)
    mouse = actions.w3c_actions.pointer_action
    mouse.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
    actions.perform()
    firefox.find("[aria-label='Selected words']")
    ActionChains(driver).send_keys("h").perform()
    painted("then care-|fully put|doubles the rate")
    notes = notes_on_server(me, bodies("", ""))
    assert {note["quote"]["exact"] for note in notes} == {"then carefully put", "doubles the rate"}
