"""Plain http, a server that is away, and a session that ends."""

from playwright.sync_api import expect

from tests.support.browser import LAB_HOST
from tests.support.waiting import wait_until
from tests.support.web import (
    choose,
    go_to,
    make_list,
    make_team,
    row,
    sign_in,
    titles,
    wait_until_synced,
)


def write_a_note(page, text):
    page.get_by_role("button", name="Write a note").click()
    page.locator(".note-editor textarea").fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator("article.note")).to_be_visible()


def test_on_plain_http_notes_sync_and_citations_are_copied(site, person, papers, new_page):
    ada = person("ada")
    page = sign_in(new_page(), f"http://{LAB_HOST}:{site.port}/papers/{papers['Tides']}", ada.name)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    write_a_note(page, "Stirred, not shaken")
    wait_until(lambda: [note["body"] for note in ada.rows("note")] == ["Stirred, not shaken"])

    page.get_by_role("button", name="Cite").click()
    choose(page, "BibTeX")
    expect(page.get_by_text("Copied BibTeX")).to_be_visible()
    page.get_by_role("button", name="Write a note").click()
    page.locator(".note-editor textarea").press("ControlOrMeta+v")
    assert "Teacups" in page.locator(".note-editor textarea").input_value()


def test_with_the_server_stopped_the_app_opens_and_its_work_is_sent_later(
    site, person, papers, visit
):
    ada = person("ada")
    list_id = make_list(ada, "Train reading", papers.values())
    page = visit(ada, service_workers="allow")
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    site.stop()
    try:
        page.goto(f"{site.url}/lists/{list_id}")
        expect(page.get_by_text("server is not answering")).to_be_visible()
        row(page, "Kites").get_by_role("button", name="Vote").click()
        go_to(page, "Search")
        page.get_by_role("searchbox").fill("moss grwoth")
        expect(titles(page).first).to_contain_text("Moss")
        titles(page).first.click()
        write_a_note(page, "Written in a tunnel, $x^2$")
        page.reload()
        expect(page.locator("article.note math")).to_be_visible()
        expect(page.locator(".sync-indicator:visible")).to_have_text("2 pending")
    finally:
        site.start()
    page.locator(".sync-indicator:visible").click()
    wait_until_synced(page)
    assert [note["body"] for note in ada.rows("note")] == ["Written in a tunnel, $x^2$"]
    assert [entry["paper_id"] for entry in ada.rows("entry") if entry["votes"]] == [papers["Kites"]]
    site.wait_for_index()


def test_a_refused_remark_waits_under_not_sent(person, papers, visit):
    ada, bo = person("ada"), person("bo")
    team = make_team(ada, "Lab", editors=[bo])
    page = visit(bo, f"/lists/{make_list(ada, 'Shared', [papers['Moss']], team)}")
    expect(titles(page)).to_have_count(1)
    page.context.set_offline(True)
    page.keyboard.type("je")
    page.get_by_role("textbox", name="Remark").fill("Words worth keeping")
    page.keyboard.press("Control+Enter")
    expect(row(page, "Moss")).to_contain_text("Words worth keeping")
    ada.mutate("member.set_role", space_id=team, account_id=bo.account_id, role="viewer")
    page.context.set_offline(False)
    go_to(page, "Not sent")
    assert "Words worth keeping" in page.get_by_label("Its text").input_value()
    expect(page.locator(".card")).to_contain_text("Moss")


def test_work_done_in_a_revoked_session_is_sent_after_signing_in_again(site, person, papers, visit):
    ada = person("ada")
    page = visit(ada, f"/papers/{papers['Moss']}")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Moss")
    [browser] = [one for one in ada.get("/tokens").json()["tokens"] if one["kind"] == "browser"]
    ada.delete(f"/tokens/{browser['id']}")
    write_a_note(page, "Still mine")
    page.get_by_role("button", name="Connect again").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    sign_in(page, None, ada.name)
    wait_until(lambda: [note["body"] for note in ada.rows("note")] == ["Still mine"])


def test_signing_out_reaches_every_tab_and_leaves_nothing_for_the_next_person(site, person, visit):
    ada = person("ada")
    make_list(ada, "Secret plans", [])
    page = visit(ada)
    other_tab = page.context.new_page()
    other_tab.goto(site.url)
    expect(other_tab.get_by_role("link", name="Secret plans")).to_be_visible()
    page.get_by_role("button", name="Account").click()
    choose(page, "Sign out")
    page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(other_tab.get_by_role("heading", level=1)).to_have_text("Sign in")
    wait_until(lambda: page.evaluate("indexedDB.databases()") == [])
    sign_in(page, None, person("bo").name)
    wait_until_synced(other_tab)
    expect(other_tab.get_by_text("Secret plans")).to_have_count(0)


def test_a_search_that_hangs_is_answered_by_the_device_until_the_server_replies(
    person, papers, visit
):
    ada = person("ada")
    make_list(ada, "Here", [papers["Moss"]])
    page = visit(ada, "/?q=teacups")
    expect(titles(page)).to_contain_text(["Tides"])
    held = []
    page.route("**/v1/search?*", lambda route: held.append(route))

    page.get_by_role("searchbox").fill("venue:FIELD")
    expect(page.get_by_text("No answer from the server")).to_be_visible()
    expect(titles(page)).to_contain_text(["Moss"])

    held.pop().continue_()
    expect(titles(page)).to_have_count(5)


def test_what_failed_offline_loads_when_the_server_is_back(person, papers, visit):
    ada = person("ada")
    page = visit(ada, f"/lists/{make_list(ada, 'Here', [papers['Moss']])}")
    page.context.set_offline(True)
    titles(page).click()
    related = page.get_by_role("region", name="Related papers")
    expect(related).to_contain_text("cannot be reached")

    page.context.set_offline(False)

    expect(related).to_contain_text("by meaning")
