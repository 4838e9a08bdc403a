"""Runs queued imports, and mends those whose process died."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select, update

from postil.core.db import db, now, writing
from postil.core.errors import PostilError
from postil.core.storage_faults import explain_storage_fault
from postil.formats import FormatError, ParsedFile
from postil.imports import uploads
from postil.imports.account_reader import AccountExport
from postil.imports.batch_import import BatchImport
from postil.imports.importer import Importer, check_target
from postil.imports.jobs import ACTIVE, tended
from postil.imports.opening import open_file, run_reading
from postil.imports.report import Report
from postil.models.accounts import Account
from postil.models.imports import ImportJob

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
ABANDONED_AFTER = timedelta(seconds=40)
PREVIEW_LIFE = timedelta(days=1)
MAX_ATTEMPTS = 3
SKIPPED_KEPT = 1000
_INTERRUPTED = "The server stopped during this import. What it had stored is sound: run it again."


def run_next(stopping: Callable[[], bool] = bool) -> bool:
    """Runs one queued job to its end, or until `stopping`. False if there was none."""
    job = _claim()
    if job is None:
        return False
    job_id = job.id
    try:
        _record(job_id, **_run(job, stopping))
    except Exception as error:
        db.session.rollback()
        _record(job_id, state="failed", error=_explain(error))
    finally:
        tended.pop(job_id, None)
    return True


def _claim() -> ImportJob | None:
    runnable = ImportJob.uploaded | ImportJob.id.in_(list(tended))
    waiting = select(ImportJob).where(ImportJob.state == "queued", runnable)
    waiting = waiting.order_by(ImportJob.created_at).limit(1)
    if db.session.scalar(waiting) is None:
        return None
    with writing():
        if job := db.session.scalar(waiting):
            job.state, job.seen_at = "running", now()
            job.attempts += 1
            tended.setdefault(job.id, None)
    return job


def _run(job: ImportJob, stopping: Callable[[], bool]) -> dict[str, Any]:
    """Returns the job's last change."""
    job_id, preview, uploaded = job.id, job.preview, job.uploaded
    account = db.session.get_one(Account, job.account_id)
    check_target(account, job.target)
    with ExitStack() as cleanup:
        reading: ParsedFile | AccountExport
        if source := tended.get(job_id):
            reading = source()
        else:
            path = cleanup.enter_context(uploads.scratch_file())
            uploads.copy_out(job_id, path)
            reading = open_file(path, job.name)
        batch_import = cleanup.enter_context(BatchImport(dry_run=preview))
        importer = Importer(batch_import, account, job.target, Report())
        done = 0
        for count in run_reading(importer, reading):
            done += count
            share = reading.progress()
            total = max(done, round(done / share)) if share else None
            if not _record(job_id, format=reading.format, **_progress(importer, done, total)):
                break
            if stopping():
                again = {"state": "queued", "attempts": 0}
                return again if uploaded else {"state": "failed", "error": _INTERRUPTED}
    return _progress(importer, done, done) | {"state": "previewed" if preview else "done"}


def _progress(importer: Importer, done: int, total: int | None) -> dict[str, Any]:
    report = importer.report.as_json(most_skipped=SKIPPED_KEPT)
    return {"done": done, "total": total, "report": report, "sample": importer.sample}


def _record(job_id: str, **columns: Any) -> bool:
    """False if the job has been discarded."""
    change = update(ImportJob).where(ImportJob.id == job_id).values(**columns, seen_at=now())
    with writing():
        if columns.get("state") in ("done", "failed"):
            uploads.drop(job_id)
        return db.session.scalar(change.returning(ImportJob.id)) is not None


def _explain(error: Exception) -> str:
    if isinstance(error, FormatError):
        return str(error)
    if fault := error if isinstance(error, PostilError) else explain_storage_fault(error):
        return fault.message
    log.error("An import failed.", exc_info=error)
    return "The import failed. The server's log has the details."


def tend() -> None:
    """Vouches for this process's jobs, and deals with those that nobody vouches for."""
    ours = list(tended)
    awaits_a_worker = (ImportJob.state == "queued") & ImportJob.uploaded
    abandoned = select(ImportJob).where(
        ACTIVE, ~awaits_a_worker, ImportJob.seen_at < now() - ABANDONED_AFTER
    )
    expired = (ImportJob.state == "previewed") & (ImportJob.seen_at < now() - PREVIEW_LIFE)
    if not (
        ours or db.session.scalar(abandoned) or db.session.scalar(select(ImportJob).where(expired))
    ):
        return
    with writing():
        db.session.execute(update(ImportJob).where(ImportJob.id.in_(ours)).values(seen_at=now()))
        db.session.execute(delete(ImportJob).where(expired))
        for job in db.session.scalars(abandoned).all():
            if job.state == "running" and job.uploaded and job.attempts < MAX_ATTEMPTS:
                job.state = "queued"  # importing again changes nothing that is already there
            else:
                _record(job.id, state="failed", error=_INTERRUPTED)
        for job_id in set(ours) - set(db.session.scalars(select(ImportJob.id).where(ACTIVE))):
            tended.pop(job_id, None)
