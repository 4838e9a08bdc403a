import re

from playwright.sync_api import expect

from tests.support.server import PASSWORD
from tests.support.web import choose, go_to, row, titles, wait_until_synced

PASTED = """https://arxiv.org/abs/2401.90001v2
Bo Lindqvist. Tides in very small teacups. In FIELD, 2024.
@article{roofs, title = {Lichen Maps of Northern Roofs}, author = {Wei, Chen}}
Zebra Quartz Xylophone Handbook"""


def invite(page, role):
    page.get_by_label("Join as").select_option(role)
    with page.expect_response(
        lambda reply: reply.request.method == "POST" and "invit" in reply.url
    ) as made:
        page.get_by_role("button", name="Create invitation link").click()
    return made.value.json()["link"]


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Create account and join").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Moss Lab")
    return page


def write(page, text, field="Note"):
    page.get_by_role("textbox", name=field).or_(page.get_by_role("combobox", name=field)).fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator("article.note", has_text=text)).to_be_visible()


def test_a_lab_of_three_shortlists_votes_schedules_discusses_and_finds_it_again(
    site, person, visit, new_page
):
    owner = person("ada")
    ada = visit(owner)
    ada.get_by_role("button", name="New team").click()
    ada.get_by_role("dialog").get_by_role("textbox").fill("Moss Lab")
    ada.keyboard.press("Enter")
    ada.get_by_role("link", name="Invite and manage").click()
    bo = join(new_page(), invite(ada, "editor"), "Bo")
    cy = join(new_page(), invite(ada, "viewer"), "Cy")

    # Ada pastes a block of references, and is told which one is not known.
    ada.get_by_role("button", name="New list in Moss Lab").click()
    ada.get_by_role("dialog").get_by_label("Name").fill("Shortlist")
    ada.keyboard.press("Enter")
    ada.get_by_role("button", name="Add papers").click()
    ada.get_by_role("dialog").get_by_role("textbox").fill(PASTED)
    ada.get_by_role("button", name="Find 4 papers").click()
    expect(ada.get_by_role("region", name="Not recognised")).to_contain_text("Zebra Quartz")
    ada.get_by_role("button", name="Add 3 papers").click()
    expect(ada.get_by_role("dialog").get_by_role("textbox")).to_have_value(PASTED.splitlines()[-1])
    ada.keyboard.press("Escape")

    # Bo adds one that is there already and one that is not.
    expect(bo.get_by_role("link", name="Shortlist").first).to_contain_text("3")
    go_to(bo, "Search")
    bo.get_by_role("searchbox").fill("venue:FIELD")
    expect(titles(bo)).to_have_count(5)
    for title in ("Moss", "Kites"):
        row(bo, title).get_by_role("checkbox").check()
    bo.get_by_role("region", name="Selection").get_by_role("button", name="Add to list").click()
    choose(bo, "Shortlist")
    for page in (ada, bo, cy):
        go_to(page, "Shortlist")
        expect(titles(page)).to_contain_text(["Moss", "Tides", "Lichen", "Kites"])
        expect(titles(page)).to_have_count(4)

    # A viewer votes, and can change nothing else.
    expect(cy.get_by_role("button", name=re.compile("Add papers|More for this"))).to_have_count(0)
    for page in (bo, cy):
        row(page, "Lichen").get_by_role("button", name="Vote").click()
    expect(row(ada, "Lichen").get_by_role("button", name="Vote")).to_have_text("2")
    ada.get_by_role("button", name="Sort").click()
    choose(ada, "Most votes")
    expect(titles(ada).first).to_contain_text("Lichen")

    row(ada, "Lichen").get_by_role("button", name="More for this paper").click()
    choose(ada, "Remark")
    ada.get_by_role("textbox", name="Remark").fill("Start with the second map")
    ada.get_by_role("combobox", name="Presenter").select_option(label="Bo")
    ada.get_by_role("textbox", name="Date").fill("2099-03-04")
    ada.get_by_role("button", name="Save", exact=True).click()
    expect(row(cy, "Lichen")).to_contain_text(re.compile("second map.*Bo · 4 Mar 2099", re.S))

    # Reading status shows, until its owner keeps it private.
    row(bo, "Lichen").get_by_role("button", name="My status").click()
    bo.get_by_role("menuitemcheckbox", name="Read", exact=True).click()
    expect(row(ada, "Lichen").get_by_role("img", name="Read by Bo")).to_be_visible()
    expect(ada.get_by_role("region", name="Progress")).to_contain_text("1 of 4 papers read")
    bo.get_by_role("button", name="Keep my status private").click()
    expect(ada.get_by_role("region", name="Progress")).to_contain_text("0 of 4 papers read")

    # A note written from the list goes to the team. Its mention is news until it is opened.
    titles(bo).filter(has_text="Lichen").click()
    bo.get_by_role("button", name="Write a note").click()
    write(bo, "@Cy are the sandstone controls convincing?")
    go_to(cy, "What’s new")
    mention = cy.get_by_role("article").filter(has_text="mentioned you")
    expect(mention.get_by_role("img", name="Unread")).to_be_visible()
    mention.get_by_role("link").click()
    cy.get_by_role("button", name="Reply").click()
    write(cy, "Only on the north side", "Reply")
    expect(bo.locator("article.note", has_text="north side")).to_be_visible()
    cy.go_back()
    expect(mention).to_be_visible()
    expect(mention.get_by_role("img", name="Unread")).to_have_count(0)
    expect(row(ada, "Lichen").get_by_role("img", name="Unread notes")).to_be_visible()

    # The public link shows papers and nothing that was said, until it is revoked.
    ada.get_by_role("button", name="Share", exact=True).click()
    ada.get_by_role("button", name="Create calendar feed").click()
    feed = ada.get_by_label("Address of the calendar feed").input_value()
    assert "20990304" in owner.session.get(feed).text
    ada.get_by_role("button", name="Create public link").click()
    visitor = new_page()
    visitor.goto(ada.get_by_label("Address of the public link").input_value())
    expect(titles(visitor)).to_have_count(4)
    expect(visitor.locator("body")).not_to_contain_text(re.compile("sandstone|second map"))
    ada.get_by_role("button", name="Revoke public link").click()
    expect(ada.get_by_role("button", name="Create public link")).to_be_visible()
    visitor.reload()
    expect(visitor.get_by_text("This link no longer works")).to_be_visible()

    # Later, a misspelt word finds what was said.
    wait_until_synced(cy)
    site.wait_for_index()
    ada.goto(f"{site.url}/?q=sandstome&in=notes")
    ada.get_by_role("list", name="Notes found").get_by_role("link", name="Lichen Maps").click()
    expect(ada.get_by_role("list", name="Notes")).to_contain_text("Only on the north side")
