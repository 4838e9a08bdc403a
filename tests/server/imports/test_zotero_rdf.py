"""Zotero's RDF export: by itself, in its folder, and zipped with its files."""

import html
import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.formats.zotero.library import ZoteroItem, ZoteroLibrary
from postil.formats.zotero.rdf import read_rdf
from postil.imports.opening import open_file
from postil.records.problems import UnusableError
from tests.support.data import real_data
from tests.support.jobs import run_jobs
from tests.support.papers import counts, import_file, upload
from tests.support.pdfs import paper_pdf, paragraph, pdf_of

FIXTURES = Path(__file__).parents[2] / "fixtures"
RDF = (FIXTURES / "formats/zotero.rdf").read_text()
PDF = paper_pdf()
PDF_NAME = "files/11/Okafor - 2015 - Mousse à l’ombre.pdf"


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


EXPORT = zipped({"My Library/My Library.rdf": RDF, f"My Library/{PDF_NAME}": PDF})


def records_of(path):
    return list(open_file(path, path.name).records())


def test_an_item_gets_what_the_export_says_of_its_containers():
    article, chapter, preprint = records_of(FIXTURES / "formats/zotero.rdf")

    assert (article.authors, article.venue) == (["Ada Okafor", "Moss Watch"], "Bryology")
    assert (article.links, article.citation_key) == (["doi:10.1000/moss"], "okafor:moss")
    assert [article.csl[name] for name in ("volume", "issue", "page")] == ["14", "6", "501-508"]
    assert (article.tags, article.url) == (["damp, cold", "Mosses"], "https://example.org/moss")
    assert [one.name for one in article.lists] == ["Thesis", "Thesis / Chapter 2"]
    assert [(note.body, note.tags) for note in article.notes] == [("Check $a < b$", ["todo"])]
    assert {name: chapter.csl[name] for name in chapter.csl.keys() - {"author", "issued"}} == {
        "type": "chapter",
        "container-title": "Life on Stone",
        "collection-title": "Small Plants",
        "collection-number": "3",
        "editor": [{"family": "Wei", "given": "Li"}],
        "publisher": "Fern Press",
        "publisher-place": "Tromsø",
        "ISBN": "978-0-00-000000-2",
    }
    assert (preprint.links, preprint.citation_key) == (["arxiv:2401.00001"], "wei24")


def test_an_abstract_that_was_copied_from_a_pdf_has_ordinary_accents_and_spaces(tmp_path):
    abstract = "<dcterms:abstract>Mousse\xa0a\u0300 l’ombre\n\nFin</dcterms:abstract>"
    title = "<dc:title>Moss on North Walls</dc:title>"
    (tmp_path / "a.rdf").write_text(RDF.replace(title, title + abstract))
    assert records_of(tmp_path / "a.rdf")[0].abstract == "Mousse à l’ombre\n\nFin"


def test_the_markup_of_a_title_is_kept_for_citations_alone(tmp_path):
    marked = 'CO<sub>2</sub> in <i>Bryum</i> at low <span class="nocase">pH</span>'
    (tmp_path / "a.rdf").write_text(RDF.replace("Moss on North Walls", html.escape(marked)))
    article = records_of(tmp_path / "a.rdf")[0]
    assert article.title == "CO2 in Bryum at low pH"
    assert article.csl["title"] == "CO<sub>2</sub> in <i>Bryum</i> at low pH"


def test_a_later_export_adds_only_the_new_highlights_of_its_pdfs(api):
    def export_with(*comments):
        marks = (
            f"<< /Subtype /Highlight /Rect [70 {y} 300 {y + 12}] /C [1 .4 .4] /Contents ({said}) >>"
            for y, said in zip((697, 685), comments, strict=False)
        )
        pdf = pdf_of(
            paragraph("Moss is damp.\nWalls are cold."), page_entries=f"/Annots [{' '.join(marks)}]"
        )
        return zipped({"a.rdf": RDF, PDF_NAME: pdf})

    for export in (export_with("Why?"), export_with("Why?", "Always?")):
        import_file(api, export)
        run_jobs()

    highlights = [note for note in api.rows("note") if note["quote"]]
    assert sorted((one["quote"]["exact"], one["body"], one["colour"]) for one in highlights) == [
        ("Moss is damp.", "Why?", "pink"),
        ("Walls are cold.", "Always?", "pink"),
    ]


def test_a_zip_brings_lists_and_pdfs_and_a_second_import_nothing(api):
    preview = import_file(api, EXPORT, preview="true")
    report = import_file(api, EXPORT)

    assert (report, counts(report), report["warnings"]) == (preview, (3, 0, 0, 0), [])
    assert [report["kinds"][kind] for kind in ("lists", "entries", "files", "notes")] == [
        {"added": number} for number in (2, 3, 1, 1)
    ]
    (file,) = api.rows("file")
    assert api.get(f"/files/{file['id']}/content").data == PDF
    again = import_file(api, EXPORT)
    assert counts(again) == (0, 0, 3, 0)
    assert all(one.keys() == {"unchanged"} for one in again["kinds"].values())


def test_another_persons_export_with_the_same_numbers_changes_no_note(api):
    import_file(api, RDF)
    other = RDF.replace("Check", "Unrelated words about").replace("10.1000/moss", "10.1000/algae")
    import_file(api, other.replace("Moss on North Walls", "Algae").replace("org/moss", "org/algae"))
    bodies = sorted(note["body"] for note in api.rows("note"))
    assert bodies == ["Check $a < b$", "Unrelated words about $a < b$"]


@pytest.mark.parametrize(
    "members",
    [
        {"a.rdf": RDF, PDF_NAME: PDF},
        {"x\\a.rdf": RDF.encode("utf-16"), "x\\files\\11\\Okafor Mousse ├á.pdf": PDF},
        {
            "x/a.rdf": RDF.replace("Check", "Ch\x0beck"),
            "__MACOSX/x/._a.rdf": "",
            f"x/{PDF_NAME}": PDF,
        },
    ],
)
def test_a_zip_is_read_however_it_was_made(tmp_path, members):
    (tmp_path / "export").write_bytes(zipped(members))
    article = records_of(tmp_path / "export")[0]
    with article.attachments[0].open() as file:
        assert (file.read(), article.notes[0].body) == (PDF, "Check $a < b$")


def test_the_command_takes_the_exports_folder_and_nothing_outside_it(api, command, tmp_path):
    (tmp_path / "export/files/11").mkdir(parents=True)
    for place in (f"export/{PDF_NAME}", "private.pdf"):
        (tmp_path / place).write_bytes(PDF)
    for path, outcome in (("../private.pdf", "left_out"), (PDF_NAME, "added")):
        (tmp_path / "export/a.rdf").write_text(RDF.replace(PDF_NAME, path))
        report = json.loads(command(tmp_path / "export", "--json").stdout)
        assert report["kinds"]["files"] == {outcome: 1}


def test_an_upload_leads_to_no_file_of_the_server(api, tmp_path):
    (tmp_path / "private.pdf").write_bytes(PDF)
    report = import_file(api, RDF.replace(PDF_NAME, str(tmp_path / "private.pdf")))
    assert (report["kinds"]["files"], api.rows("file")) == ({"left_out": 1}, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EXPORT[:-40], "damaged or cut short"),
        (RDF[:-200], "damaged or cut short"),
        (zipped({"a.rdf": RDF, "b.rdf": RDF}), "several RDF files"),
        (zipped({"a.rdf": "<html>"}), "not Zotero's"),
        (zipped({"Zotero/zotero.sqlite": ""}), "data folder"),
        (zipped({"a.txt": ""}), "not an xlsx workbook or a Zotero RDF export"),
        (zipped({"a.rdf": RDF, "files/1/a.pdf": bytes(40 * 2**20)}), "expands past the limit"),
        (f'<!DOCTYPE r [<!ENTITY a "b">]>{RDF}', "XML entities"),
        (RDF.replace("<z:itemType>", "<a>" * 100, 1), "nested deeper"),
    ],
    ids=range(9),
)
def test_a_file_that_is_not_what_it_seems_is_refused_at_once(api, content, cause):
    reply = upload(api, content)
    assert (reply.status_code, cause in reply.json["error"]["message"]) == (422, True), reply.text


@settings(max_examples=60)
@given(st.sets(st.integers(1, RDF.count("\n") - 2), max_size=6))
def test_an_export_that_lacks_any_lines_is_read_or_refused(lacking):
    lines = (line for number, line in enumerate(RDF.splitlines()) if number not in lacking)
    try:
        library = read_rdf(io.StringIO("\n".join(lines)), lambda path: "is missing")
    except UnusableError:
        return
    assert all(record.where for record in library.records(library.lists()))


_KEYS = st.sampled_from("ABCD")
_VALUES = st.none() | st.integers() | st.text(max_size=4) | st.lists(st.integers(), max_size=2)
_POSITIONS = st.dictionaries(st.sampled_from(["pageIndex", "rects", "paths"]), _VALUES)


@settings(max_examples=100)
@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "key": _KEYS,
                "itemType": st.sampled_from(["book", "note", "attachment", "annotation"]),
            },
            optional={"parentItem": _KEYS, "annotationPosition": _POSITIONS.map(json.dumps)}
            | dict.fromkeys(["title", "note", "tags", "collections", "annotationText"], _VALUES),
        ),
        max_size=6,
    )
)
def test_however_items_refer_to_each_other_each_book_is_accounted_for(items):
    library = ZoteroLibrary(items=[ZoteroItem(one, f"item {n}") for n, one in enumerate(items)])
    places = {record.where for record in library.records()}
    assert places >= {f"item {n}" for n, one in enumerate(items) if one["itemType"] == "book"}


def test_real_exports():
    (article,) = records_of(real_data("formats/zotero/zotero-rdf-article.rdf"))
    assert (article.venue, article.csl["volume"]) == ("Current Rheumatology Reports", "14")
    assert article.links == ["doi:10.1007/s11926-012-0290-2"]
    records = records_of(real_data("formats/zotero/zotero-rdf-collection.rdf"))
    assert [[one.name for one in record.lists] for record in records] == [["Bank Churn"]] * 10
