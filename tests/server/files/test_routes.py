import hashlib

import pytest

from postil.core.db import db
from postil.files.store import current_store
from postil.models.files import FilePage
from tests.support.factories import PaperFactory
from tests.support.jobs import run_jobs
from tests.support.lab import Lab
from tests.support.pdfs import paper_pdf, upload

PDF = paper_pdf(pages=["Pebbles are car-\nried furthest."])
SHA256 = hashlib.sha256(PDF).hexdigest()
AREA = {"type": "pdf", "sha256": SHA256, "page": 2, "area": True}
AREA |= {"rects": [{"page": 2, "box": [72.0, 500.0, 300.5, 600.0]}]}


@pytest.fixture
def lab(api_for):
    return Lab(api_for)


def test_an_upload_is_read_in_the_background_and_saves_its_paper(api):
    paper = PaperFactory()

    pending = api.call("POST", "/files", query={"paper_id": paper.id}, data=PDF).json
    run_jobs()

    assert (pending["state"], pending["pages"]) == ("pending", None)
    (file,) = api.get("/files", paper_id=paper.id).json["files"]
    assert (file["id"], file["state"], file["pages"]) == (pending["id"], "ready", 2)
    assert db.session.get(FilePage, (file["id"], 2)).text == "Pebbles are carried furthest."
    assert [row["id"] for row in api.rows("reading")] == [paper.id]
    assert upload(api, PDF)["id"] == file["id"]


def test_the_content_comes_whole_or_in_ranges(api):
    path = f"/files/{upload(api, PDF, name='Kiesel ü.pdf')['id']}/content"

    whole = api.get(path)
    part = api.call("GET", path, headers={"Range": "bytes=100-199"})

    assert (whole.data, whole.mimetype) == (PDF, "application/pdf")
    assert whole.headers["Accept-Ranges"] == "bytes"
    assert (part.status_code, part.data) == (206, PDF[100:200])
    assert api.call("GET", path, headers={"Range": "bytes=-20"}).data == PDF[-20:]
    assert api.call("GET", path, headers={"Range": "bytes=999999-"}).status_code == 416


def test_a_team_has_a_file_from_its_sharing_until_its_unsharing(lab):
    file = upload(lab.editor, PDF)
    assert lab.viewer.rows("file") == []

    lab.editor.mutate("file.share", id=file["id"], team_id=lab.id)

    (row,) = lab.viewer.rows("file")
    assert (row["id"], row["space_id"], row["sha256"]) == (file["id"], lab.id, SHA256)
    assert lab.viewer.get(f"/papers/{row['paper_id']}").status_code == 200

    lab.editor.mutate("file.unshare", id=file["id"], team_id=lab.id)

    assert lab.viewer.rows("file") == lab.viewer.rows("paper") == []
    assert lab.editor.get(f"/files/{file['id']}").json["team_ids"] == []


def test_the_bytes_go_with_the_last_file_that_has_them(lab):
    first, second = upload(lab.editor, PDF), upload(lab.viewer, PDF)

    lab.editor.delete(f"/files/{first['id']}")
    run_jobs()
    assert lab.viewer.get(f"/files/{second['id']}/content").data == PDF

    lab.viewer.delete(f"/files/{second['id']}")
    run_jobs()
    assert SHA256 not in current_store().sizes()


def test_a_file_moves_to_another_paper_with_the_notes_that_were_made_in_it(api):
    wrong, right = PaperFactory().id, PaperFactory().id
    file = upload(api, PDF, paper_id=wrong)
    api.post("/notes", {"paper_id": wrong, "body": "A figure", "source": AREA})
    api.post("/notes", {"paper_id": wrong, "body": "About the other paper"})

    api.mutate("file.move", id=file["id"], paper_id=right)

    assert api.get(f"/files/{file['id']}").json["paper_id"] == right
    assert {row["body"]: row["paper_id"] for row in api.rows("note")} == {
        "A figure": right,
        "About the other paper": wrong,
    }


def test_an_area_highlight_has_a_quote_for_clients_that_know_no_sources(api):
    api.post("/notes", {"paper_id": PaperFactory().id, "body": "", "source": AREA})

    (note,) = api.rows("note")
    assert (note["source"], note["quote"]["exact"]) == (AREA, "[Area on page 2]")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ({"type": "pdf"}, "source.page is missing"),
        ({"type": "pdf", "page": 1, "area": True}, "needs a rectangle"),
        ({"type": "abstract", "page": 1}, "does not go with the type abstract"),
        ({"type": "web", "url": "javascript:alert(1)"}, "not a web address"),
    ],
)
def test_a_source_has_the_fields_of_its_type(api, source, complaint):
    reply = api.post("/notes", {"paper_id": PaperFactory().id, "body": "", "source": source})

    assert complaint in reply.json["error"]["message"]
