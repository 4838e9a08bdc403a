import io
import signal
import subprocess
import zlib

import pytest
from pypdf import PdfWriter

from postil import quota
from postil.core.limits import PDF_BYTES, PDF_PAGES
from postil.files import child
from postil.files.parsing import read_file
from postil.files.store import current_store
from tests.support.factories import PaperFactory
from tests.support.jobs import run_jobs
from tests.support.pdfs import paper_pdf, paragraph, pdf_of, upload

PDF = paper_pdf()


def encrypted(password):
    writer, saved = PdfWriter(clone_from=io.BytesIO(PDF)), io.BytesIO()
    writer.encrypt(password, "the owner's", algorithm="RC4-128")
    writer.write(saved)
    return saved.getvalue()


def with_drawing(drawing):
    """One page, drawn by these operators."""
    packed = zlib.compress(drawing)
    stream = b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b" % (len(packed), packed)
    return pdf_of([]).replace(b"<< /Length 0 >>\nstream\n", stream)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: PDF[:200], "is damaged"),
        (lambda: b"PK\x03\x04 a Word file", "is not a PDF"),
        (lambda: b"<!DOCTYPE html><title>Sign in</title>", "is a web page"),
        (lambda: encrypted("secret"), "encrypted with a password"),
        (lambda: encrypted("").replace(b"/Standard", b"/Publishr"), "for one program (DRM)"),
        (lambda: pdf_of(*[[]] * (PDF_PAGES + 1)), "2,001 pages, over the limit of 2,000"),
    ],
)
def test_an_unreadable_file_says_why_and_leaves_nothing_behind(api, make, cause):
    stored = current_store().sizes()

    file = upload(api, make())

    assert (file["state"], cause in file["error"]) == ("failed", True), file["error"]
    assert api.get(f"/files/{file['id']}/content").json["error"]["message"] == file["error"]
    assert (api.rows("paper"), current_store().sizes()) == ([], stored)


def test_an_empty_or_oversized_file_is_refused_before_it_is_read(api):
    too_long = {"CONTENT_LENGTH": str(PDF_BYTES + 1)}

    empty = api.call("POST", "/files", data=b"")
    oversized = api.call("POST", "/files", data=PDF, environ_overrides=too_long)

    assert empty.json["error"]["message"] == "This file is empty."
    assert oversized.json["error"]["message"] == "This PDF is over the limit of 200 MB."


def test_a_file_that_opens_without_a_password_is_read_and_takes_highlights(api):
    file = upload(api, b"Junk from a mail program\r\n" + encrypted(""))
    quote = {"exact": "We count the pebbles on eleven beaches"}
    api.post("/notes", {"paper_id": file["paper_id"], "body": "", "quote": quote})

    assert b"/Highlight" in api.get(f"/files/{file['id']}/content", notes="true").data


def test_broken_properties_and_a_script_do_not_keep_a_file_from_being_read(api):
    script = b"/OpenAction << /S /JavaScript /JS (while(true){}) >> /Pages"
    content = PDF.replace(b"/Pages", script, 1)
    content = content.replace(b"/Root", b"/Info << /Title <FEFFD800> >> /Root")

    assert upload(api, content)["state"] == "ready"


def test_a_file_whose_reading_is_stopped_with_the_server_is_read_later(api, monkeypatch):
    class Stopped(subprocess.Popen):
        def communicate(self, *given, **options):
            self.send_signal(signal.SIGTERM)
            return super().communicate(*given, **options)

    monkeypatch.setattr(child.subprocess, "Popen", Stopped)
    file_id = api.call("POST", "/files", data=PDF).json["id"]
    with pytest.raises(RuntimeError, match="cut short"):
        read_file(file_id)
    monkeypatch.undo()

    run_jobs()

    assert api.get(f"/files/{file_id}").json["state"] == "ready"


def test_a_scan_is_kept_and_says_that_it_has_no_text(api):
    file = upload(api, with_drawing(b"0 0 99 99 re f"), name="scan.pdf")

    assert (file["state"], file["pages"], file["has_text"]) == ("ready", 1, False)


def test_a_small_file_that_needs_much_memory_or_time_is_stopped(api, monkeypatch):
    bomb = with_drawing(b"BT /F1 9 Tf (a) Tj ET " * 3_000_000)

    monkeypatch.setattr(child, "MEGABYTES", 400)
    assert "400 MB of memory" in upload(api, bomb)["error"]
    monkeypatch.undo()
    monkeypatch.setattr(child, "SECONDS", 1)
    assert "took over 1 seconds" in upload(api, bomb)["error"]


def test_files_stop_short_of_the_quota_so_that_notes_still_fit(api, configure):
    configure(POSTIL_ACCOUNT_MEGABYTES="1")
    paper_id = PaperFactory().id
    first = upload(api, PDF + b" " * 600_000, paper_id=paper_id)

    refused = api.call("POST", "/files", data=PDF + b" " * 420_000)

    assert (refused.status_code, refused.json["error"]["code"]) == (413, "quota")
    assert api.post("/notes", {"paper_id": paper_id, "body": "Still"}).status_code == 201
    api.delete(f"/files/{first['id']}")
    assert api.call("POST", "/files", data=PDF + b" " * 420_000).status_code == 201


def test_a_files_text_counts_towards_the_quota(api, account):
    content = pdf_of(*[paragraph("Pebbles roll down the beach. " * 100)] * 3)
    paper_id, before = PaperFactory().id, quota.stored_size(account)

    upload(api, content, paper_id=paper_id)

    assert quota.stored_size(account) - before > len(content) + 8000
