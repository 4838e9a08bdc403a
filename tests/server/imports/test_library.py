from postil.core.db import db
from postil.models.papers import Paper
from postil.papers.citations import citations_for, own_keys
from tests.support.lab import Lab
from tests.support.papers import (
    FLOCKS,
    GLACIERS,
    catalogue,
    counts,
    flocks,
    import_file,
    json_lines,
    save,
    upload,
)

ZOTERO = f"""TY  - CONF
TI  - {FLOCKS["title"]}
AU  - Lovelace, Ada
KW  - birds
KW  - to cite
N1  - <p>The proof has a gap.</p>
ER  -
"""
BIBTEX = f"""@inproceedings{{ada:flocks,
  title = {{{FLOCKS["title"]}}}, author = {{Lovelace, Ada and others}}, pages = {{1--9}},
  doi = {{10.1000/flocks}}, file = {{/home/ada/flocks.pdf}}
}}"""


def annotation(name, uri, text):
    selector = {"type": "TextQuoteSelector", "exact": "flock", "prefix": "a ", "suffix": " of"}
    return {
        "id": name,
        "uri": uri,
        "text": text,
        "tags": ["odd"],
        "created": "2019-03-04T05:06:07+00:00",
        "updated": "2020-01-02T03:04:05+00:00",
        "user": "acct:ada@example.org",
        "target": [{"source": uri, "selector": [selector]}],
    }


def test_tags_and_notes_are_the_importers_own_and_come_in_once(api, admin_api):
    assert counts(import_file(admin_api, ZOTERO, target="catalogue")) == (1, 0, 0, 0)
    assert counts(import_file(admin_api, ZOTERO, target="catalogue")) == (0, 0, 1, 0)

    (reading,), (note,) = admin_api.rows("reading"), admin_api.rows("note")
    assert reading["tags"] == ["birds", "to cite"]
    assert (note["body"], note["space_id"]) == ("The proof has a gap.", admin_api.account_id)
    assert api.get("/notes", paper_id=reading["id"]).json["notes"] == []


def test_an_import_keeps_the_status_tags_and_edits_that_were_there(api):
    import_file(api, ZOTERO)
    (note,) = api.rows("note")
    api.mutate("reading.set", paper_id=note["paper_id"], status="read")
    api.mutate("note.edit", id=note["id"], body="Mended.", base_body=note["body"])

    import_file(api, ZOTERO.replace("birds", "bats"))

    assert [row["body"] for row in api.rows("note")] == ["Mended."]
    assert [(row["status"], row["tags"]) for row in api.rows("reading")] == [
        ("read", ["birds", "to cite", "bats"])
    ]


def test_annotations_arrive_private_with_their_dates_on_a_paper_or_a_private_page(api, admin_api):
    (paper,) = catalogue(flocks(links=["arxiv:2501.00001"]))
    file = json_lines(
        annotation("a", "https://arxiv.org/pdf/2501.00001v3", "On the paper"),
        annotation("b", "https://blog.example.org/post", "On a page"),
        annotation("c", "https://blog.example.org/post#part", "On it again"),
    )

    assert counts(import_file(admin_api, file, target="catalogue")) == (1, 2, 0, 0)
    assert counts(import_file(admin_api, file, target="catalogue")) == (0, 0, 3, 0)

    notes = {note["body"]: note for note in admin_api.rows("note")}
    first, page = notes["On the paper"], notes["On a page"]["paper_id"]
    assert (first["paper_id"], first["tags"], first["quote"]["exact"]) == (
        paper.id,
        ["odd"],
        "flock",
    )
    assert (first["created_at"], first["updated_at"]) == (
        "2019-03-04T05:06:07Z",
        "2020-01-02T03:04:05Z",
    )
    assert notes["On it again"]["paper_id"] == page
    assert admin_api.get(f"/papers/{page}").json["url"] == "https://blog.example.org/post"
    assert api.get(f"/papers/{page}").status_code == 404


def test_a_citation_key_is_kept_for_its_importer_alone(api, account, admin_api):
    import_file(api, BIBTEX)
    import_file(admin_api, BIBTEX.replace("ada:flocks", "boss2025"))

    (paper,) = db.session.query(Paper)
    record = citations_for(account, [paper])[paper.id]
    assert (record.citation_key, paper.citation_key) == ("ada:flocks", None)
    assert record.csl["type"] == "paper-conference"
    assert "/home/ada" not in repr(record)


def test_a_new_key_replaces_the_old_one_and_an_old_file_then_changes_nothing(api, account):
    import_file(api, BIBTEX)
    import_file(api, BIBTEX.replace("ada:flocks", "renamed") + BIBTEX.replace("ada:flocks", "twin"))
    assert counts(import_file(api, BIBTEX)) == (0, 0, 1, 0)
    assert list(own_keys(account).values()) == ["renamed"]


def test_a_report_does_not_tell_that_someone_else_holds_a_paper(api, admin_api):
    save(admin_api, FLOCKS, links=["doi:10.1000/flocks"])
    assert counts(import_file(api, BIBTEX)) == (1, 0, 0, 0)


def test_a_file_goes_onto_a_teams_list_in_order_for_editors_only(api_for):
    lab = Lab(api_for)
    (listed,) = catalogue(flocks())
    file = json_lines(GLACIERS, FLOCKS)

    assert upload(lab.viewer, file, target=lab.list_id).status_code == 403
    assert counts(import_file(lab.editor, file, target=lab.list_id, preview="true")) == (1, 1, 0, 0)
    assert counts(import_file(lab.editor, file, target=lab.list_id)) == (1, 1, 0, 0)
    assert counts(import_file(lab.owner, file, target=lab.list_id)) == (0, 0, 2, 0)

    first, second = (entry["paper_id"] for entry in lab.entries())
    assert lab.viewer.get(f"/papers/{first}").json["title"] == GLACIERS["title"]
    assert second == listed.id
    assert lab.editor.rows("reading") == []


def test_zoteros_children_join_their_parent_in_the_same_or_a_later_file(api):
    parent = {"key": "P", "itemType": "book", "title": "On Moss", "dateAdded": "2021-03-18"}
    page = "https://example.org/moss"
    snapshot = {"key": "S", "itemType": "attachment", "parentItem": "P", "url": page}
    highlight = {"key": "H", "itemType": "annotation", "parentItem": "S", "annotationText": "damp"}

    early = import_file(api, json_lines(highlight))
    assert "import that item first" in early["skipped"][0]["reason"]
    preview = import_file(api, json_lines(snapshot, parent), preview="true")
    assert import_file(api, json_lines(snapshot, parent)) == preview
    assert (counts(preview), preview["kinds"]["attachments"]) == ((1, 0, 0, 0), {"added": 1})
    assert import_file(api, json_lines(highlight))["notes"] == 1

    (reading,), (note,) = api.rows("reading"), api.rows("note")
    assert (note["paper_id"], reading["created_at"]) == (reading["id"], "2021-03-18T00:00:00Z")
    assert "url:example.org/moss" in api.rows("paper")[0]["identifiers"]
