import gzip
import json

import pytest

from postil.core.ids import new_id
from postil.imports.opening import open_file
from tests.support.account_export import data_in, export
from tests.support.lab import Lab
from tests.support.papers import (
    GLACIERS,
    catalogue,
    counts,
    flocks,
    import_file,
    save,
    upload,
    write_note,
)


@pytest.fixture
def lab(api_for):
    """Its editor has one of everything."""
    lab = Lab(api_for)
    api = lab.editor
    (paper,) = catalogue(
        flocks(citation_key="flocks25", url="https://x.org/f", links=["10.1000/f"])
    )
    manuscript = save(api, GLACIERS)
    api.mutate("reading.set", paper_id=paper.id, status="read")
    api.mutate("reading.tag", paper_id=manuscript, add_tags=["冰"])
    quote = {"exact": "flock", "prefix": "a ", "suffix": " of"}
    note = write_note(api, paper.id, "First $x$", quote=quote, colour="pink", tags=["odd"])
    api.mutate("note.edit", id=note, body="Second $x$", base_body="First $x$")
    api.mutate("note.delete", id=write_note(api, manuscript, "Binned"), base_body="Binned")
    own_list = lab.new_list("Thesis", space_id=api.account_id)
    lab.add(manuscript, paper.id, to=own_list)
    api.mutate("entry.edit", list_id=own_list, paper_id=paper.id, remark="Cite", date="2026-01-02")
    api.mutate("preference.set", id="theme", value={"dark": True})
    lab.add(paper.id)
    lab.vote(paper.id, by=api)
    lab.note(api, paper.id, "My reply", parent_id=lab.note(lab.owner, paper.id, "Olga's words"))
    return lab


def test_an_export_imports_into_an_empty_server_with_equal_data_and_only_once(lab, newcomer):
    file = export(lab.editor)
    api = newcomer()

    preview = import_file(api, file, preview="true")
    assert api.rows("paper") == []
    assert import_file(api, file) == preview
    assert counts(preview) == (2, 0, 0, 0)
    added = {kind: counts["added"] for kind, counts in preview["kinds"].items()}
    assert added == {
        "saved_papers": 2,
        "tags": 1,
        "lists": 2,
        "entries": 3,
        "notes": 3,
        "preferences": 1,
    }
    again = export(api)
    assert data_in(again) == data_in(file)

    assert counts(import_file(api, gzip.compress(file))) == (0, 0, 2, 0)
    assert export(api) == again


def test_importing_ones_own_export_changes_nothing(lab):
    file = export(lab.editor)
    assert counts(import_file(lab.editor, file)) == (0, 0, 2, 0)
    assert export(lab.editor) == file


def test_tags_join_a_paper_that_is_saved_already_and_come_only_once(lab, api):
    file = export(lab.editor)
    paper_id = save(api, GLACIERS)
    api.mutate("reading.set", paper_id=paper_id, status="reading")
    api.mutate("reading.tag", paper_id=paper_id, add_tags=["mine"])

    def saved():
        return [(row["status"], row["tags"]) for row in api.rows("reading") if row["tags"]]

    report = import_file(api, file)
    assert saved() == [("reading", ["mine", "冰"])]
    assert "reading status is different" in report["warnings"][0]["reason"]

    api.mutate("reading.tag", paper_id=saved_id(api), remove_tags=["冰"])
    assert import_file(api, file)["kinds"]["tags"] == {"removed": 1}
    assert saved() == [("reading", ["mine"])]


def saved_id(api):
    return next(row["id"] for row in api.rows("reading") if row["tags"])


def test_an_export_goes_into_the_library_whatever_the_target(lab, admin_api):
    assert upload(admin_api, export(lab.editor), target="catalogue").json["target"] == "library"


def test_an_export_holds_no_one_elses_notes(lab):
    file = export(lab.editor).decode()
    assert "My reply" in file
    assert "Olga" not in file


def test_importing_anothers_export_makes_copies_and_leaves_the_originals(lab, api):
    file = export(lab.editor)
    import_file(api, file)
    assert counts(import_file(api, file)) == (0, 0, 2, 0)
    assert data_in(export(api)) == data_in(file)
    assert export(lab.editor) == file


def test_a_damaged_line_is_named_and_the_rest_come_in(lab, api):
    orphan = {"kind": "note", "id": new_id(), "paper_id": "gone", "body": "Lost"}
    file = export(lab.editor) + f'{{"kind": "reading"}}\n{json.dumps(orphan)}\n{{"kind'.encode()
    report = import_file(api, file.decode().replace("\n", "\r\n").encode("utf-16"))
    assert [one["where"] for one in report["skipped"]] == ["line 15", "line 17", "line 16"]
    assert report["notes"] == 3


def test_an_export_from_a_later_version_is_refused(api):
    reply = upload(api, '{"format":"postil-account","version":2}\n')
    assert "newer Postil" in reply.json["error"]["message"]


def _dumped(file, **options):
    return [json.dumps(json.loads(line), **options) for line in file.splitlines()]


SAVED_FORMS = {
    "sorted keys": lambda file: "\n".join(_dumped(file, sort_keys=True)),
    "indented": lambda file: "\n".join(_dumped(file, indent=2)),
    "array": lambda file: "[\n" + ",\n".join(_dumped(file, indent=2)) + "\n]",
    "wrapped array": lambda file: '{"data": [' + ",".join(_dumped(file)) + "]}",
    "fence": lambda file: f"Here it is [1]:\n\n```json\n{file}```\n",
    "comment": lambda file: f"\n// My account\n# from the old server\n{file}",
}


def test_an_export_reads_alike_however_it_was_saved_again(lab, tmp_path):
    def lines_of(text):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        return [(one.kind, one.fields) for one in open_file(tmp_path / "file", "file").lines]

    file = export(lab.editor).decode()
    clean = lines_of(file)
    assert len(clean) == 13
    for name, saved in SAVED_FORMS.items():
        assert lines_of(saved(file)) == clean, name


def test_an_export_without_its_header_says_why_its_notes_stay_out(lab, api):
    report = import_file(api, export(lab.editor).partition(b"\n")[2])
    assert "first line" in report["skipped"][0]["reason"]
