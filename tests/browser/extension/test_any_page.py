"""Saving, highlighting and following citations on any page, with real keys, in both browsers."""

from contextlib import contextmanager

import pytest
from selenium.webdriver import Keys

from tests.support.extension import Profile
from tests.support.extension_views import notes_on_server
from tests.support.firefox import Firefox
from tests.support.format_samples import PAPERS, atom_entry, atom_feed
from tests.support.host_pages import ChromiumTab, FirefoxTab, fixture_page
from tests.support.waiting import wait_until
from tests.support.web import make_list, make_team, write_note

POST = fixture_page("blog-post")
TITLE = "What we learnt from a year of moss"
MOSS, MAPS = "Moss Growth on Quiet Stones", "Moss Maps of Northern Roofs"
LIST_PAGE = "".join(
    f'<div class="paper"><p class="title">{title}</p><p class="authors">Bo Fell</p>'
    f'<p class="links"><a href="/v9/fell{number}.html">abs</a></p></div>'
    for number, title in enumerate(["Wet Fens", "Dry Moors", "Wet Tarns"])
)
ANSWERS = """async () => {
    const ask = ({ id }) => chrome.tabs.sendMessage(id, { type: "tab.describe" }).catch(() => null);
    const reports = await Promise.all((await chrome.tabs.query({})).map(ask));
    return reports.filter((report) => report?.url.includes("lab.example")).length;
}"""
CLICK = """(page, selector) => {
    const control = page.querySelector(selector);
    control?.click();
    return !!control;
}"""
CHOOSE = """(page, id) => {
    const lists = page.querySelector(`select:has([value="${id}"])`);
    if (lists) lists.value = id;
    return lists?.dispatchEvent(new page.defaultView.Event("change"));
}"""
KNOWS_TAB = """(page) => !!page.querySelector("[aria-label='This site']")"""
ROWS = """(page) => [...page.querySelectorAll(".mentioned [aria-busy=false] li")]
    .map((row) => row.innerText)"""


class InChromium(ChromiumTab):
    """Only a real key lets the extension into a site that it has no permission for."""

    def shortcut(self, letter):
        self.xdo("key", f"alt+shift+{letter}")

    def type(self, text):
        self.xdo("type", text)

    def press_keys(self, *names):
        self.xdo("key", "+".join(name.replace("Enter", "Return") for name in names))

    def allow_site(self, host):
        self.extension.grant_site(host)
        self.page.bring_to_front()
        self.press_in_card("Allow this site")

    @contextmanager
    def panel(self):
        panel = self.extension.open("panel.html", over=self.page)
        yield lambda script, argument=None: panel.evaluate(
            f"(argument) => ({script})(document, argument)", argument
        )
        panel.close()


class InFirefox(FirefoxTab):
    def shortcut(self, letter):
        self.extension.press_shortcut(letter)

    def type(self, *keys):
        with self.extension.in_card():
            self.driver.switch_to.active_element.send_keys(*keys)

    def press_keys(self, *names):
        self.type(*(getattr(Keys, name.upper()) for name in names))

    def allow_site(self, _host):
        """A frame in a page may not ask for a permission, so the offer moves to a window."""
        before, present = set(self.driver.window_handles), self.driver.current_window_handle
        self.press_in_card("Allow this site")
        opened = wait_until(lambda: set(self.driver.window_handles) - before, "the window")
        self.driver.switch_to.window(opened.pop())
        self.extension.find("button", "Allow this site").click()
        self.driver.switch_to.window(present)

    @contextmanager
    def panel(self):
        self.shortcut("p")
        try:
            with self.extension.in_sidebar() as run:
                yield run
        finally:
            with self.extension.chrome() as window:
                window.execute_script("SidebarController.hide()")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def extension(request, playwright, display):
    if request.param == "firefox":
        started = Firefox(**{"extensions.webextOptionalPermissionPrompts": False})
    else:
        started = Profile(playwright, headless=False, env=display, no_viewport=True)
    with started:
        yield started


@pytest.fixture
def tab(extension, me, xdo):
    extension.pair(me)
    if isinstance(extension, Firefox):
        yield InFirefox(extension)
        return
    tab = InChromium(extension)
    tab.xdo = xdo
    yield tab
    extension.close_tabs()
    assert extension.faults == []


def wait_for_focus(tab, selector):
    script = "(selector) => document.activeElement.matches(selector)"
    wait_until(lambda: tab.in_card(script, selector), f"the focus on {selector}")


def test_a_blog_post_is_saved_filed_highlighted_and_found_again(tab, lab, me):
    team = make_team(me, "Moss lab")
    friday = make_list(me, "Friday", [], team)
    tab.extension.call("sync")
    tab.visit("lab.example/moss?utm_source=feed", POST)
    assert tab.extension.evaluate(ANSWERS) == 0

    tab.shortcut("d")
    tab.wait_for_card(TITLE, "Bo Fell", "Undo")
    wait_for_focus(tab, ".filing")
    wait_until(lambda: me.rows("reading"), "the save")
    tab.type("u")
    wait_until(lambda: not tab.has_card() and not me.rows("reading"), "the save to be undone")

    tab.shortcut("d")
    tab.wait_for_card("Undo")
    wait_for_focus(tab, ".filing")
    tab.type("t")
    wait_for_focus(tab, "input")
    tab.type("walls,")
    tab.press_keys("Escape")
    wait_for_focus(tab, ".filing")
    tab.type("n")
    wait_for_focus(tab, "textarea")
    tab.type("For the group")
    tab.press_keys("Control", "Enter")
    wait_for_focus(tab, ".filing")
    tab.type("l")
    tab.wait_for_card("Friday")
    tab.press_in_card("Friday")
    [entry] = wait_until(lambda: me.rows("entry"), "the entry")
    assert (entry["list_id"], me.rows("reading")[0]["tags"]) == (friday, ["walls"])
    record = me.get(f"/papers/{entry['paper_id']}").json()
    assert (record["csl"]["type"], record["identifiers"]) == ("webpage", ["url:lab.example/moss"])
    assert record["csl"]["issued"] == {"date-parts": [[2025, 3, 14]]}
    cited = me.get(f"/papers/{record['id']}/citation?format=bibtex").json()["text"]
    assert all(part in cited for part in ("Fell, Bo", "Fell Lab", "lab.example/moss", "2025"))
    lab.wait_for_index()
    assert me.get("/search?q=year of moss").json()["hits"][0]["id"] == record["id"]
    tab.press_in_card("Close")
    wait_until(lambda: not tab.has_card(), "the card to close")

    tab.select("#opening", "the only instrument")
    tab.press("Private")
    tab.press_in_card("Moss lab")
    tab.control("Team")
    tab.press("Highlight in green")
    notes = notes_on_server(me, lambda notes: len(notes) == 2)
    [note] = [note for note in notes if note["quote"]]
    assert (note["space_id"], note["paper_id"]) == (team, record["id"])
    assert note["source"]["url"].endswith("//lab.example/moss")
    tab.wait_for_card("whenever you come back to lab.example")
    tab.allow_site("lab.example")
    scripts = "() => chrome.scripting.getRegisteredContentScripts()"
    wait_until(lambda: tab.extension.evaluate(scripts), "the site to be allowed")

    edited = POST.replace("a year", "two years").replace("</h1>", "</h1><p>An update.</p>")
    tab.visit("lab.example/moss", edited)
    wait_until(lambda: list(tab.painted().values()) == ["the only instrument"], "the highlight")


def test_citations_go_through_the_pages_own_references(tab, me, moss, services):
    services.answer("export.arxiv.org/api/query", atom_feed(atom_entry(*PAPERS[0])))
    write_note(me, moss["id"], "Read in March", make_team(me, "Moss lab"))
    tab.extension.call("sync")
    tab.visit("arxiv.org/html/2502.01234v1", fixture_page("arxiv-html"))
    tab.command("tab.describe")
    tab.hover(tab.ends("#citing", "2024")[0])
    tab.wait_for_card(MOSS, "Sunlit walls stay bare", "Read in March", "List")
    tab.press_in_card("Save")
    wait_until(lambda: me.rows("reading"), "the save")

    tab.visit("blog.example/moss", POST)
    tab.select("#citing", "[2]")
    tab.shortcut("l")
    tab.wait_for_card(MAPS, "from a kite")
    for words, shown in {
        "[1, 3–4]": (MOSS, "Very Small Teacups", "Snails take shortcuts", "Not in your library"),
        "Okafor and Lindqvist (2024)": (MOSS, "Read in March"),
        "[9]": ("cannot tell which work",),
    }.items():
        tab.press_in_card("Close")
        wait_until(lambda: not tab.has_card(), "the card to close")
        tab.select("#citing", words)
        tab.press("Look up")
        tab.wait_for_card(*shown)
    tab.press_in_card("Close")

    shortlist = make_list(me, "Shortlist", [])
    with tab.panel() as run:
        wait_until(lambda: run(CLICK, ".mentioned summary"), "the mentioned papers")
        rows = wait_until(lambda: run(ROWS), "the lookups")
        assert ["Not in your library" in row for row in rows] == [False] * 3 + [True] * 2
        wait_until(lambda: ["To read" in row for row in run(ROWS)] == [True] + [False] * 4)
        run(CLICK, "[aria-label='Tick all that are shown']")
        wait_until(lambda: run(CHOOSE, shortlist), "the list")
        run(CLICK, ".mentioned-save [type=submit]")
        wait_until(lambda: len(me.rows("entry")) == len(me.rows("reading")) == 5, "five papers")
        wait_until(lambda: PAPERS[0][0] in run(ROWS)[-1], "arXiv's record")

        papers = {paper["title"]: paper for paper in me.rows("paper")}
        snails = papers["Snails take shortcuts"]
        assert (snails["authors"], snails["year"]) == (["E. Marsh", "U. Reed"], 2019)


def test_a_cited_work_that_the_library_lacks_is_saved_from_its_card(tab, me):
    tab.visit("blog.example/snails", POST)
    tab.select("#citing", "3–4")
    tab.shortcut("l")
    tab.wait_for_card("Very Small Teacups", "Not in your library")
    tab.in_card(f"() => ({CLICK})(document, '.cited-works > :last-child .paper-actions button')")
    [reading] = wait_until(lambda: me.rows("reading"), "the save")
    saved = me.get(f"/papers/{reading['id']}").json()
    assert (saved["title"], saved["year"]) == ("Snails take shortcuts", 2019)
    tab.wait_for_card("To read")
    assert "Not in your library" not in tab.card_text()


def test_a_list_pages_papers_are_filtered_ticked_and_saved(tab, me):
    tab.visit("proceedings.mlr.press/v9/", LIST_PAGE)
    type_in = """(page, value) => Object.assign(page.querySelector(".mentioned [type=search]"), {
        value }).dispatchEvent(new page.defaultView.Event("input"))"""
    with tab.panel() as run:
        wait_until(lambda: len(run(ROWS) or []) == 3, "the rows")
        run(type_in, "wet")
        wait_until(lambda: len(run(ROWS)) == 2, "the filter")
        run(CLICK, "[aria-label='Tick all that are shown']")
        wait_until(lambda: run(CLICK, ".mentioned-save [type=submit]"), "the button")
        wait_until(lambda: ["To read" in row for row in run(ROWS)] == [True, True], "the marks")
    wait_until(lambda: {one["title"] for one in me.rows("paper")} == {"Wet Fens", "Wet Tarns"})


@pytest.mark.parametrize("extension", ["chromium"], indirect=True)
def test_an_open_panel_shows_the_papers_of_a_list_that_arrives_late(tab):
    tab.visit("proceedings.mlr.press/v9/", "<p>Loading</p>")
    with tab.panel() as run:
        wait_until(lambda: run(KNOWS_TAB), "the panel")
        tab.run("(rows) => { document.body.innerHTML = rows; }", LIST_PAGE)
        wait_until(lambda: len(run(ROWS)) == 3, "the rows")
