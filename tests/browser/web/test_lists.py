import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_until
from tests.support.web import choose, go_to, make_list, make_team, row, titles


@pytest.fixture
def ada(person):
    return person("ada")


@pytest.fixture
def list_id(ada, papers):
    return make_list(ada, "Week one", papers.values())


@pytest.fixture
def page(ada, list_id, visit):
    opened = visit(ada, f"/lists/{list_id}")
    expect(titles(opened)).to_have_count(5)
    return opened


def expect_order(page, names):
    expect(titles(page)).to_have_count(len(names.split()))
    expect(titles(page)).to_contain_text(names.split())


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_every_line_of_a_paste_is_shown_with_what_became_of_it(ada, visit):
    lines = [
        "Moss Growth on Quiet Stones",
        "Nobody Wrote This One",
        "Lindqvist, B. Tides in Very Small Teacups. In FIELD, 2024.",
        "https://arxiv.org/abs/2401.90003 and https://arxiv.org/abs/2401.90004",
        "Moss Growth on Quiet Stones",
    ]
    page = visit(ada, f"/lists/{make_list(ada, 'Pasted', [])}")
    page.get_by_role("button", name="Add papers").click()
    box = page.get_by_label("Links, ids, titles")
    box.fill("\n".join(lines))
    page.get_by_role("button", name="Find 5 papers").click()

    expect(page.get_by_role("region", name="Recognised", exact=True)).to_contain_text(lines[2])
    expect(page.get_by_role("region", name="Left out")).to_contain_text(lines[4])
    page.get_by_role("button", name="Add 4 papers").click()
    expect(box).to_have_value(lines[1])
    expect_order(page, "Moss Tides Lichen Kites")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Add papers").click()
    expect(box).to_have_value(lines[1])


def test_a_line_stays_until_a_paper_is_chosen_for_that_very_line(ada, visit):
    lines = ["[Moss Growth on Quiet Stones](https://example.org/moss)", "moss stones", "teacups"]
    page = visit(ada, f"/lists/{make_list(ada, 'Pasted', [])}")
    page.get_by_role("button", name="Add papers").click()
    box = page.get_by_label("Links, ids, titles")
    box.fill("\n".join(lines))
    page.get_by_role("button", name="Find 3 papers").click()

    offered = page.get_by_role("region", name="Not recognised")
    expect(offered.get_by_label("Moss Growth")).not_to_be_checked()
    offered.get_by_label("Tides").check()
    page.get_by_role("button", name="Add 2 papers").click()
    expect(box).to_have_value("moss stones")
    expect_order(page, "Moss Tides")


PASTE_CELLS = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  clipboardData.items.add(new File(["cells"], "image.png", { type: "image/png" }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_cells_pasted_on_the_page_are_text_and_an_earlier_paste_stays_in_reach(page):
    box = page.get_by_label("Links, ids, titles")
    page.evaluate(PASTE_CELLS, "Earlier line")
    expect(box).to_have_value("Earlier line")
    page.keyboard.press("Escape")
    go_to(page, "Drafts")
    page.get_by_role("main").get_by_role("link", name="Week one").click()
    expect(titles(page)).to_have_count(5)
    press(page, "a")
    expect(box).to_have_value("Earlier line")
    page.keyboard.press("Escape")

    page.evaluate(PASTE_CELLS, "Later line")
    expect(box).to_have_value("Later line")
    page.get_by_role("button", name="Continue").click()
    expect(box).to_have_value("Earlier line")
    page.route("**/lookup/batch", lambda _: None)
    page.get_by_role("button", name="Find the paper").click()
    expect(box).not_to_be_editable()


def test_keys_move_an_entry_and_the_focus_goes_with_it(page):
    press(page, "j j K J J J")
    expect_order(page, "Moss Lichen Kites Tides Snails")
    expect(titles(page).nth(3)).to_be_focused()
    page.reload()
    expect_order(page, "Moss Lichen Kites Tides Snails")


def test_dragging_moves_an_entry_or_a_selection_and_escape_cancels(page):
    def drag(name, above):
        row(page, name).locator(".grip").hover()
        page.mouse.down()
        box = row(page, above).bounding_box()
        page.mouse.move(box["x"] + 50, box["y"] + 3, steps=3)

    drag("Kites", above="Moss")
    page.mouse.up()
    expect_order(page, "Kites Moss Tides Lichen Snails")
    drag("Moss", above="Snails")
    page.keyboard.press("Escape")
    page.mouse.up()
    row(page, "Lichen").get_by_role("checkbox").check()
    row(page, "Snails").get_by_role("checkbox").check()
    drag("Snails", above="Kites")
    page.mouse.up()
    expect_order(page, "Lichen Snails Kites Moss Tides")


def test_two_people_who_reorder_offline_keep_both_moves(ada, person, papers, visit):
    bo = person("bo")
    shared = make_list(ada, "Shared", papers.values(), make_team(ada, "Lab", editors=[bo]))
    pages = [visit(member, f"/lists/{shared}") for member in (ada, bo)]
    for page, name, move in zip(pages, ("Snails", "Moss"), ("top", "bottom"), strict=True):
        expect(titles(page)).to_have_count(5)
        page.context.set_offline(True)
        row(page, name).get_by_role("button", name="More for this paper").click()
        choose(page, f"Move to the {move}")
    for page in pages:
        page.context.set_offline(False)
    for page in pages:
        expect_order(page, "Snails Tides Lichen Kites Moss")


def test_undoing_a_removal_brings_back_the_place_the_remark_and_the_vote(
    ada, list_id, papers, page
):
    entry = {"list_id": list_id, "paper_id": papers["Tides"]}
    ada.mutate("entry.edit", **entry, remark="Short and sweet", base_remark="")
    ada.mutate("entry.vote", **entry, voted=True)
    expect(row(page, "Tides").get_by_role("button", name="Vote")).to_have_text("1")
    press(page, "j j Delete")
    expect(titles(page).nth(1)).to_contain_text("Lichen")
    expect(titles(page).nth(1)).to_be_focused()
    wait_until(lambda: len(ada.rows("entry")) == 4)
    press(page, "z")
    expect_order(page, "Moss Tides Lichen Kites Snails")
    expect(row(page, "Tides")).to_contain_text("Short and sweet")
    expect(row(page, "Tides").get_by_role("button", name="Vote")).to_have_text("1")


def test_a_range_is_marked_filtered_exported_and_moved(ada, page):
    make_list(ada, "Week two", [])
    row(page, "Tides").get_by_role("checkbox").click()
    row(page, "Kites").get_by_role("checkbox").click(modifiers=["Shift"])
    bar = page.get_by_role("region", name="Selection")
    expect(bar).to_contain_text("3 selected")
    press(page, "r")
    page.get_by_role("button", name="Show:").click()
    choose(page, "Not read by me")
    expect_order(page, "Moss Snails")
    page.go_back()

    bar.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        choose(page, "BibTeX")
    assert download.value.suggested_filename.endswith(".bib")
    exported = download.value.path().read_text()
    assert (exported.count("\n@") + exported.startswith("@"), "Teacups" in exported) == (3, True)

    bar.get_by_role("button", name="Move to").click()
    choose(page, "Week two")
    expect_order(page, "Moss Snails")
    go_to(page, "Week two")
    expect_order(page, "Tides Lichen Kites")
    page.get_by_label("Filter this list").fill("teacpus")
    expect_order(page, "Tides")


def test_a_paper_s_page_steps_through_the_list_as_it_was_sorted(page):
    page.get_by_role("button", name="Sort").click()
    choose(page, "Title")
    expect_order(page, "Kites Lichen Moss Snails Tides")
    titles(page).first.click()
    expect(page.get_by_text("1 of 5")).to_be_visible()
    press(page, "j")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Lichen")


def test_a_dropped_file_is_previewed_and_then_joins_the_list(page):
    page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "more.bib"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        "@article{owls, title = {Owls at Noon}, author = {Ito, Fumi}, year = 2020}",
    )
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Owls at Noon")
    dialog.locator("button.primary").click()
    expect_order(page, "Moss Tides Lichen Kites Snails Owls")


def test_a_deleted_list_comes_back_from_the_bin(page):
    page.get_by_role("button", name="More for this list").click()
    choose(page, "Delete list")
    go_to(page, "Bin")
    page.get_by_role("button", name="Restore Week one").click()
    go_to(page, "Week one")
    expect(titles(page)).to_have_count(5)


def test_a_long_list_mounts_few_rows_and_going_back_finds_the_same_place(ada, visit):
    hits = ada.get("/search", q="venue:SHED", limit=200).json()["hits"]
    page = visit(ada, f"/lists/{make_list(ada, 'Long', [hit['id'] for hit in hits])}")
    expect(titles(page).first).to_have_text(hits[0]["title"])
    assert titles(page).count() < len(hits) / 3
    last = row(page, hits[-1]["title"])
    wait_until(lambda: page.keyboard.press("End") or last.is_visible())
    last.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(hits[-1]["title"])
    page.go_back()
    expect(last).to_be_in_viewport()
