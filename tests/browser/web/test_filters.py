"""One filter gives the same papers in every view, and an export holds what the view shows."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_until
from tests.support.web import go_to, make_list, make_team, titles, write_note


@pytest.fixture
def ada(person, papers):
    ada = person("ada")
    ada.mutate("reading.tag", paper_id=papers["Moss"], add_tags=["RL", "hunch"])
    ada.mutate("reading.tag", paper_id=papers["Tides"], add_tags=["rl"])
    ada.mutate("reading.set", paper_id=papers["Tides"], status="read")
    ada.mutate("reading.set", paper_id=papers["Snails"], status="reading")
    write_note(ada, papers["Kites"], "Try this", tags=["Rl"])
    write_note(ada, papers["Kites"], "For my eyes")
    ada.team = make_team(ada, "Lab")
    write_note(ada, papers["Kites"], "For the lab", ada.team)
    ada.list = make_list(
        ada, "Club", [papers[name] for name in ("Moss", "Tides", "Kites", "Snails")], ada.team
    )
    return ada


def exported(page, index=0):
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.locator(".menu-item", has_text="Markdown").nth(index).click()
    with zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())) as archive:
        return [archive.read(name).decode() for name in archive.namelist()]


def test_filters_give_the_same_papers_in_the_library_a_list_and_search(ada, visit):
    queries = {
        "#rl": 3,
        "tag:RL -is:read": 2,
        "is:read is:reading": 2,
        "-has:notes author:okafor": 1,
        'venue:"field 2024" year:2020.. -slime': 3,
        "year:..2023": 0,
    }
    page = visit(ada, "/library")
    for view, box in (("My library", "Filter my library"), ("Club", "Filter this list")):
        go_to(page, view)
        for query, count in queries.items():
            hits = ada.get("/search", q=f"list:club {query}").json()["hits"]
            assert len(hits) == count, query
            page.get_by_label(box).fill(query)
            expect(titles(page)).to_have_count(count)
            wait_until(
                lambda hits=hits: (
                    set(titles(page).all_inner_texts()) == {hit["title"] for hit in hits}
                ),
                query,
            )


def test_the_librarys_tabs_count_what_the_tag_leaves(ada, visit):
    page = visit(ada, "/library?tag=rL")
    expect(page.get_by_role("navigation", name="Tags").get_by_role("link")).to_have_count(2)
    tabs = page.get_by_role("navigation", name="Status").get_by_role("link")
    expect(tabs).to_have_text(["All 3", "To read 1", "Reading 0", "Read 1", "No status 1"])
    tabs.last.click()
    expect(titles(page)).to_contain_text(["Kites"])
    for query, count in (("#crease", 0), ("crease", 1), ("#crease", 0)):
        page.get_by_label("Filter my library").fill(query)
        expect(titles(page)).to_have_count(count)


def test_notes_are_found_by_tag_or_title_and_only_those_shown_are_exported(ada, visit):
    page = visit(ada, "/?in=notes&q=tag:rl")
    expect(page.locator(".note-hit-text")).to_have_text(["Try this"])
    go_to(page, "My notes")
    page.get_by_label("Search my notes").fill("kites eyes")
    expect(page.locator("article.note")).to_contain_text(["For my eyes"])
    page.get_by_label("Search my notes").fill("#RL")
    expect(page.locator("article.note")).to_contain_text(["Try this"])

    [file] = exported(page)

    assert "Try this" in file
    assert "For " not in file


def test_a_teams_list_exports_the_papers_shown_and_private_words_only_when_asked(ada, visit):
    page = visit(ada, f"/lists/{ada.list}?q=tag:rl -is:read&sort=title")
    expect(titles(page)).to_have_count(2)

    kites, moss = exported(page)
    assert "For the lab" in kites
    assert "For my eyes" not in kites
    assert "hunch" not in moss
    assert "status" not in moss

    kites, moss = exported(page, 1)
    assert "For my eyes" in kites
    assert "hunch" in moss
