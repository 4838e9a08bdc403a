"""Semantic search in the web app and the extension, with the real model."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_violations
from tests.support.extension_views import paper_page
from tests.support.papers import json_lines
from tests.support.semantic import PAPERS, SNOW, THAW, model_files
from tests.support.server import Server
from tests.support.waiting import wait_until
from tests.support.web import go_to, make_list, make_team, sign_in, titles

TITLES = {name: paper["title"] for name, paper in PAPERS.items()}
# One of its words is in the paper on bees, and its topic is that of the papers on ice.
MIXED = f"the direction of {THAW}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    model_files()
    folder = tmp_path_factory.mktemp("meaning")
    (folder / "papers.jsonl").write_text(json_lines(*PAPERS.values()))
    with Server(folder, POSTIL_MEANING="on") as server:
        server.run("import", folder / "papers.jsonl")
        server.wait_for_index()
        yield server


@pytest.fixture(scope="module")
def ada(site):
    caller = site.add_account("ada")
    wait_until(lambda: caller.get("/health").json().get("embedding_pending") == 0, seconds=200)
    return caller


def paper_id(caller, name):
    return caller.post("/lookup", {"text": TITLES[name]}).json()["match"]["id"]


def shown_in(page, region):
    return page.get_by_role("region", name=region).locator(".paper-hit-title")


def test_a_question_leads_to_a_paper_and_on_to_a_related_one(site, ada, new_page):
    page = sign_in(new_page(service_workers="block"), site.url, "ada")

    page.goto(f"{site.url}/?q={THAW} venue:ICML")
    expect(titles(page)).to_have_text([TITLES["ice"]])
    expect(page.get_by_text("Found by meaning")).to_be_visible()
    titles(page).click()
    expect(shown_in(page, "Related papers")).to_have_text([TITLES["shelves"]])
    assert serious_violations(page) == []
    shown_in(page, "Related papers").click()

    expect(page.get_by_role("heading", level=1)).to_have_text(TITLES["shelves"])
    expect(shown_in(page, "Related papers")).to_have_text([TITLES["ice"]])


def hold_blended_searches(routed):
    """Keeps back every search that would wait for the model."""
    held = []
    routed.route(
        re.compile(r"/v1/search\?q=\w(?!.*meaning=false)"), lambda route: held.append(route)
    )
    return held


@pytest.mark.parametrize("has_moved", [False, True])
def test_words_show_before_meaning_which_leaves_the_keyboards_row_alone(
    site, ada, new_page, has_moved
):
    by_words, blended = (
        [hit["title"] for hit in ada.get("/search", q=MIXED, meaning=way).json()["hits"]]
        for way in (False, True)
    )
    assert by_words[0] != blended[0]
    page = sign_in(new_page(service_workers="block"), site.url, "ada")
    held = hold_blended_searches(page)

    page.get_by_role("searchbox").fill(MIXED)
    expect(titles(page)).to_have_text(by_words)
    if has_moved:
        page.keyboard.press("ArrowDown")
        blended.sort(key=lambda title: title != by_words[0])
    wait_until(lambda: page.title() and held, "the second search")
    held.pop().continue_()

    expect(titles(page)).to_have_text(blended)
    assert held == []


def test_words_that_name_a_paper_are_searched_once(site, ada, new_page):
    page = new_page(service_workers="block")
    page.clock.install()
    sign_in(page, site.url, "ada")
    held = hold_blended_searches(page)

    page.get_by_role("searchbox").fill("tracking glaciers")
    expect(titles(page)).to_have_text([TITLES["ice"]])
    page.clock.run_for(2000)
    page.get_by_role("searchbox").fill("waggle")
    expect(titles(page)).to_have_text([TITLES["bees"]])

    assert held == []


def test_the_popup_shows_words_before_meaning(ada, new_profile):
    browser = new_profile(ada)
    held = hold_blended_searches(browser.context)
    popup = browser.open("popup.html")

    popup.get_by_role("combobox").fill(MIXED)
    expect(popup.get_by_role("option", selected=True)).to_contain_text(TITLES["bees"])
    wait_until(lambda: popup.title() and held, "the second search")
    held.pop().continue_()

    expect(popup.get_by_text("Found by meaning").first).to_be_visible()
    expect(popup.get_by_role("option", selected=True)).not_to_contain_text(TITLES["bees"])


def test_suggestions_are_dismissed_brought_back_and_added(site, ada, new_page):
    list_id = make_list(ada, "Speed", [paper_id(ada, "exits")])
    page = sign_in(new_page(service_workers="block"), f"{site.url}/lists/{list_id}", "ada")
    suggested = shown_in(page, "Suggested papers")
    expect(page.get_by_text(f"Resembles {TITLES['exits']}")).to_have_count(2)
    assert serious_violations(page) == []

    page.get_by_role("button", name=f"Dismiss {TITLES['drafts']}").click()
    expect(suggested).to_have_text([TITLES["depth"]])
    page.get_by_role("button", name=f"Add {TITLES['depth']}").click()
    expect(titles(page)).to_have_text([TITLES["exits"], TITLES["depth"]])
    expect(suggested).to_have_count(0)
    page.get_by_role("button", name="Bring back 1 dismissed").click()

    expect(suggested).to_have_text([TITLES["drafts"]])


def test_triage_starts_with_the_paper_most_like_a_list(site, ada, new_page):
    make_list(ada, "Poles", [paper_id(ada, "shelves")])
    page = sign_in(new_page(service_workers="block"), f"{site.url}/triage", "ada")

    page.get_by_role("button", name="ICML 2025").click()
    page.get_by_label("Order").select_option(label="Most like “Poles” first")
    page.get_by_role("button", name="Start").click()

    expect(page.get_by_role("heading", level=1)).to_have_text(TITLES["ice"])
    expect(page.get_by_text("ICML 2025, most like Poles first")).to_be_visible()


def test_triage_keeps_the_papers_seen_in_another_order(site, ada, new_page):
    bo = site.add_account("bo")
    bo.mutate("reading.set", paper_id=paper_id(bo, "shelves"), status="read")
    speed = make_list(bo, "Speed", [], make_team(bo, "Lab"))
    bo.mutate("entry.add", list_id=speed, papers=[{"paper_id": paper_id(bo, "exits")}])
    page = sign_in(new_page(service_workers="block"), f"{site.url}/triage", "bo")
    heading = page.get_by_role("heading", level=1)

    page.get_by_label("Order").select_option(label="Most like my library first")
    page.get_by_role("button", name="Start").click()
    expect(heading).to_have_text(TITLES["ice"])
    page.keyboard.press("x")
    expect(page.get_by_text(f"2 of {len(TITLES)}")).to_be_visible()
    second = heading.inner_text()

    go_to(page, "Triage")
    page.get_by_label("Order").select_option(label="Most like “Speed” first")
    page.get_by_role("button", name="Start").click()
    expect(heading).to_have_text(second)
    page.keyboard.press("j")
    expect(heading).to_have_text(re.compile(f"{TITLES['depth']}|{TITLES['drafts']}"))
    expect(page.get_by_role("button", name="1 skipped")).to_be_visible()


def test_the_panel_relates_a_page_that_is_not_in_the_library(ada, new_profile):
    browser = new_profile(ada)
    outside = SNOW | {"authors": ["Inge Lehmann"]}
    page = browser.visit("https://arxiv.org/abs/2401.90077", paper_page(outside))
    panel = browser.open("panel.html", over=page)

    related = shown_in(panel, "Related papers")
    expect(related).to_have_count(2)
    related.filter(has_text=TITLES["ice"]).click()

    expect(panel.get_by_role("heading", level=1)).to_have_text(TITLES["ice"])
    assert ada.post("/lookup", {"text": SNOW["title"]}).json()["match"] is None


def test_the_views_say_why_when_the_feature_is_off(server, new_page, new_profile, tmp_path):
    (tmp_path / "papers.jsonl").write_text(json_lines(PAPERS["ice"]))
    server.run("import", tmp_path / "papers.jsonl")
    server.wait_for_index()
    bo = server.add_account("bo", admin=True)
    ice, poles = paper_id(bo, "ice"), make_list(bo, "Poles", [paper_id(bo, "ice")])
    page = sign_in(new_page(service_workers="block"), server.url, "bo")

    for path in (f"/papers/{ice}", f"/lists/{poles}", f"/?q={THAW}", "/triage"):
        page.goto(server.url + path)
        expect(page.get_by_text("by meaning is switched off on this server")).to_be_visible()
        expect(page.get_by_text("POSTIL_MEANING")).to_have_count(0)
    page.goto(f"{server.url}/admin/catalogue")
    expect(page.get_by_text("POSTIL_MEANING=on")).to_be_visible()
    popup = new_profile(bo).open("popup.html")
    popup.get_by_role("combobox").fill(THAW)
    expect(popup.get_by_text("by meaning is switched off on this server")).to_be_visible()
