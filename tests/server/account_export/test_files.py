import io
from zipfile import ZipFile

from postil.records.record import PaperRecord
from tests.support.factories import AccountFactory
from tests.support.jobs import run_jobs
from tests.support.lab import Lab
from tests.support.papers import catalogue
from tests.support.pdfs import AUTHORS, TITLE, paper_pdf, paragraph, pdf_of, upload

MARKS = """/Annots [<< /Subtype /Text /Rect [9 9 29 29] /Contents (At first) >>]"""
PDF = pdf_of(paragraph("Pebbles roll."), page_entries=MARKS)


def imported(caller, content):
    started = caller.call("POST", "/imports", data={"file": (io.BytesIO(content), "export")})
    assert started.status_code == 202, started.text
    run_jobs()
    return caller.get(f"/imports/{started.json['id']}").json["report"]


def test_an_account_moves_with_its_own_pdfs_and_their_notes(api_for, api):
    lab = Lab(api_for)
    (paper,) = catalogue(PaperRecord(TITLE, AUTHORS))
    file = upload(lab.editor, PDF, paper_id=paper.id, name="Kiesel: ü?.pdf")
    upload(lab.owner, paper_pdf(), team_id=lab.id)
    (note,) = lab.editor.rows("note")
    lab.editor.mutate("note.edit", id=note["id"], body="On reflection")

    export = lab.editor.get("/account/export", files="true").data

    archive = ZipFile(io.BytesIO(export))
    assert archive.namelist() == ["account.jsonl", f"pdfs/Kiesel  ü {file['sha256'][:12]}.pdf"]
    assert imported(api, export)["kinds"]["files"] == {"added": 1}
    (copy,) = api.rows("file")
    assert (copy["state"], copy["name"], copy["paper_id"]) == (
        "ready",
        file["name"],
        file["paper_id"],
    )
    assert api.get(f"/files/{copy['id']}/content").data == PDF
    assert [(one["body"], one["source"]) for one in api.rows("note")] == [
        ("On reflection", note["source"])
    ]

    assert imported(api, export)["kinds"]["files"] == {"unchanged": 1}
    api.delete(f"/files/{copy['id']}")
    assert imported(api, export)["kinds"]["files"] == {"removed": 1}

    # A hash alone gets nobody the bytes that the server has.
    stranger = api_for(AccountFactory())
    (skipped,) = imported(stranger, archive.read("account.jsonl"))["skipped"]
    assert ("did not come with it" in skipped["reason"], stranger.rows("file")) == (True, [])
