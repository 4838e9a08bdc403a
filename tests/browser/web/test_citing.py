from playwright.sync_api import expect

from tests.support.forms import press
from tests.support.web import make_list, make_team, write_note

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
COPIED = """async (type) => {
  const [item] = await navigator.clipboard.read();
  return (await item.getType(type)).text();
}"""


def test_a_list_and_a_library_each_have_an_address_until_it_is_revoked(person, papers, visit):
    ada, bo = person("ada"), person("bo")
    team = make_team(ada, "Shore lab", viewers=[bo])
    list_id = make_list(ada, "Thesis", [papers["Moss"]], team)
    write_note(bo, papers["Tides"], "Twice a day")
    page = visit(bo, f"/lists/{list_id}")

    for button, title in (("Share", "Moss Growth"), ("Bibliography", "Tides in")):
        page.get_by_role("button", name=button, exact=True).click()
        page.get_by_role("button", name="Create live bibliography").click()
        url = page.get_by_label("Address of the live bibliography").input_value()
        expect(page.get_by_text("Overleaf cannot reach this address")).to_be_visible()
        as_json = page.get_by_role("link", name="CSL-JSON").get_attribute("href")
        [item] = page.request.get(as_json).json()
        assert item["title"].startswith(title)
        assert f"{{{item['id']}," in page.request.get(url).text()
        with page.expect_download() as download:
            page.get_by_role("link", name="download the file").click()
        assert download.value.suggested_filename == "references.bib"
        assert download.value.path().read_bytes() == page.request.get(url).body()

        page.get_by_role("button", name="Revoke live bibliography").click()
        press(page, "Cancel")
        assert page.request.get(url).ok
        press(page, "Revoke live bibliography")
        press(page, "Revoke")
        expect(page.get_by_role("button", name="Create live bibliography")).to_be_visible()
        assert page.request.get(url).status == 404
        page.keyboard.press("Escape")
        page.get_by_role("link", name="My library").click()


def test_cite_offers_each_owners_key_and_a_reference_with_its_italics(person, papers, visit):
    ada = person("ada")
    make_list(ada, "Thesis", [papers["Moss"]], make_team(ada, "Shore lab"))
    ada.patch(f"/papers/{papers['Moss']}", {"changes": {"citation-key": "moss"}})
    page = visit(ada, f"/papers/{papers['Moss']}", **CLIPBOARD)

    page.get_by_role("button", name="Cite").click()
    expect(page.get_by_role("menuitem", name="Mine")).to_contain_text("\\cite{moss}")
    page.get_by_role("menuitem", name="Shore lab").click()
    expect(page.get_by_text("Copied \\cite")).to_be_visible()
    assert page.evaluate(COPIED, "text/plain") == "\\cite{okafor2024moss}"

    # The second time as on a plain http address.
    for hide in ("", "delete window.ClipboardItem"):
        page.reload()
        page.evaluate(f"async () => {{ await navigator.clipboard.writeText(''); {hide} }}")
        page.get_by_role("button", name="Cite").click()
        page.get_by_role("menuitem", name="APA").click()
        expect(page.get_by_text("Copied APA")).to_be_visible()
        assert page.evaluate(COPIED, "text/plain").startswith("Okafor, A. (2024). Moss Growth")
        assert "<i>" in page.evaluate(COPIED, "text/html")


def test_a_reference_waits_for_a_correction_that_a_slow_server_lacks(person, papers, visit):
    page, slow = visit(person("ada"), f"/papers/{papers['Kites']}", **CLIPBOARD), []
    page.route("**/sync/push", lambda route: slow.append(route), times=1)
    press(page, "Edit")
    page.get_by_role("textbox", name="Title", exact=True).fill("Kites That Unfold")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Kites That Unfold")

    page.get_by_role("button", name="Cite").click()
    page.get_by_role("menuitem", name="APA").click()
    slow[0].continue_()

    expect(page.get_by_text("Copied APA")).to_be_visible()
    assert "Kites That Unfold" in page.evaluate(COPIED, "text/plain")
