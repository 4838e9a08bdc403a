"""Adding PDFs, and reading them."""

import re
from contextlib import contextmanager

import pypdf
import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_violations
from tests.support.extension_views import bodies, notes_on_server
from tests.support.pdfs import paper_pdf, paragraph, pdf_of
from tests.support.reader import add_pdf, drag, drop, ends_of, select, wait_until_painted
from tests.support.waiting import wait_until
from tests.support.web import choose, go_to, make_list, make_team, wait_until_synced, write_note

LICHEN = ("Lichen Maps of Northern Roofs", ["Chen Wei"], "Slates keep a record of clean air.")
BODY = """2 Method
We climbed ninety roofs, as others have climbed walls [1] and cliffs [2].
Each slate was photographed and then its patches were care-
fully measured. Kites That Fold Themselves helped us with the rest."""
REFERENCES = """References
[1] A. Okafor. Moss Growth on Quiet Stones. FIELD, 2024.
[2] R. Bagnold. Why dunes wander across deserts. Sand, 1941.
[3] M. Anning. Ammonites of the southern coast. Cliffs, 1830."""
PAGES = [BODY, "Jackdaws prefer the northern gable.", REFERENCES]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def quote(exact, prefix="", suffix=""):
    return {"exact": exact, "prefix": prefix, "suffix": suffix}


def quotes_listed(page):
    return page.get_by_role("complementary", name="Notes").locator(".note-quote")


def page_field(page):
    return page.get_by_role("textbox", name="Page", exact=True)


def stored_pages(caller):
    places = (row for row in caller.rows("preference") if row["id"].startswith("reader-place:"))
    return [place["value"]["page"] for place in places]


@contextmanager
def slow_storage(page):
    """Inside, whatever the app writes on the device has to wait."""
    page.evaluate("""async () => {
        window.blocking = true;
        for (const { name } of await indexedDB.databases()) {
            const database = await new Promise((opened) => {
                indexedDB.open(name).onsuccess = ({ target }) => opened(target.result);
            });
            const names = [...database.objectStoreNames];
            const store = database.transaction(names, "readwrite").objectStore(names[0]);
            const keepBusy = () => {
                if (window.blocking) store.count().onsuccess = keepBusy;
            };
            keepBusy();
            database.close();
        }
    }""")
    yield
    page.evaluate("window.blocking = false")


def test_a_dropped_pdf_is_read_highlighted_shared_and_downloaded(site, person, papers, visit):
    ada, bo = person("ada"), person("bo")
    team = make_team(ada, "Roofers", editors=[bo])
    make_list(ada, "Walls", [papers["Moss"]], team)
    write_note(ada, papers["Moss"], "The rate is too slow.")
    write_note(ada, papers["Lichen"], "", quote=quote("Smoke blackens every chimney"))
    early = write_note(ada, papers["Lichen"], "", quote=quote("a record", "Slates keep ", " of"))
    page = visit(ada)

    drop(page, {"lichen.pdf": paper_pdf(*LICHEN, pages=PAGES), "torn.pdf": b"%PDF-1.4 and no more"})
    added = page.get_by_role("region", name="Added PDFs")
    expect(added.get_by_role("status")).to_have_text("1 PDF added, 1 failed")
    expect(added).to_contain_text("damaged")
    added.get_by_role("link", name=LICHEN[0]).click()
    added.get_by_role("button", name="Close").click()
    wait_until_painted(page, f"[data-note='{early}']", "a record")

    page.keyboard.press("j")
    select(page, "patches were…fully measured")
    page.keyboard.press("2")
    wait_until_painted(
        page, f".words:not([data-note='{early}'])", "patches were care-|fully measured"
    )
    select(page, "ninety roofs")
    page.get_by_role("toolbar").get_by_role("button", name="Audience: Private").click()
    choose(page, "Roofers")
    page.get_by_role("toolbar").get_by_role("button", name="Note").click()
    page.locator(".note-editor textarea").fill("Only ninety?")
    page.keyboard.press("Control+Enter")
    expect(quotes_listed(page)).to_have_text(
        [
            "a record",
            "ninety roofs",
            "patches were carefully measured",
            re.compile("Smoke.*Not in this version"),
        ]
    )

    select(page, "Kites That Fold Themselves")
    page.keyboard.press("l")
    expect(page.get_by_role("dialog", name="Lookup")).to_contain_text("A crease decides")
    page.keyboard.press("Escape")
    page.evaluate("getSelection().removeAllRanges()")

    page.mouse.move(*ends_of(page, "1]")[0])
    card = page.get_by_role("dialog", name="Cited paper")
    for text in "Moss Growth", "Moss spreads", "Roofers: Walls", "The rate is too slow.":
        expect(card).to_contain_text(text)
    assert serious_violations(page) == []
    card.get_by_role("button", name="Save").click()
    card.get_by_role("button", name="Reference 1 on page 4").click()
    expect(page_field(page)).to_have_value("4")
    page.get_by_role("button", name="Back to page 2").click()
    expect(page_field(page)).to_have_value("2")

    page.get_by_role("button", name="More for this PDF").click()
    choose(page, "Roofers")
    expect(page.locator(".toasts")).to_contain_text("any comments that other programs wrote")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="More for this PDF").click()
    with page.expect_download() as download:
        choose(page, "Download with highlights")
    marks = [
        one.get_object() for one in pypdf.PdfReader(download.value.path()).pages[1].annotations
    ]
    assert sum(one["/Subtype"] == "/Highlight" for one in marks) == 2
    assert any("Only ninety?" in one.get("/Contents", "") for one in marks)

    site.wait_for_index()
    theirs = visit(bo, "/?q=jakdaws+prefer&in=pdfs")
    theirs.get_by_role("link", name="Page 3").click()
    expect(page_field(theirs)).to_have_value("3")
    wait_until_painted(theirs, ".match.current", "Jackdaws prefer")
    expect(quotes_listed(theirs)).to_have_text(["ninety roofs"])
    select(page, "climbed walls")
    page.keyboard.press("h")
    expect(quotes_listed(theirs)).to_have_text(["ninety roofs", "climbed walls"])

    theirs.get_by_role("link", name="Go to the paper").click()
    references = theirs.get_by_role("region", name="References")
    expect(references).to_contain_text("3 references, 1 in Postil")
    references.get_by_role("link", name="Moss Growth").click()
    expect(theirs.get_by_role("region", name="Cited by")).to_contain_text(LICHEN[0])


def test_a_hurried_reader_loses_no_word_and_can_undo(person, papers, visit):
    ada = person("ada")
    add_pdf(ada, paper_pdf(*LICHEN, pages=PAGES))
    page, held = visit(ada, "/files"), []
    page.route("**/references", lambda route: held.append(route))
    page.get_by_role("link", name=LICHEN[0]).click()
    page_field(page).wait_for()
    page.keyboard.press("j")

    page.mouse.move(*ends_of(page, "1]")[0])
    wait_until(lambda: page.wait_for_timeout(20) or held)[0].continue_()
    expect(page.get_by_role("dialog", name="Cited paper")).to_contain_text("Moss Growth")
    page.keyboard.press("Escape")

    select(page, "ninety roofs")
    with slow_storage(page):
        page.keyboard.type("nthis is rather a stretch")
    editor = page.locator(".note-editor textarea")
    expect(editor).to_have_value("this is rather a stretch")
    page.keyboard.type(", no?")
    page.keyboard.press("Control+Enter")
    expect(editor).to_have_count(0)
    page.keyboard.press("z")

    select(page, "climbed walls")
    with slow_storage(page):
        page.keyboard.type("hh")
    expect(quotes_listed(page)).to_have_text(["ninety roofs", "climbed walls"])
    page.keyboard.press("Control+z")
    expect(quotes_listed(page)).to_have_text(["ninety roofs"])
    notes_on_server(ada, bodies("this is rather a stretch, no?"))

    page.get_by_role("button", name="More for this PDF").click()
    choose(page, "Delete this PDF")
    page.get_by_role("button", name="Delete PDF").click()
    expect(page).to_have_url(re.compile(f"/papers/{papers['Lichen']}$"))


def test_a_sticky_note_stands_in_the_margin_and_a_slow_opening_shows_progress(person, visit):
    note = "/Annots [<< /Subtype /Text /Rect [100 690 120 710] /Contents (Which roofs?) >>]"
    page, held = visit(person("ada")), []
    page.route("**/content", lambda route: held.append(route))
    drop(page, {"marked.pdf": pdf_of(paragraph("Jackdaws like gables."), page_entries=note)})
    added = page.get_by_role("region", name="Added PDFs")
    added.get_by_role("link").click()
    expect(page.get_by_role("progressbar", name="Opening the PDF")).to_be_visible()
    wait_until(lambda: page.wait_for_timeout(20) or held)[0].continue_()

    [(first_letter, _), _] = ends_of(page, "Jackdaws")
    bubble = wait_until(page.locator(".painted.comment").bounding_box, "the sticky note")
    assert bubble["x"] + bubble["width"] < first_letter
    expect(added.get_by_role("list")).to_be_hidden()
    page.mouse.click(bubble["x"] + 5, bubble["y"] + 5)
    expect(page.locator(".note-thread.focused")).to_contain_text("Which roofs?")
    expect(page.locator(".comment-place")).to_be_visible()


def test_the_place_follows_to_a_phone_which_reads_and_highlights_offline(person, papers, visit):
    ada = person("ada")
    file = add_pdf(ada, paper_pdf(*LICHEN, pages=PAGES))
    desk = visit(ada, f"/papers/{papers['Lichen']}")
    desk.get_by_role("button", name="Read PDF").click()
    expect(page_field(desk)).to_have_value("1")
    desk.keyboard.press("o")
    desk.get_by_role("navigation", name="Outline").get_by_role("button", name="Intro").wait_for()
    desk.keyboard.press("Control+f")
    desk.get_by_role("textbox", name="Find in this PDF").fill("Carefully")
    wait_until_painted(desk, ".match.current", "care-|fully")
    desk.keyboard.press("Escape")
    desk.keyboard.type("+j")
    expect(page_field(desk)).to_have_value("3")
    wait_until(lambda: stored_pages(ada) == [3])

    phone = visit(ada, service_workers="allow", color_scheme="dark", device_scale_factor=2, **PHONE)
    phone.evaluate("navigator.serviceWorker.ready.then(() => null)")
    phone.goto(desk.url)
    expect(page_field(phone)).to_have_value("3")
    canvas = phone.locator("[data-page-number='3'] canvas")
    assert canvas.evaluate("(one) => one.width / one.clientWidth") == pytest.approx(2, abs=0.02)
    assert canvas.bounding_box()["width"] <= 360
    assert "invert" in canvas.evaluate("(one) => getComputedStyle(one).filter")
    assert serious_violations(phone) == []
    phone.goto(desk.url.replace(f"/read/{file['id']}", "/files"))
    expect(phone.get_by_role("main")).to_contain_text("On this device")

    phone.context.set_offline(True)
    phone.goto(desk.url)
    select(phone, "northern gable")
    phone.get_by_role("button", name="Highlight pink").tap()
    wait_until_painted(phone, ".words", "northern gable")
    phone.get_by_role("button", name="More for this PDF").tap()
    with phone.expect_download() as download:
        choose(phone, "Download the original")
    assert download.value.path().read_bytes() == paper_pdf(*LICHEN, pages=PAGES)
    phone.context.set_offline(False)
    wait_until_painted(desk, ".words", "northern gable")
    [note] = ada.rows("note")
    assert (note["colour"], note["source"]["page"]) == ("pink", 3)


def test_a_notes_folder_links_a_highlight_to_its_place(person, papers, visit):
    ada, lichen = person("ada"), papers["Lichen"]
    add_pdf(ada, paper_pdf(*LICHEN, pages=PAGES))
    source = {"type": "pdf", "page": 3}
    note = write_note(ada, lichen, "Why?", quote=quote("northern gable"), source=source)
    pages = ada.post("/exports/markdown/pages", {"paper_ids": [lichen]})
    [link] = re.findall(r"\[PDF, page 3\]\(http://[^/]+([^)]+)\)", pages.text)

    page = visit(ada, link)

    wait_until_painted(page, f"[data-note='{note}']", "northern gable")
    expect(page.locator(f".reader-pages [data-note='{note}']").first).to_be_in_viewport()
    expect(quotes_listed(page)).to_contain_text(["northern gable"])


def test_a_doubtful_pdf_asks_and_a_scan_takes_areas_and_runs_no_script(person, papers, visit):
    ada = person("ada")
    script = "/AA << /O << /S /JavaScript /JS (app.alert(1)) >> >>"
    page = visit(ada)
    page.on("dialog", lambda dialog: pytest.fail(f"A script ran: {dialog.message}"))
    doubtful = paper_pdf(LICHEN[0], ["Inge Lehmann"], "")
    drop(page, {"draft.pdf": doubtful, "Old scan.pdf": pdf_of([], page_entries=script)})
    added = page.get_by_role("region", name="Added PDFs")
    expect(added.get_by_role("status")).to_have_text("2 PDFs added, 1 to check")
    added.get_by_role("button", name="Close").click()

    go_to(page, "PDFs")
    page.get_by_role("button", name="Choose its paper").click()
    page.get_by_role("button", name="It is this paper").click()
    expect(page.get_by_role("button", name="Choose its paper")).to_have_count(0)
    wait_until_synced(page)
    assert len(ada.get("/files", paper_id=papers["Lichen"]).json()["files"]) == 1
    assert serious_violations(page) == []

    page.get_by_role("link", name="Old scan").click()
    page.get_by_role("button", name="Find in this PDF").click()
    expect(page.locator(".reader-find")).to_contain_text("no text to search")
    page.get_by_role("button", name="Highlight an area").click()
    drag(page, (300, 300), (500, 400))
    page.locator(".note-editor textarea").fill("The map.")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("img", name="Area on page 1")).to_be_visible()
    area = page.locator(".painted.area").bounding_box()
    assert area == pytest.approx({"x": 300, "y": 300, "width": 200, "height": 100}, abs=2)
    wait_until(lambda: [note["body"] for note in ada.rows("note")] == ["The map."])
