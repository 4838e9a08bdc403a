"""Editing, merging and parting a paper's record."""

from playwright.sync_api import expect

from tests.support.browser import serious_violations
from tests.support.waiting import wait_until
from tests.support.web import choose, make_list, make_team, wait_until_synced


def saved(caller, alias, **claim):
    paper_id = caller.mutate("paper.save", id=alias, claim=claim)["paper_id"]
    caller.mutate("reading.set", paper_id=paper_id, status="to_read")
    return paper_id


def test_a_stub_is_completed_offline_for_the_team_and_restored(person, visit):
    ada, bo = person("ada"), person("bo")
    paper_id = saved(ada, "stub", title="weirs draft", url="https://example.org/weirs.pdf")
    team_id = make_team(ada, "Hydrology", viewers=[bo])
    list_id = make_list(ada, "Reading", [paper_id], team_id)
    page = visit(ada, f"/papers/{paper_id}?list={list_id}")
    expect(page.get_by_text("would lack its authors and date")).to_be_visible()
    page.context.set_offline(True)

    page.get_by_role("button", name="Complete the record").click()
    form = page.get_by_role("dialog")
    expect(form.get_by_label("Change it for")).to_have_value(team_id)
    form.get_by_label("Type").select_option(label="Thesis")
    typed = {"Title": "Flow over Low Weirs", "Authors": "Van Reed, Una", "Date": "2021-06"}
    for label, text in (typed | {"School": "Delft", "Citation key": "reed21"}).items():
        form.get_by_role("textbox", name=label, exact=True).fill(text)
    assert serious_violations(page) == []
    form.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(typed["Title"])
    expect(page.get_by_text("would lack")).to_have_count(0)

    def cited():
        return bo.get(f"/papers/{paper_id}/citation", format="bibtex").json()["text"]

    page.context.set_offline(False)
    wait_until(lambda: cited().startswith("@phdthesis{reed21,"), "the teammate's citation")
    assert "Van Reed, Una" in cited()
    page.get_by_role("button", name="More about the record").click()
    choose(page, "Restore the original")
    expect(page.get_by_role("heading", level=1)).to_have_text("weirs draft")
    wait_until(lambda: cited().startswith("@misc{"), "the original citation")


def test_a_hurried_edit_loses_nothing_and_is_undone(person, visit):
    ada = person("ada")
    other = saved(ada, "other", title="Otters at Sluices")
    paper_id = saved(ada, "weirs", title="weirs draft")
    ada.patch(f"/papers/{other}", {"changes": {"citation-key": "otters"}})
    list_id = make_list(ada, "Reading", [paper_id], make_team(ada, "Hydrology"))
    ada.patch(f"/papers/{paper_id}", {"changes": {"title": "My weirs"}})
    page = visit(ada, f"/papers/{paper_id}?list={list_id}")
    form, heading = page.get_by_role("dialog"), page.get_by_role("heading", level=1)
    title, key = (
        form.get_by_role("textbox", name=name, exact=True) for name in ("Title", "Citation key")
    )

    page.get_by_role("button", name="Edit", exact=True).click()
    title.fill("Our weirs")
    key.fill("Otters")
    page.keyboard.press("Escape")
    expect(page.get_by_role("navigation", name="Main").get_by_text("Drafts")).to_be_visible()
    page.get_by_role("button", name="Edit", exact=True).click()
    expect(title).to_have_value("Our weirs")
    expect(form.get_by_text("“Otters at Sluices” has this key")).to_be_attached()
    title.press("Enter")
    expect(key).to_be_focused()
    key.fill("weirs")
    key.press("Enter")
    expect(heading).to_have_text("Our weirs")

    page.get_by_role("button", name="Undo").click()
    expect(heading).to_have_text("My weirs")

    def edits():
        return [
            row["edit"] for row in ada.rows("paper") if row["id"] == paper_id and row.get("edit")
        ]

    wait_until_synced(page)
    wait_until(lambda: edits() == [{"title": "My weirs"}], "the team's edit to go")


def test_two_papers_are_merged_and_parted_again(site, person, visit):
    ada = person("ada")
    kept = saved(ada, "a", title="Otters at Sluices", authors=["Una Reed"], year=2020)
    other = saved(ada, "b", title="Otters (scan)")
    site.wait_for_index()
    page = visit(ada, f"/papers/{kept}")

    def merge():
        page.get_by_role("button", name="More about the record").click()
        choose(page, "Merge with a duplicate")
        page.get_by_label("Find the duplicate").fill("otters juggling granite")
        expect(page.get_by_text("Nothing really fits")).to_be_visible()
        page.get_by_label("Find the duplicate").fill("otters")
        expect(page.get_by_text("Nothing really fits")).to_be_hidden()
        expect(page.get_by_text("(scan)")).to_be_visible()
        page.get_by_role("button", name="Merge it into the open paper").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert [row["id"] for row in ada.rows("reading")] == [kept]

    merge()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("They are two papers again")).to_be_visible()
    assert {row["id"] for row in ada.rows("reading")} == {kept, other}
    site.wait_for_index()

    merge()
    page.get_by_role("button", name="More about the record").click()
    choose(page, "Part a version")
    expect(page.get_by_role("button", name="Part", exact=True)).to_be_visible()
    page.get_by_role("button", name="Part", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Otters (scan)")
    assert {row["id"] for row in ada.rows("reading")} == {kept, other}
