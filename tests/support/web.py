"""Setting the scene for the web app, and reading what it shows."""

from postil.core.ids import new_id
from tests.support.server import PASSWORD


def sign_in(page, url, name):
    """Any address shows the sign-in form first. Without one, the page is showing it already."""
    if url:
        page.goto(url)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    wait_until_synced(page)
    return page


def open_signed_in(page, server, path, name):
    """Quicker than `sign_in`, for tests that are not about the form."""
    page.request.post(
        f"{server.url}/api/v1/session",
        data={"name": name, "password": PASSWORD},
        headers={"X-Postil-Client": "web"},
        fail_on_status_code=True,
    )
    page.goto(server.url + path)
    wait_until_synced(page)
    return page


def wait_until_synced(page):
    page.locator(".sync-indicator:visible", has_text="Synced").wait_for()


def make_team(owner, name, editors=(), viewers=()):
    team_id = new_id()
    owner.mutate("team.create", id=team_id, name=name)
    for role, members in (("editor", editors), ("viewer", viewers)):
        for member in members:
            invitation = owner.post(f"/teams/{team_id}/invitations", {"role": role, "days": 1})
            token = invitation.json()["link"].split("#")[1]
            member.post("/invitations/accept", {"token": token}).raise_for_status()
    return team_id


def make_list(caller, name, paper_ids, space_id=None, **details):
    list_id = new_id()
    space_id = space_id or caller.account_id
    caller.mutate("list.create", id=list_id, space_id=space_id, name=name, **details)
    if paper_ids:
        caller.mutate("entry.add", list_id=list_id, papers=[{"paper_id": i} for i in paper_ids])
    return list_id


def write_note(caller, paper_id, body, space_id=None, **details):
    note_id = new_id()
    space_id = space_id or caller.account_id
    caller.mutate(
        "note.create", id=note_id, space_id=space_id, paper_id=paper_id, body=body, **details
    )
    return note_id


def titles(page):
    return page.locator(".paper-row .paper-link")


def row(page, title):
    return page.locator(".paper-row").filter(has=page.locator(".paper-link", has_text=title))


def go_to(page, name):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=name).click()


def come_back_to(page):
    """A browser without a window keeps every tab in focus."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def choose(page, item):
    page.locator(".menu-item", has_text=item).first.click()
