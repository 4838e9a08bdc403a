import gzip
import sys
from datetime import timedelta

import pytest

from postil.api.routes import imports
from postil.core.db import now
from postil.formats import FormatError, ParsedFile
from postil.imports import importer, running, service
from postil.jobs import queue
from postil.jobs.runner import run_next
from postil.sources import venues
from tests.support.jobs import another_process, passing, run_jobs
from tests.support.papers import (
    FLOCKS,
    GLACIERS,
    counts,
    finish,
    flocks,
    import_file,
    json_lines,
    upload,
)

FILE = json_lines(FLOCKS, GLACIERS, {"year": 2025}, FLOCKS | {"venue": "JMLR"}, GLACIERS)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(importer, "CATALOGUE_BATCH", 1)
    monkeypatch.setattr(importer, "PERSONAL_BATCH", 1)


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("target", ["catalogue", "library"])
def test_a_preview_stores_nothing_and_reports_what_confirming_does(admin_api, target):
    preview = finish(admin_api, upload(admin_api, FILE, target=target, preview="true"))

    assert (preview["state"], preview["format"], preview["total"]) == ("previewed", "JSON Lines", 5)
    assert preview["sample"][:2] == [FLOCKS["title"], GLACIERS["title"]]
    assert admin_api.get("/catalogue").json["papers"] == len(admin_api.rows("paper")) == 0

    done = finish(admin_api, admin_api.post(f"/imports/{preview['id']}/confirm"))

    assert done["state"] == "done"
    assert done["report"] == preview["report"]
    assert counts(done["report"]) == (2, 1, 1, 1)
    assert done["report"]["skipped"][0]["where"] == "line 3"
    assert counts(import_file(admin_api, FILE, target=target)) == (0, 0, 4, 1)


def test_cancelling_a_preview_spares_an_import_that_another_tab_confirmed(api):
    confirmed, waiting = (finish(api, upload(api, FILE, preview="true"))["id"] for _ in range(2))
    started = api.post(f"/imports/{confirmed}/confirm")
    replies = [api.delete(f"/imports/{one}?only_preview=true") for one in (confirmed, waiting)]
    assert [reply.status_code for reply in replies] == [409, 204]
    assert finish(api, started)["state"] == "done"


def test_an_overlong_record_is_named_and_the_rest_come_in(api):
    report = import_file(
        api, json_lines(FLOCKS | {"title": "x" * 2001}, GLACIERS | {"title": "A\0B"})
    )
    assert report["skipped"] == [
        {"where": "line 1", "reason": "its title is longer than 2,000 characters"}
    ]
    assert len(api.rows("reading")) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 8, "binary"),
        (b'[{"title": ', "JSON"),
        (b"[" * 100_000, "nested"),
        (gzip.compress(b" " * 40_000_000), "expands"),
    ],
    ids=["empty", "binary", "malformed", "deep", "bomb"],
)
def test_an_unusable_file_is_refused_at_once_with_its_cause(api, content, cause):
    reply = upload(api, content, name="mine.dat")
    assert reply.status_code == 422
    assert "mine.dat" in reply.json["error"]["message"]
    assert cause in reply.json["error"]["message"]
    assert api.get("/imports").json == {"imports": []}


def test_an_upload_may_pass_the_limit_of_other_requests_but_not_its_own(api, monkeypatch):
    assert upload(api, FILE + " \n" * 2_500_000).status_code == 202
    monkeypatch.setattr(imports, "UPLOAD_BYTES", 2**20)
    reply = upload(api, FILE + "\n" * 2**20)
    assert (reply.status_code, reply.json["error"]["message"]) == (
        413,
        "The request is over the limit of 1 MB.",
    )


def test_an_account_runs_only_a_few_imports_at_once(api, admin_api):
    replies = [upload(api, FILE) for _ in range(service.CONCURRENT_IMPORTS + 1)]
    assert [reply.status_code for reply in replies] == [202] * service.CONCURRENT_IMPORTS + [429]
    assert upload(admin_api, FILE).status_code == 202
    finish(api, replies[0])
    assert upload(api, FILE).status_code == 202


def test_a_job_is_its_owners_alone_and_the_catalogue_is_the_admins(api, admin_api):
    job = upload(api, FILE).json
    assert admin_api.get(f"/imports/{job['id']}").status_code == 404
    assert upload(api, FILE, target="catalogue").status_code == 403
    assert upload(api, FILE, target="nolist").status_code == 404


@pytest.mark.usefixtures("small_batches")
def test_discarding_a_running_import_stops_it(admin_api):
    job = upload(admin_api, FILE, target="catalogue").json
    run_next(
        running.import_file, lambda: admin_api.delete(f"/imports/{job['id']}").status_code != 204
    )
    assert admin_api.get("/imports").json == {"imports": []}
    assert counts(import_file(admin_api, FILE, target="catalogue"))[1] == 1


@pytest.mark.usefixtures("small_batches")
def test_an_import_goes_on_after_a_restart(admin_api):
    reply = upload(admin_api, FILE, target="catalogue")
    run_next(running.import_file, lambda: True)
    assert admin_api.get("/catalogue").json["papers"] == 1
    assert finish(admin_api, reply)["state"] == "done"
    assert admin_api.get("/catalogue").json["papers"] == 2


def die_while_running(import_id):
    with another_process(), queue.leased("import_file", [import_id]) as (attempt,):
        attempt.has_ended = True


@pytest.mark.parametrize(("deaths", "state"), [(2, "done"), (3, "failed")])
def test_an_import_whose_process_died_is_run_again_a_few_times(api, deaths, state):
    import_id = upload(api, FILE).json["id"]
    for hours in range(deaths):
        with passing(hours=hours):
            die_while_running(import_id)

    with passing(hours=deaths):
        run_jobs()

    ended = api.get(f"/imports/{import_id}").json
    assert (ended["state"], "run it again" in (ended["error"] or "")) == (state, state == "failed")


def test_an_upload_whose_process_died_fails_and_makes_room(api, monkeypatch):
    monkeypatch.setattr(service.uploads, "keep", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        upload(api, FILE)
    assert not run_jobs()
    with passing(minutes=11):
        run_jobs()
    assert "run it again" in api.get("/imports").json["imports"][0]["error"]


def test_a_preview_is_kept_for_a_day(api, monkeypatch):
    finish(api, upload(api, FILE, preview="true"))
    for hours, left in [(23, 1), (25, 0)]:
        monkeypatch.setattr(running, "now", lambda hours=hours: now() + timedelta(hours=hours))
        running.delete_old_previews.run(None)
        assert len(api.get("/imports").json["imports"]) == left


def test_a_source_that_fails_midway_keeps_and_reports_what_it_gave(admin_api, monkeypatch):
    def records():
        yield flocks()
        raise FormatError("The service stopped answering.")

    parsed = ParsedFile("PMLR", records(), lambda: 0.5)
    monkeypatch.setattr(venues, "plan_fetch", lambda name, login: lambda: parsed)

    job = finish(admin_api, admin_api.post("/sources/fetch", {"venue": "ICML 2025"}))

    assert (job["state"], job["error"]) == ("failed", "The service stopped answering.")
    assert job["report"]["added"] == 1


@pytest.mark.usefixtures("small_batches")
def test_an_import_stops_when_the_account_is_full(api, configure):
    configure(POSTIL_ACCOUNT_MEGABYTES="1")
    papers = ({"title": f"Paper {n}", "abstract": f"w{n} " * 10_000} for n in range(40))
    job = finish(api, upload(api, json_lines(*papers)))
    assert "limit of 1 MB" in job["error"]
    assert 0 < job["report"]["added"] == len(api.rows("reading")) < 40
