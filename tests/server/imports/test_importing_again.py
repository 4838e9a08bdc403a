"""A second import undoes nothing that was changed in Postil, and says what it left out."""

import json

from sqlalchemy import delete

from postil.core.db import db, writing
from postil.models.imports import ImportHistoryRow
from postil.models.notes import Note
from tests.support.lab import Lab
from tests.support.papers import counts, import_file, json_lines, upload

FIRST = "The proof has a gap. Section four is the part to read."


def ris(note=FIRST, tags=("birds", "to cite"), title="Counting Starlings at Dusk"):
    keywords = "".join(f"KW  - {tag}\n" for tag in tags)
    return f"TY  - JOUR\nTI  - {title}\nDO  - 10.1000/dusk\n{keywords}N1  - {note}\nER  -\n"


def annotation(text, updated):
    page = "https://example.org/post"
    return json.dumps({"id": "a1", "uri": page, "text": text, "updated": f"{updated}-01-01"})


def bodies(api):
    return sorted(note["body"] for note in api.rows("note") if not note["deleted_at"])


def edit(api, old, new):
    (note,) = api.rows("note")
    api.mutate(
        "note.edit", id=note["id"], body=note["body"].replace(old, new), base_body=note["body"]
    )


def test_a_removed_tag_stays_out_until_it_is_asked_for(api):
    import_file(api, ris())
    (reading,) = api.rows("reading")
    api.mutate("reading.tag", paper_id=reading["id"], remove_tags=["to cite"])

    assert counts(import_file(api, ris())) == (0, 0, 1, 0)
    changed = ris(tags=("Birds", "to cite", "new"), title="Counting starlings at dusk, again")
    preview = import_file(api, changed, preview="true")
    assert import_file(api, changed) == preview
    assert preview["kinds"]["tags"] == {"unchanged": 1, "removed": 1, "added": 1}
    assert api.rows("reading")[0]["tags"] == ["birds", "new"]

    import_file(api, ris(), restore="true")
    assert api.rows("reading")[0]["tags"] == ["birds", "new", "to cite"]


def test_a_removed_paper_and_a_note_that_has_left_the_bin_stay_out(api, admin_api):
    import_file(api, ris())
    api.mutate("reading.set", paper_id=api.rows("reading")[0]["id"], status=None)
    with writing():
        db.session.execute(delete(Note))

    report = import_file(api, ris(tags=["new"]))

    assert counts(report) == (0, 0, 1, 0)
    assert report["kinds"]["saved_papers"] == report["kinds"]["notes"] == {"removed": 1}
    assert api.get("/notes", paper_id=api.rows("paper")[0]["id"]).json["notes"] == []
    assert api.rows("reading") == []
    assert counts(import_file(admin_api, ris())) == (1, 0, 0, 0)


def test_an_entry_that_a_teammate_removed_stays_off_the_list(api_for):
    lab = Lab(api_for)
    import_file(lab.editor, ris(), target=lab.list_id)
    lab.owner.mutate("entry.remove", list_id=lab.list_id, paper_ids=[lab.entries()[0]["paper_id"]])

    assert import_file(lab.editor, ris(), target=lab.list_id)["kinds"]["entries"] == {"removed": 1}
    assert lab.entries() == []


def test_edits_at_the_source_and_in_postil_merge_and_an_old_file_changes_nothing(api):
    import_file(api, ris())
    edit(api, "gap", "small gap")
    second = FIRST.replace("four", "five")

    assert import_file(api, ris(second))["kinds"]["notes"] == {"updated": 1}
    import_file(api, ris(second + " Ask Bo."))
    import_file(api, ris())

    assert bodies(api) == ["The proof has a small gap. Section five is the part to read. Ask Bo."]
    assert api.rows("note")[0]["conflicts"] == []


def test_where_both_changed_the_same_words_postils_stay_and_the_others_are_offered(api):
    import_file(api, ris())
    edit(api, "gap", "hole")
    import_file(api, ris(FIRST.replace("gap", "flaw")))

    (note,) = api.rows("note")
    assert note["body"] == FIRST.replace("gap", "hole")
    assert [one["body"] for one in note["conflicts"]] == [FIRST.replace("gap", "flaw")]


def test_another_note_is_not_taken_for_an_edit(api):
    import_file(api, ris())
    similar = FIRST.replace("four", "five")
    import_file(api, ris(f"{similar}\nN1  - {FIRST}"))
    import_file(api, ris("Lend it to Bo."))
    assert bodies(api) == sorted([FIRST, similar, "Lend it to Bo."])


def test_a_note_that_was_imported_before_there_was_a_history_is_still_known(api):
    import_file(api, ris())
    with writing():
        db.session.execute(delete(ImportHistoryRow))
    import_file(api, ris(FIRST + " Ask Bo."))
    assert bodies(api) == [FIRST + " Ask Bo."]


def test_a_note_with_an_id_follows_its_source_but_never_back_in_time(api):
    import_file(api, annotation("First thought", 2020))
    import_file(api, annotation("Wholly rewritten", 2022))
    import_file(api, annotation("In between", 2021))
    assert bodies(api) == ["Wholly rewritten"]


def test_an_edit_at_the_source_never_reaches_a_team(api_for):
    lab = Lab(api_for)
    import_file(lab.editor, ris())
    lab.editor.mutate("note.move", id=lab.editor.rows("note")[0]["id"], space_id=lab.id)

    import_file(lab.editor, ris(FIRST + " Bo got it wrong."))

    assert bodies(lab.owner) == [FIRST]
    assert bodies(lab.editor) == [FIRST, FIRST + " Bo got it wrong."]


def test_tags_and_links_past_their_limits_are_named(api):
    links = [f"https://example.org/{number}" for number in range(60)]
    paper = {"title": "On Many Things", "tags": [f"t{n}" for n in range(201)], "identifiers": links}

    report = import_file(api, json_lines(paper))

    assert report["kinds"]["tags"] == {"added": 200, "left_out": 1}
    on_links, on_tags = (one["reason"] for one in report["warnings"])
    assert "https://example.org/50" in on_links
    assert "t200" in on_tags


def test_an_upload_takes_an_encoding_and_names_what_it_could_not_read(api):
    file = "Title,Author\nCounting pebbles,Łukasz Kamień\n".encode("cp1250")

    assert import_file(api, file, preview="true")["encodings"][0]["encoding"] == "cp1250"
    report = import_file(api, file, encoding="UTF8")
    assert report["encodings"] == []
    assert "could not be read" in report["warnings"][0]["reason"]
    assert upload(api, file, encoding="klingon").status_code == 422
