import pytest
from playwright.sync_api import expect

from postil.core.db import db, writing
from postil.models.papers import DuplicateCandidate
from postil.records.record import PaperRecord
from tests.support.forms import assert_sound, fill, item, press
from tests.support.papers import catalogue
from tests.support.web import make_list

BIBTEX = """
@article{one, title = {Ferns <b onclick=go()>at</b> Dusk}, author = {Okafor, Ada}, year = 2024}
@article{empty, year = 2024}
@article{two, title = {A Census of Garden Gates}, author = {Lind, Bo}, year = 2023}
"""
VOLUME = "@InProceedings{pmlr-v267-wei25a, title = {Kites That Fold}, author = {Wei, Chen}}"

MAKE_DROP = """([name, text]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], name));
  return transfer;
}"""


@pytest.fixture(scope="module")
def admin(site):
    return site.add_account("Ines", admin=True)


def drop(page, name, text):
    transfer = page.evaluate_handle(MAKE_DROP, [name, text])
    page.locator(".drop-zone").dispatch_event("drop", {"dataTransfer": transfer})


def doubtful_pair(*titles):
    first, second = (paper.id for paper in catalogue(*map(PaperRecord, titles)))
    with writing():
        db.session.add(DuplicateCandidate(paper_id=first, other_id=second, reason="Shared authors"))
    return first, second


def catalogue_size(caller):
    return caller.get("/catalogue").json()["papers"]


def test_a_dropped_file_is_previewed_follows_the_target_and_is_reported(admin, visit):
    list_id, before = make_list(admin, "Gardens", []), catalogue_size(admin)
    page = visit(admin, "/import")
    card = page.locator(".import-card")

    drop(page, "library.bib", BIBTEX)
    expect(card).to_contain_text("Every account will see these papers")
    page.get_by_label("Import into").select_option(list_id)
    expect(card).to_contain_text("BibTeX · into “Gardens”")
    expect(card.get_by_label("The first records")).to_contain_text("A Census of Garden Gates")
    expect(card.locator(".import-skipped")).to_contain_text("line 3")
    assert_sound(page)
    assert admin.get(f"/lists/{list_id}").json()["size"] == 0

    press(page, "Import 2 records")
    expect(card).to_contain_text("Import finished")
    assert (admin.get(f"/lists/{list_id}").json()["size"], catalogue_size(admin)) == (2, before)
    press(page, "Done")
    expect(item(page, "2 papers added")).to_contain_text("library.bib")


def test_an_account_file_is_previewed_as_private_though_the_catalogue_was_chosen(
    site, admin, visit
):
    leaver = site.add_account("Lea")
    claim = {"title": "A Manuscript on Hinges", "authors": []}
    leaver.mutate("paper.save", id="hinges", claim=claim)
    leaver.mutate("reading.set", paper_id="hinges", status="read")
    page = visit(admin, "/import")
    expect(page.get_by_label("Import into")).to_have_value("catalogue")

    drop(page, "account.jsonl", leaver.get("/account/export").text)
    expect(page.locator(".import-card")).to_contain_text("Only you will see what it adds")
    expect(page.locator(".import-figures dd").first).to_have_text("1")
    press(page, "Cancel")


def test_cancelling_a_preview_that_was_confirmed_elsewhere_stops_nothing(site, visit):
    owner = site.add_account("Odile")
    page = visit(owner, "/import")
    drop(page, "latches.bib", "@article{a, title={On Latches}, author={Ada Hasp}, year=2020}")
    expect(page.get_by_role("button", name="Import 1 record")).to_be_visible()
    (preview,) = owner.get("/imports").json()["imports"]
    owner.post(f"/imports/{preview['id']}/confirm")

    press(page, "Cancel")
    expect(page.locator(".import-card")).to_contain_text("Import finished")
    assert owner.get(f"/imports/{preview['id']}").json()["report"]["added"] == 1


def test_a_preview_offers_another_encoding_and_to_bring_back_what_was_removed(admin, visit):
    page = visit(admin, "/import")
    card = page.locator(".import-card")
    text = (
        "Title;Author;Tags;Shelf;Date Added\nŻurawie nad Łodzią;Łukasz Kamień;ptaki;B2;3/4/2021\n"
    )
    file = {"name": "lista.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    page.get_by_label("Import into").select_option("library")

    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_label("Encoding")).to_have_value("cp1250")
    expect(card).to_contain_text("Shelf in 1 record")
    assert_sound(page)
    page.get_by_label("Encoding").select_option("utf-16")
    page.get_by_role("button", name="Back to the detected encoding").click()
    page.get_by_label("Encoding").select_option("cp1252")
    expect(card).to_contain_text("£ukasz")
    page.get_by_label("Encoding").select_option("cp1250")
    press(page, "Import 1 record")
    press(page, "Done")

    page.goto(page.url.replace("/import", "/library"))
    paper_id = page.get_by_role("link", name="Żurawie").get_attribute("href").rpartition("/")[2]
    admin.mutate("reading.tag", paper_id=paper_id, remove_tags=["ptaki"])
    page.go_back()
    page.get_by_label("Import into").select_option("library")
    page.locator("input[type=file]").set_input_files(file)
    expect(card).to_contain_text("1 left out because")
    page.get_by_label("Bring back").click()
    expect(card).to_contain_text("tags: 1 new")


def test_a_file_that_cannot_be_read_or_sent_says_why(admin, visit):
    page = visit(admin, "/import")

    file = {
        "name": "photo.png",
        "mimeType": "image/png",
        "buffer": b"\x89PNG\r\n\x1a\n" + bytes(64),
    }
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("photo.png")
    press(page, "Close")

    page.route("**/imports", lambda route: route.fulfill(status=413, body="<h1>Too large</h1>"))
    drop(page, "huge.bib", BIBTEX)
    expect(page.get_by_role("alert")).to_contain_text("larger than the server accepts")


def test_an_admin_fetches_a_venue_and_loads_and_removes_the_samples(admin, visit, services):
    services.answer("proceedings.mlr.press/v267/assets/bib/bibliography.bib", VOLUME)
    asked = len(services.requests)  # by other tests
    page, before = visit(admin, "/import"), catalogue_size(admin)
    assert services.requests[asked:] == []

    press(page, "Fetch")
    expect(page.get_by_text("Import finished")).to_be_visible()
    press(page, "Load samples")
    expect(page.get_by_text("holds 12 sample abstracts")).to_be_visible()
    press(page, "Remove samples")

    expect(page.get_by_role("button", name="Load samples")).to_be_visible()
    assert catalogue_size(admin) == before + 1


def test_an_admin_merges_a_doubtful_pair_undoes_that_and_dismisses_another(site, admin, visit):
    titles = ["Moss Growth on Quiet Stones", "Moss Spreads Over Slates: A Survey of Growth"]
    with site.database():
        first, second = doubtful_pair(*titles)
        doubtful_pair("Routing Snails", "Slime as Memory")
    page = visit(admin, "/admin/review", color_scheme="dark")
    side = page.locator(".comparison .stack", has_text=titles[1])
    expect(side).to_be_visible()
    assert_sound(page)

    side.get_by_role("button", name="Merge, keeping this one").dblclick(delay=150)
    expect(page.get_by_role("heading", name="1 doubtful pair")).to_be_visible()
    assert admin.get(f"/papers/{first}").json()["id"] == second

    expect(page.get_by_text("no such pair")).to_have_count(0)
    fill(page, Search_merges="quiet stones")
    item(page, titles[0]).get_by_role("link", name=titles[1]).click()
    page.get_by_text("Merged with 1 other record").click()
    press(item(page, titles[0]), "Undo")
    expect(page.get_by_text("They are two papers again")).to_be_visible()
    assert admin.get(f"/papers/{first}").json()["id"] == first

    page.go_back()
    for pairs in ("2 doubtful pairs", "1 doubtful pair"):
        expect(page.get_by_role("heading", name=pairs)).to_be_visible()
        page.get_by_role("button", name="They are different papers").first.click()
    expect(page.get_by_text("Nothing to review")).to_be_visible()


def test_an_admin_finds_a_record_corrects_it_and_merges_its_duplicate(site, admin, visit):
    with site.database():
        papers = catalogue(PaperRecord("Tides in Taecups", ["Bo"]), PaperRecord("Stirred Swells"))
        kept, duplicate = (paper.id for paper in papers)
    site.wait_for_index()
    page = visit(admin, "/admin/catalogue")

    fill(page, Find_a_paper="tides")
    press(item(page, "Taecups"), "Pick")
    press(page, "Correct")
    assert_sound(page)
    fill(page, Title="Tides in Teacups", Year="2023")
    page.get_by_label("Authors").fill("Bo Lind\n\n Ada Okafor ")
    press(page, "Save")
    fill(page, Find_its_duplicate="swells")
    press(item(page, "Stirred"), "Pick")
    press(page.locator(".comparison .stack", has_text="Teacups"), "Merge, keeping this one")

    expect(page.get_by_text("Merged.")).to_be_visible()
    paper = admin.get(f"/papers/{duplicate}").json()
    assert (paper["id"], paper["title"], paper["year"]) == (kept, "Tides in Teacups", 2023)
    assert paper["authors"] == ["Bo Lind", "Ada Okafor"]
