"""What a browser still holds after its access has ended."""

from playwright.sync_api import expect

from tests.support.forms import fill, press
from tests.support.server import PASSWORD
from tests.support.waiting import wait_until
from tests.support.web import make_list, sign_in

EVERYTHING_STORED = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const found = [];
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      found.push(await result(database.transaction(store).objectStore(store).getAll()));
    }
    database.close();
  }
  return JSON.stringify(found);
}"""


def test_a_password_change_clears_another_browser_except_for_its_unsent_work(site, visit):
    member = site.add_account("Rhea")
    make_list(member, "Secret plans", [])
    lost = visit(member, "/settings/teams")
    lost.route("**/sync/push", lambda route: route.abort())
    press(lost.locator("main"), "New team")
    fill(lost, Team_name="Made on the train")
    press(lost, "Create team")
    lost.wait_for_url("**/teams/*")
    assert "Secret plans" in lost.evaluate(EVERYTHING_STORED)
    lost.goto("about:blank")
    lost.unroute("**/sync/push")

    here = visit(member, "/settings")
    fill(here, Current_password=PASSWORD, New_password=PASSWORD)
    here.get_by_label("Keep my extensions, API tokens").check()
    press(here, "Change password")
    expect(here.get_by_text("Password changed")).to_be_visible()

    lost.goto(site.url)
    expect(lost.get_by_text("This device was signed out.")).to_be_visible()
    expect(lost.get_by_text("Secret plans")).to_have_count(0)
    assert "Secret plans" not in lost.evaluate(EVERYTHING_STORED)
    press(lost, "Connect again")
    sign_in(lost, None, "Rhea")
    expect(lost.get_by_role("link", name="Secret plans")).to_be_visible()
    assert [team["name"] for team in member.get("/teams").json()["teams"]] == ["Made on the train"]


def test_signing_out_offline_works_at_once_and_the_server_hears_of_it_later(site, visit):
    member = site.add_account("Otto")
    make_list(member, "Secret plans", [])
    page = visit(member, "/settings")
    press(page, "Sign out")
    page.context.set_offline(True)
    page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")

    page.context.set_offline(False)
    wait_until(lambda: page.evaluate("indexedDB.databases()") == [])
    assert [token["kind"] for token in member.get("/tokens").json()["tokens"]] == ["api"]
    page.reload()
    sign_in(page, None, "Otto")
