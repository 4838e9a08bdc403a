"""From a fresh server to a shared list, as people would do it, on the real ICML 2025 papers."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.api import HttpCaller
from tests.support.data import real_data
from tests.support.extension import select_words
from tests.support.server import PASSWORD

TITLE = "SkipGPT: Each Token is One of a Kind"
OPENING = "Large language models (LLMs) achieve remarkable performance across tasks"
EARLY_NOTE = "Written before this had a title."
PRIVATE_NOTE = "Does this beat early exit?"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, name, button):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(page, button)
    expect(page.get_by_role("navigation", name="Main")).to_be_visible()


def import_files(server, *paths):
    report = json.loads(server.run("import", *paths, "--json").stdout)
    server.wait_for_index()
    return report


def catalogue_size(server):
    token = server.run("token", "create", "ada").stdout.strip()
    return HttpCaller(server.url, token).get("/catalogue").json()["papers"]


def make_the_first_account_and_try_the_samples(server, web):
    web.goto(server.setup_link)
    enter(web, "ada", "Create account")
    press(web, "Load samples")
    expect(web.get_by_text("Sample", exact=True).first).to_be_visible()
    assert catalogue_size(server) == 12
    web.goto(f"{server.url}/import")
    press(web, "Remove samples")
    expect(web.get_by_role("button", name="Load samples")).to_be_visible()


def import_abstracts_then_papers(server, web):
    """Returns the address of a paper that began without a title."""
    abstracts = sorted(real_data("abstracts").glob("*.txt"))
    corpus = real_data("corpus/icml2025.jsonl")
    assert import_files(server, *abstracts)["added"] == 45
    web.goto(f"{server.url}/?q=skipgpt")
    web.get_by_role("link", name=OPENING).click()
    press(web, "Write a note")
    web.get_by_role("textbox", name="Note").fill(EARLY_NOTE)
    press(web, "Save note")
    expect(web.get_by_role("article").get_by_text(EARLY_NOTE)).to_be_visible()

    import_files(server, corpus)
    expect(web.get_by_role("heading", name=TITLE)).to_be_visible()
    expect(web.get_by_text("Anhao Zhao")).to_be_visible()
    expect(web.get_by_text(EARLY_NOTE)).to_be_visible()
    again = import_files(server, *abstracts, corpus)
    assert (again["added"], again["merged"], catalogue_size(server)) == (0, 0, 3330)
    return web.url


def download_and_connect_the_extension(server, web, new_profile, folder):
    web.goto(f"{server.url}/extension")
    expect(web.get_by_text("Load unpacked")).to_be_visible()
    with web.expect_download() as download:
        web.get_by_role("link", name="Download postil-chromium.zip").click()
    zipfile.ZipFile(download.value.path()).extractall(folder)

    browser = new_profile(extension=folder)
    settings = browser.settings
    settings.get_by_label("Server address").fill(f"127.0.0.1:{server.port}")
    with browser.context.expect_page() as opening:
        press(settings, "Connect")
    approval = opening.value
    approval.get_by_label("Name").fill("ada")
    approval.get_by_label("Password", exact=True).fill(PASSWORD)
    press(approval, "Sign in")
    expect(approval.get_by_text(settings.locator(".pairing-code").inner_text())).to_be_visible()
    press(approval, "Approve")
    expect(settings.get_by_role("heading", name="Connected as ada")).to_be_visible()
    return browser


def find_papers_as_you_type(popup):
    box = popup.get_by_role("combobox", name="Search papers")
    expect(box).to_be_focused()
    popup.keyboard.type("sparse-pivot dynamic correlation clustering\n")
    expect(popup.locator(".abstract-text math").first).to_be_visible()
    box.fill("")
    popup.keyboard.type("skipgtp layer prunning")
    expect(popup.get_by_role("option").first).to_contain_text(TITLE)
    popup.keyboard.press("Enter")
    expect(popup.locator(".abstract-text")).to_contain_text(OPENING)
    expect(popup.locator(".abstract-text")).not_to_contain_text(re.compile(r"[*\\$]"))


def note_some_words(popup):
    select_words(popup, ".abstract-text", "dynamic layer pruning")
    press(popup, "Note")
    popup.get_by_role("textbox", name="Note").fill(PRIVATE_NOTE)
    press(popup, "Save note")


def invite_a_teammate(web, teammate):
    press(web, "New team")
    web.get_by_role("dialog").get_by_role("textbox").fill("Efficiency lab")
    press(web, "Create team")
    web.get_by_role("link", name="Invite and manage").click()
    press(web, "Create invitation link")
    teammate.goto(web.get_by_role("textbox", name="Invitation link").input_value())
    enter(teammate, "grace", "Create account and join")


def add_to_a_team_list(popup):
    press(popup, "Add to list")
    popup.get_by_role("menuitem", name="New list").click()
    popup.get_by_label("Name").fill("Pruning shortlist")
    popup.get_by_label("Who sees it").select_option(label="Efficiency lab")
    press(popup, "Create and add")


@pytest.mark.timeout(900)
def test_a_lab_goes_from_nothing_to_a_shared_list(server, new_page, new_profile, tmp_path):
    real_data("corpus/icml2025.jsonl")
    web = new_page()
    make_the_first_account_and_try_the_samples(server, web)
    paper_address = import_abstracts_then_papers(server, web)
    browser = download_and_connect_the_extension(server, web, new_profile, tmp_path / "postil")
    popup = browser.open("popup.html")
    find_papers_as_you_type(popup)

    web.goto(paper_address)
    expect(web.get_by_text(EARLY_NOTE)).to_be_visible()
    note_some_words(popup)
    note = web.locator(".note", has_text=PRIVATE_NOTE)
    expect(note.get_by_role("blockquote")).to_have_text("dynamic layer pruning")

    teammate = new_page()
    invite_a_teammate(web, teammate)
    add_to_a_team_list(popup)
    teammate.get_by_role("link", name="Pruning shortlist").first.click()
    teammate.get_by_role("link", name=TITLE).click()
    expect(teammate.get_by_text("Select words in the abstract")).to_be_visible()
    expect(teammate.locator(".note")).to_have_count(0)
