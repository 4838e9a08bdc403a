"""Every view is shown with hostile text in all that people can write, and checked by axe-core."""

import pytest
from playwright.sync_api import expect

from postil.core.ids import new_id
from tests.support.browser import serious_violations
from tests.support.web import make_list, make_team, sign_in, write_note

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
HOSTILE = f"{MARKUP} [go](javascript:alert(3)) $\\href{{javascript:alert(4)}}{{x}}$"
PLANTED = "img[src=x], body script, [onerror], [href^='javascript' i]"

# Each view's address, and text that shows once it has loaded.
VIEWS = {
    "/": "Page 1 of",
    "/?q=onerror": MARKUP,
    "/?q=onerror&in=notes": MARKUP,
    "/papers/{paper}?list={list}": MARKUP,
    "/library": MARKUP,
    "/notes": MARKUP,
    "/lists/{list}": MARKUP,
    "/teams/{team}": MARKUP,
    "/new": MARKUP,
    "/triage": "FIELD 2024",
    "/triage?q=onerror": MARKUP,
    "/bin": MARKUP,
    "/unsent": "Nothing was refused",
    "/shared/{public}": MARKUP,
    "/nowhere": "no such page",
}
SETTINGS = ["/settings", "/teams/{team}/settings", "/import", "/admin", "/extension"]
SCREENS = {
    "light desktop": {"color_scheme": "light"},
    "dark phone": {
        "color_scheme": "dark",
        "viewport": {"width": 360, "height": 740},
        "has_touch": True,
        "is_mobile": True,
    },
}


@pytest.fixture(scope="module")
def scene(site, person, papers):
    ada, mallory = person("ada", admin=True), person("mallory")
    team = make_team(ada, MARKUP, editors=[mallory])
    claim = {"title": HOSTILE, "abstract": HOSTILE, "authors": [MARKUP], "venue": MARKUP}
    links = {"url": "javascript:alert(5)", "pdf_url": "JavaScript:alert(6)", "links": []}
    mallory.mutate("paper.save", id=(claimed := new_id()), claim={**claim, **links, "year": 2024})
    listed = make_list(mallory, MARKUP, [claimed, papers["Moss"]], team, description=HOSTILE)
    paper = next(row["id"] for row in ada.rows("paper") if "onerror" in row["title"])
    plan = {"remark": HOSTILE, "base_remark": "", "presenter_id": ada.account_id}
    ada.mutate("entry.edit", list_id=listed, paper_id=paper, date="2099-01-01", **plan)
    ada.mutate("entry.vote", list_id=listed, paper_id=paper, voted=True)
    ada.mutate("reading.set", paper_id=paper, status="read")
    ada.mutate("reading.tag", paper_id=paper, add_tags=["<b>"])
    quote = {"exact": MARKUP, "prefix": "", "suffix": ""}
    write_note(mallory, paper, f"@{ada.name} {HOSTILE}", team, quote=quote)
    write_note(ada, paper, HOSTILE, tags=["<b>"])
    ada.mutate("note.delete", id=write_note(ada, paper, HOSTILE), base_body=HOSTILE)
    ada.mutate("list.delete", id=make_list(ada, MARKUP, []))
    public = ada.put(f"/lists/{listed}/links/public").json()["public"].rsplit("/", 1)[1]
    site.wait_for_index()
    return ada, {"team": team, "list": listed, "paper": paper, "public": public}


def faults_of(page):
    faults = serious_violations(page)
    faults += page.locator(PLANTED).evaluate_all("(all) => all.map((one) => one.outerHTML)")
    if page.evaluate(f"document.documentElement.scrollWidth > {page.viewport_size['width']}"):
        faults.append("wider than the screen")
    return faults


def follow(page, path):
    page.evaluate(
        "(to) => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }",
        path,
    )


@pytest.mark.parametrize("screen", SCREENS)
def test_every_view_is_accessible_fits_the_screen_and_keeps_text_as_text(
    site, scene, new_page, screen
):
    ada, ids = scene
    page = sign_in(new_page(service_workers="block", **SCREENS[screen]), site.url, ada.name)
    page.on("dialog", lambda dialog: pytest.fail(f"A script ran: {dialog.message}"))
    faults = []
    for view, text in (VIEWS | dict.fromkeys(SETTINGS, "")).items():
        follow(page, view.format(**ids))
        expect(page.get_by_role("main").get_by_role("heading", level=1)).to_be_attached()
        expect(page.get_by_role("main")).to_contain_text(text)
        expect(page.locator(".loading")).to_have_count(0)
        faults += [f"{view}: {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


def test_a_list_s_dialogs_and_menus_are_accessible_and_keep_text_as_text(scene, visit):
    ada, ids = scene
    page = visit(ada, f"/lists/{ids['list']}", color_scheme="dark")
    expect(page.locator(".paper-row")).to_have_count(2)
    page.keyboard.type("jx ")
    expect(page.get_by_role("region", name="Selection")).to_be_visible()
    assert faults_of(page) == []
    for key in "?ae":
        page.keyboard.press(key)
        expect(page.get_by_role("dialog")).to_be_visible()
        assert faults_of(page) == [], key
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
    for button, text in (("Share", "Revoke"), ("Account", "Sign out")):
        page.get_by_role("button", name=button).first.click()
        expect(page.locator("dialog, [role=menu]")).to_contain_text(text)
        assert faults_of(page) == [], button
        page.keyboard.press("Escape")


def test_the_check_notices_planted_markup_and_a_control_with_no_name(site, new_page):
    page = new_page()
    page.goto(site.url)
    page.get_by_role("main").evaluate(
        "(main, html) => main.insertAdjacentHTML('beforeend', html)",
        "<button></button><a href='javascript:0'>x</a>",
    )
    found = " ".join(faults_of(page))
    assert "button-name" in found
    assert "javascript:0" in found
