"""`postil import` of a Zotero data folder."""

import hashlib
import json
import sqlite3
import subprocess
import sys

import pytest

from postil.core.settings import current_settings
from tests.support.data import real_data
from tests.support.factories import AccountFactory
from tests.support.jobs import run_jobs
from tests.support.papers import counts
from tests.support.pdfs import paper_pdf
from tests.support.zotero_folder import IMAGE, INK, STICKY_NOTE, ZoteroFolder

PDF = paper_pdf()
NOTE = (
    '<div data-schema-version="9"><h1>Plan</h1><ul><li>Check <span class="math">$a_1 &lt; b$</span>'
    '</li><li>See <a href="https://example.org/code">the code</a></li></ul></div>'
)


@pytest.fixture
def zotero(tmp_path):
    folder = ZoteroFolder(tmp_path / "Zotero")
    folder.thesis = folder.collection("Thesis")
    folder.chapter = folder.collection("Chapter 2", folder.thesis)
    folder.collection("Empty")
    folder.moss = folder.item(
        "journalArticle",
        title="Moss on North Walls",
        creators=[("author", "Ada", "van Okafor"), ("author", "Moss Watch"), ("editor", "B", "Ed")],
        date="2015-02-01 01/02/2015",
        publicationTitle="Bryology",
        DOI="10.1000/moss",
        citationKey="okafor:moss",
        tags=["damp, cold", "walls"],
        inside=[folder.thesis, folder.chapter],
    )
    folder.lichen = folder.item("book", title="A Book of Lichen", inside=[folder.thesis])
    folder.plan = folder.note(folder.moss, NOTE, tags=["todo"])
    folder.pdf = folder.attachment(folder.moss, PDF)
    folder.annotation(folder.pdf, "the north side", "Why <i>north</i>?", colour="#5fb236")
    yield folder
    folder.sql.close()


@pytest.fixture
def imported(command):
    def run(folder, *flags):
        result = command(folder.saved(), "--json", *flags)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


def lists_of(api):
    titles = {paper["id"]: paper["title"] for paper in api.rows("paper")}
    entries = sorted(api.rows("entry"), key=lambda entry: entry["position"])
    return {
        one["name"]: [
            titles[entry["paper_id"]] for entry in entries if entry["list_id"] == one["id"]
        ]
        for one in api.rows("list")
        if not one["deleted_at"]
    }


def by(rows, name):
    return {row[name]: row for row in rows}


def test_everything_arrives_and_a_dry_run_foretells_it(api, api_for, zotero, imported):
    preview = imported(zotero, "--dry-run")
    assert api.rows("list") == api.rows("file") == []
    report = imported(zotero)
    run_jobs()

    assert (report, counts(report), report["warnings"]) == (preview, (2, 0, 0, 0), [])
    assert {kind: one["added"] for kind, one in report["kinds"].items()} == {
        "saved_papers": 2,
        "tags": 3,
        "notes": 1,
        "highlights": 1,
        "lists": 3,
        "entries": 3,
        "files": 1,
    }
    assert lists_of(api) == {
        "Thesis": ["Moss on North Walls", "A Book of Lichen"],
        "Thesis / Chapter 2": ["Moss on North Walls"],
        "Empty": [],
    }
    paper = by(api.rows("paper"), "title")["Moss on North Walls"]
    assert (paper["authors"], paper["citation_key"]) == (
        ["Ada van Okafor", "Moss Watch"],
        "okafor:moss",
    )
    assert paper["csl"]["issued"] == {"date-parts": [[2015, 2, 1]]}
    reading = by(api.rows("reading"), "id")[paper["id"]]
    assert (reading["tags"], reading["created_at"]) == (
        ["damp, cold", "walls"],
        "2016-03-04T05:06:07Z",
    )
    highlight, note = sorted(api.rows("note"), key=lambda note: note["quote"] is None)
    assert note["body"] == "# Plan\n\n- Check $a_1 < b$\n- See [the code](https://example.org/code)"
    assert (highlight["quote"]["exact"], highlight["body"]) == ("the north side", "Why *north*?")
    assert highlight["colour"] == "green"
    assert highlight["source"] == {
        "type": "pdf",
        "page": 1,
        "sha256": hashlib.sha256(PDF).hexdigest(),
        "rects": [{"page": 1, "box": [72, 700, 300, 712]}],
    }
    (file,) = api.rows("file")
    assert (file["state"], file["paper_id"]) == ("ready", paper["id"])
    assert api.get(f"/files/{file['id']}/content").data == PDF

    stranger = api_for(AccountFactory())
    assert stranger.get(f"/papers/{paper['id']}").status_code == 404


def test_only_the_papers_enter_the_catalogue_if_that_is_asked_for(api, api_for, zotero, imported):
    zotero.note(None, "<p>Shopping</p>")
    imported(zotero, "--into", "catalogue")

    stranger, papers = api_for(AccountFactory()), by(api.rows("paper"), "title")
    moss = papers["Moss on North Walls"]["id"]
    assert stranger.get("/notes", paper_id=moss).json["notes"] == []
    assert stranger.get("/files", paper_id=moss).json["files"] == []
    assert stranger.get(f"/papers/{papers['Note: Shopping']['id']}").status_code == 404


def test_a_note_of_no_item_gets_a_record_that_is_on_no_list(api, zotero, imported):
    cited = f'<div data-citation-items="{"%7B" * 2000}">'
    for html in (
        f"{cited}<h1>Meeting</h1><p>Monday</p></div>",
        "<h1>Meeting</h1><p>Friday</p>",
        "<p>Moss on north walls</p>",
    ):
        zotero.note(None, html, inside=[zotero.chapter])
    list_id = api.post("/lists", {"name": "Shown"}).json["id"]
    reasons = [one["reason"] for one in imported(zotero, "--into", list_id)["skipped"]]
    assert reasons == ["it is a note that belongs to no paper"] * 3

    assert imported(zotero)["kinds"]["notes"] == {"added": 3, "unchanged": 1}
    assert imported(zotero)["kinds"]["notes"] == {"unchanged": 4}
    titles = {paper["id"]: paper["title"] for paper in api.rows("paper")}
    assert {(titles[note["paper_id"]], note["body"]) for note in api.rows("note")} >= {
        ("Note: Meeting", "# Meeting\n\nMonday"),
        ("Note: Meeting", "# Meeting\n\nFriday"),
        ("Note: Moss on north walls", "Moss on north walls"),
    }
    assert lists_of(api)["Thesis / Chapter 2"] == ["Moss on North Walls"]


def test_it_is_read_while_zotero_holds_it_and_is_never_written_to(api, zotero):
    def contents():
        return {one: (one.stat().st_mtime_ns, one.stat().st_size) for one in zotero.path.rglob("*")}

    settings = current_settings()
    zotero.saved()
    before = contents()
    # In a process of its own, since a lock does not hold against the process that has it.
    line = [sys.executable, "-m", "postil", "import", "--data", settings.data, zotero.path]
    printed = subprocess.run(line, env=settings.variables, capture_output=True, text=True)

    assert "2 added" in printed.stdout, printed.stderr
    assert "PDFs: 1 added" in printed.stdout
    assert (zotero.path / "zotero.sqlite-wal").stat().st_size > 0
    assert contents() == before


@pytest.mark.parametrize("target", ["catalogue", "library"])
def test_a_second_import_adds_what_is_new_and_undoes_nothing(api, zotero, imported, target):
    imported(zotero, "--into", target)
    again = imported(zotero, "--into", target)
    assert counts(again) == (0, 0, 2, 0)
    assert all(one.keys() == {"unchanged"} for one in again["kinds"].values())
    lists, papers = by(api.rows("list"), "name"), by(api.rows("paper"), "title")
    highlight, note = sorted(api.rows("note"), key=lambda note: note["quote"] is None)
    lichen = papers["A Book of Lichen"]["id"]
    api.mutate("list.edit", id=lists["Thesis"]["id"], name="Dissertation")
    api.mutate("list.delete", id=lists["Thesis / Chapter 2"]["id"])
    api.mutate("entry.remove", list_id=lists["Thesis"]["id"], paper_ids=[lichen])
    api.mutate("note.edit", id=note["id"], body="Done", base_body=note["body"])
    api.mutate("note.delete", id=highlight["id"])
    api.mutate("file.delete", id=api.rows("file")[0]["id"])
    zotero.item("book", title="Ferns", inside=[zotero.thesis, zotero.chapter])
    zotero.annotation(zotero.pdf, "the north side", "Why <i>north</i>?", pageIndex=3)
    zotero.sql.execute(
        "UPDATE collections SET collectionName = 'Old' WHERE collectionName = 'Empty'"
    )
    zotero.item("book", title="Liverworts", inside=[zotero.collection("Empty")])

    kinds = imported(zotero, "--into", target)["kinds"]

    assert lists_of(api)["Dissertation"] == ["Moss on North Walls", "Ferns"]
    assert sorted(one["name"] for one in api.rows("list") if not one["deleted_at"]) == [
        *("Dissertation", "Empty", "Empty")
    ]
    assert kinds["lists"] == {"unchanged": 2, "removed": 1, "added": 1}
    assert (kinds["highlights"], kinds["files"]) == ({"removed": 1, "added": 1}, {"removed": 1})
    assert (by(api.rows("note"), "id")[note["id"]]["body"], api.rows("file")) == ("Done", [])

    preview = imported(zotero, "--into", target, "--restore", "--dry-run")
    assert imported(zotero, "--into", target, "--restore") == preview
    assert lists_of(api)["Thesis / Chapter 2"] == ["Moss on North Walls", "Ferns"]
    assert len(api.rows("file")) == 1


def test_the_bin_and_all_that_cannot_arrive_are_named(api, zotero, imported, tmp_path):
    binned = zotero.item("book", title="A Mistake", inside=[zotero.thesis])
    zotero.note(binned, "<p>Goes with it</p>")
    old = zotero.collection("Old")
    zotero.collection("Older", old)
    zotero.insert("deletedCollections", old)
    for item in (binned, zotero.plan):
        zotero.insert("deletedItems", item)
    zotero.attachment(zotero.lichen, None, title="Not synced")
    zotero.attachment(zotero.lichen, b"<html>Sign in", "storage:paywall.pdf")
    zotero.attachment(
        zotero.lichen, b"<html>", "storage:a.html", type="text/html", title="Snapshot"
    )
    zotero.attachment(zotero.lichen, None, "storage:../../../outside.pdf", title="Outside")
    zotero.attachment(zotero.lichen, None, "attachments:outside.pdf", mode=2, title="Linked")
    (tmp_path / "outside.pdf").write_bytes(PDF + b"\n")

    report = imported(zotero)

    assert [
        (one["where"].removeprefix("Zotero, "), one["reason"]) for one in report["skipped"]
    ] == [
        (
            "“Plan - Check $a_1 < b$ - See the code”, a part of “Moss on North Walls”",
            "it is in Zotero's bin",
        ),
        ("“A Mistake”", "it is in Zotero's bin"),
        ("the collection “Old”", "it is in Zotero's bin"),
        ("the collection “Old / Older”", "it is in Zotero's bin"),
    ]
    assert [one["reason"].removeprefix("its attachment ") for one in report["warnings"]] == [
        "“Not synced” is not in the folder: Zotero may not have downloaded it",
        "“paywall.pdf” is not really a PDF",
        "“Snapshot” is not a PDF",
        "“Outside” is not in the folder",
        "“Linked” is in Zotero's base folder for linked files: name that with --linked-files",
    ]
    assert report["kinds"]["files"] == {"left_out": 4, "added": 1}
    assert len(api.rows("note")) == 1
    assert imported(zotero, "--linked-files", tmp_path)["kinds"]["files"]["added"] == 1


def test_each_kind_of_annotation_keeps_its_place_and_colour(api, zotero, imported):
    zotero.sql.execute("DELETE FROM itemAnnotations")
    zotero.annotation(zotero.pdf, "over the break", colour="#ff6666", nextPageRects=[[1, 2, 3, 4]])
    zotero.annotation(zotero.pdf, None, "Figure", kind=IMAGE, colour="#2ea8e5", pageIndex=1)
    zotero.annotation(zotero.pdf, None, "Ink", kind=INK, rects=None, paths=[[5, 9, 7, 1], [2, 3]])
    zotero.annotation(zotero.pdf, None, "a < b\nand more", kind=STICKY_NOTE)
    zotero.annotation(zotero.pdf, "nowhere", "Odd", colour="#a28ae5", pageIndex=-4)

    imported(zotero)

    notes = by(api.rows("note"), "body")
    assert ([one["page"] for one in notes[""]["source"]["rects"]], notes[""]["colour"]) == (
        [1, 2],
        "pink",
    )
    figure = notes["Figure"]
    assert (figure["quote"]["exact"], figure["source"]["area"]) == ("[Area on page 2]", True)
    assert figure["colour"] == "blue"
    assert notes["Ink"]["source"]["rects"] == [{"page": 1, "box": [2, 1, 7, 9]}]
    assert (notes["a < b\nand more"]["quote"], notes["a < b\nand more"]["source"]["page"]) == (
        None,
        1,
    )
    assert (notes["Odd"]["source"], notes["Odd"]["colour"]) == (None, "purple")


def test_groups_arrive_under_their_names_and_feeds_do_not(api, api_for, zotero, imported):
    zotero.insert("libraries", 2, "group")
    zotero.insert("groups", 77, 2, "Our Lab")
    zotero.insert("libraries", 3, "feed")
    zotero.item("journalArticle", library=3, title="News")
    reading = zotero.collection("Reading", library=2)
    zotero.item("book", title="Ferns", key="SAMEKEY1")
    shared = zotero.item("book", library=2, title="Algae", key="SAMEKEY1", inside=[reading])
    zotero.insert("users", 9, "Bo")
    zotero.insert("groupItems", zotero.note(shared, "<p>Skip it</p>", library=2), 9)
    zotero.attachment(None, PDF + b"\n", title="My referee report.pdf")
    with sqlite3.connect(zotero.path / "better-bibtex.sqlite") as keys:
        keys.execute("CREATE TABLE citationkey (itemID, citationKey)")
        keys.execute("INSERT INTO citationkey VALUES (?, 'algae1999')", [shared])
    keys.close()

    assert counts(imported(zotero)) == (5, 0, 0, 0)

    papers = by(api.rows("paper"), "title")
    assert lists_of(api)["Our Lab / Reading"] == ["Algae"]
    assert (
        by(api.rows("note"), "paper_id")[papers["Algae"]["id"]]["body"]
        == "Skip it\n\n(By Bo, in Zotero)"
    )
    assert papers["Algae"]["citation_key"] == "algae1999"
    assert not papers["My referee report"]["catalogue"]
    assert counts(imported(zotero)) == (0, 0, 5, 0)


def test_pdfs_that_do_not_fit_are_named_and_come_once_there_is_room(
    api, zotero, imported, configure
):
    zotero.attachment(zotero.lichen, PDF + b" " * 2**20, "storage:large.pdf")
    configure(POSTIL_ACCOUNT_MEGABYTES="1")
    report = imported(zotero)
    assert report["kinds"]["files"] == {"added": 1, "left_out": 1}
    assert "“large.pdf” does not fit" in report["warnings"][0]["reason"]
    configure(POSTIL_ACCOUNT_MEGABYTES="5")
    assert imported(zotero)["kinds"]["files"] == {"unchanged": 1, "added": 1}


def test_without_an_evident_owner_it_names_the_flag_and_stores_nothing(api, zotero, command):
    other = AccountFactory()
    result = command(zotero.saved())
    assert (result.exit_code, "--user NAME" in result.stderr) == (1, True)
    assert json.loads(command(zotero.path, "--json", "--user", other.name).stdout)["added"] == 2
    assert api.rows("list") == []


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: b"A letter", "is damaged, or is no database"),
        (lambda whole: whole[: len(whole) // 2], "is damaged, or is no database"),
        (lambda whole: b"", "is not Zotero's"),
    ],
)
def test_a_folder_that_is_not_what_it_seems_is_refused(api, zotero, command, damage, cause):
    database = zotero.saved() / "zotero.sqlite"
    zotero.sql.close()
    database.write_bytes(damage(database.read_bytes()))
    result = command(zotero.path)
    assert (result.exit_code, cause in result.stderr, api.rows("paper")) == (1, True, [])


def test_a_real_data_folder(api, command):
    report = json.loads(command(real_data("formats/zotero/data-folder"), "--json").stdout)
    assert (counts(report), report["kinds"]["files"], report["warnings"]) == (
        (5, 0, 0, 0),
        {"added": 4},
        [],
    )
    paper = by(api.rows("paper"), "title")["The Euler equations as a differential inclusion"]
    assert (paper["year"], paper["csl"]["page"]) == (2009, "1417-1436")
    assert "doi:10.4007/annals.2009.170.1417" in paper["identifiers"]
