from playwright.sync_api import expect

from tests.support.waiting import wait_until
from tests.support.web import choose, go_to, make_list, make_team, titles, wait_until_synced


def titles_of(caller, query):
    return [hit["title"] for hit in caller.get("/search", q=query, limit=200).json()["hits"]]


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_venue_is_gone_through_by_key_and_resumed_on_another_device(person, visit):
    ada = person("ada")
    order = titles_of(ada, "venue:FIELD year:2024")
    page = visit(ada, f"/triage?list={make_list(ada, 'Shortlist', [])}")
    page.get_by_role("button", name="FIELD 2024").click()
    page.get_by_role("button", name="Start").click()
    for title, key in zip(order, "slx", strict=False):
        expect(heading(page)).to_have_text(title)
        page.keyboard.press(key)
    expect(heading(page)).to_have_text(order[3])
    page.keyboard.press("n")
    expect(page.locator(".note-editor textarea")).to_be_focused()
    page.keyboard.type("just lovely")
    page.keyboard.press("Control+Enter")
    expect(page.locator("article.note")).to_contain_text("just lovely")
    wait_until_synced(page)

    other = visit(ada, "/triage")
    other.get_by_role("button", name="Forget FIELD 2024").click()
    expect(other.get_by_text("Where you stopped")).to_be_hidden()
    other.get_by_role("button", name="Undo").click()
    other.get_by_role("link", name="Resume FIELD 2024").click()
    for title in order[3:]:  # A key counts only once its paper is on the screen.
        expect(heading(other)).to_have_text(title)
        other.keyboard.press("j")
    expect(other.get_by_text("That was the last one")).to_be_visible()
    other.get_by_role("button", name="Start again").click()
    expect(heading(other)).to_have_text(order[0])
    other.keyboard.press("z")
    other.get_by_role("button", name="1 skipped").click()
    expect(heading(other)).to_have_text(order[2])
    go_to(other, "Shortlist")
    expect(titles(other)).to_have_text([order[1]])
    assert len(ada.rows("reading")) == 1


def test_a_share_holds_its_own_part_of_the_venue(person, visit):
    ada = person("ada")
    share = ada.get("/triage", q="venue:SHED", part=2, parts=3).json()["paper_ids"]
    page = visit(ada, "/triage?q=venue:SHED&part=2&of=3")
    expect(heading(page)).to_have_text(ada.get(f"/papers/{share[0]}").json()["title"])
    expect(page.get_by_text(f"1 of {len(share)}")).to_be_visible()


def test_a_look_elsewhere_keeps_the_place_and_the_chosen_list(person, visit):
    ada = person("ada")
    order = titles_of(ada, "venue:FIELD")
    shared = make_list(ada, "Everyone", [], make_team(ada, "Lab"))
    make_list(ada, "Only me", [])
    page = visit(ada, f"/triage?q=venue:FIELD&list={shared}")
    for title, key in zip(order, "xjj", strict=False):
        expect(heading(page)).to_have_text(title)
        page.keyboard.press(key)
    page.get_by_role("button", name="Choose the list").click()
    choose(page, "Only me")
    page.get_by_role("button", name="1 skipped").click()
    expect(heading(page)).to_have_text(order[0])
    page.get_by_role("link", name="Details").click()
    page.go_back()
    page.get_by_role("button", name="Add to Only me").click()
    expect(heading(page)).to_have_text(order[3])
    go_to(page, "Only me")
    expect(titles(page)).to_have_text([order[0]])


def test_no_paper_is_missed_when_the_results_shrink_under_the_reader(person, visit):
    ada = person("ada")
    query = "venue:SHED -is:read"
    hits = ada.get("/search", q=query, limit=200).json()["hits"]
    page = visit(ada, f"/triage?q={query}")
    expect(heading(page)).to_have_text(hits[0]["title"])
    for hit in hits[:20]:
        ada.mutate("reading.set", paper_id=hit["id"], status="read")
    wait_until(lambda: len(titles_of(ada, query)) == len(hits) - 20)
    for hit in hits[:55]:
        expect(heading(page)).to_have_text(hit["title"])
        page.keyboard.press("j")
