import random
import shutil

import pytest

from postil.admin.erasure import erase_private_data
from postil.core.db import db
from postil.core.errors import SetupError
from postil.core.settings import current_settings
from postil.files.cleanup import backup_lock
from postil.files.store import current_store, name_of
from postil.models.accounts import Account
from postil.operations.backup import back_up, backups
from postil.operations.backup_files import store_beside
from postil.operations.diagnose_files import diagnose_files
from postil.operations.restore import restore
from tests.support.factories import AccountFactory, PaperFactory
from tests.support.jobs import passing, run_jobs
from tests.support.lab import Lab
from tests.support.minio import minio
from tests.support.pdfs import paper_pdf, upload

PDF, OTHER = paper_pdf(), paper_pdf("Sorting Shells by Their Sound", abstract="We listen.")


@pytest.fixture(autouse=True)
def _empty_folders(configure, tmp_path):
    configure(POSTIL_BACKUP_DIR=str(tmp_path / "backups"))
    shutil.rmtree(current_settings().data / "files", ignore_errors=True)


def content_of(api, file):
    return api.get(f"/files/{file['id']}/content").data


def problems():
    return " ".join(text for level, text in diagnose_files() if level == "problem")


def test_files_live_in_s3_and_are_backed_up_from_there(api, api_for, account, configure, tmp_path):
    large = PDF + b"%" + random.Random(1).randbytes(6 * 2**20).hex().encode() + b"\n" + PDF[-40:]
    with minio(tmp_path / "minio") as settings:
        configure(**settings)
        file = upload(api, large)
        path, part = f"/files/{file['id']}/content", {"Range": "bytes=5000000-7000000"}

        assert (file["state"], content_of(api, file)) == ("ready", large)
        assert api.call("GET", path, headers=part).data == large[5_000_000:7_000_001]
        assert not (current_settings().data / "files").exists()

        backup = back_up("manual")
        api.delete(f"/files/{file['id']}")
        run_jobs()
        assert current_store().sizes() == {}
        restore(backup)
        api = api_for(account)
        assert (content_of(api, file), problems()) == (large, "")

        configure(AWS_SECRET_ACCESS_KEY="another")
        assert "refuses the server's keys" in problems()
        assert api.call("POST", "/files", data=PDF).status_code == 503
        with pytest.raises(SetupError, match="was written, but not all its PDFs"):
            back_up("manual", tmp_path)


def test_s3_needs_its_keys(configure):
    with pytest.raises(SetupError, match="needs AWS_ACCESS_KEY_ID"):
        configure(POSTIL_FILES_URL="s3://papers")


def test_a_backup_copies_only_new_files_and_a_restore_can_be_undone(api, api_for, account):
    first = upload(api, PDF)
    backup = back_up("manual")
    copy = store_beside(backup).folder / name_of(first["sha256"])
    written = copy.stat()
    api.delete(f"/files/{first['id']}")
    second = upload(api, OTHER)

    replaced = restore(backup)
    run_jobs()
    assert content_of(api_for(account), first) == PDF
    assert list(current_store().sizes()) == [first["sha256"]]

    restore(replaced)
    assert content_of(api_for(account), second) == OTHER
    assert (copy.stat().st_ino, copy.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)


def test_a_deleted_file_waits_for_a_running_backup_and_leaves_with_the_last_one(api, configure):
    configure(POSTIL_DAILY_BACKUPS="2")
    file = upload(api, PDF)
    copies = store_beside(back_up("daily"))
    with backup_lock():
        api.delete(f"/files/{file['id']}")
        run_jobs()
        assert file["sha256"] in current_store().sizes()
    with passing(minutes=2):
        run_jobs()
    assert current_store().sizes() == {}

    back_up("daily")
    assert list(copies.sizes()) == [file["sha256"]]
    back_up("daily")
    assert (copies.sizes(), len(backups())) == ({}, 2)


def test_a_damaged_file_is_reported_never_backed_up_and_mended_by_an_upload(api):
    file = upload(api, PDF)
    (current_store().folder / name_of(file["sha256"])).write_bytes(PDF[:100])

    assert "1 of 1 PDFs are missing" in problems()
    assert store_beside(back_up("manual")).sizes() == {}

    assert upload(api, PDF)["id"] == file["id"]
    assert (content_of(api, file), problems()) == (PDF, "")


def test_erasing_an_account_takes_its_private_files_and_leaves_a_teams(api_for):
    lab = Lab(api_for)
    upload(lab.editor, PDF)
    shared = upload(lab.editor, OTHER, team_id=lab.id)

    erase_private_data(db.session.get(Account, lab.editor.account_id))
    run_jobs()

    assert list(current_store().sizes()) == [shared["sha256"]]
    assert content_of(lab.viewer, shared) == OTHER


def test_files_follow_a_merge_and_its_undoing(api, api_for):
    admin, kept, merged = api_for(AccountFactory(admin=True)), PaperFactory().id, PaperFactory().id
    upload(api, PDF, paper_id=merged)

    merge = admin.post("/admin/merges", {"keep_id": kept, "merge_id": merged}).json
    assert [row["paper_id"] for row in api.rows("file")] == [kept]

    admin.post(f"/admin/merges/{merge['id']}/undo")
    assert [row["paper_id"] for row in api.rows("file")] == [merged]


def test_nothing_tells_that_someone_else_has_a_file_and_no_public_page_has_one(api_for, api):
    lab, paper_id = Lab(api_for), PaperFactory().id
    first = lab.editor.call("POST", "/files", query={"paper_id": paper_id}, data=PDF).json
    run_jobs()

    second = api.call("POST", "/files", query={"paper_id": paper_id}, data=PDF).json

    assert {name for name in first if first[name] != second[name]} == {
        "id",
        "owner_id",
        "created_at",
    }
    assert [one["id"] for one in api.get("/files", paper_id=paper_id).json["files"]] == [
        second["id"]
    ]

    lab.editor.mutate("file.share", id=first["id"], team_id=lab.id)
    lab.editor.mutate("entry.add", list_id=lab.list_id, papers=[{"paper_id": paper_id}])
    link = lab.owner.put(f"/lists/{lab.list_id}/links/public").json["public"]
    page = api_for(None).get(f"/public/{link.split('/')[-1]}").text
    assert api.get(f"/papers/{paper_id}").json["title"] in page
    assert first["id"] not in page
    assert first["sha256"] not in page
