"""The jobs that run imports."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, update

from postil.core.db import db, now, writing
from postil.formats import FormatError
from postil.imports import uploads
from postil.imports.batch_import import BatchImport
from postil.imports.importer import Importer, check_target
from postil.imports.opening import Opened, open_file, run_reading
from postil.imports.report import Report
from postil.jobs import queue
from postil.jobs.runner import JobKind, Run
from postil.models.accounts import Account
from postil.models.imports import Import

PREVIEW_LIFE = timedelta(days=1)
MAX_ATTEMPTS = 3
SKIPPED_KEPT = 1000
_INTERRUPTED = "The server stopped during this import. What it had stored is sound: run it again."

Opener = Callable[[Import], AbstractContextManager[Opened]]


def run_import(run: Run, open_source: Opener) -> bool:
    """A failure is its owner's to read, so it ends the import and is not retried. Only an import
    whose process ended starts over, which changes nothing that is already there."""
    found = db.session.get(Import, run.key)
    if found is None or found.state not in ("uploading", "queued", "running"):
        return False
    if found.state == "uploading" or run.attempt > MAX_ATTEMPTS:
        _record(run.key, state="failed", error=_INTERRUPTED)
        return False
    _record(run.key, state="running")
    try:
        last_change = _import(found, open_source, run.is_stopping)
    except Exception as error:
        db.session.rollback()
        cause = str(error) if isinstance(error, FormatError) else queue.explain(error)
        last_change = {"state": "failed", "error": cause}
    _record(run.key, **last_change)
    return bool(last_change["state"] == "queued")


def _import(found: Import, open_source: Opener, is_stopping: Callable[[], bool]) -> dict[str, Any]:
    import_id, preview, target = found.id, found.preview, found.target
    account = db.session.get_one(Account, found.account_id)
    restore = bool((found.options or {}).get("restore"))
    check_target(account, target)
    with open_source(found) as parsed, BatchImport(dry_run=preview) as batch_import:
        importer = Importer(batch_import, account, target, Report(), restore=restore)
        done = 0
        for count in run_reading(importer, parsed):
            done += count
            share = parsed.progress()
            total = max(done, round(done / share)) if share else None
            if not _record(import_id, format=parsed.format, **_progress(importer, done, total)):
                break
            if is_stopping():
                return {"state": "queued"}
    return _progress(importer, done, done) | {"state": "previewed" if preview else "done"}


def _progress(importer: Importer, done: int, total: int | None) -> dict[str, Any]:
    report = importer.report.as_json(most_skipped=SKIPPED_KEPT)
    return {"done": done, "total": total, "report": report, "sample": importer.sample}


def _record(import_id: str, **columns: Any) -> bool:
    """False if the import has been discarded."""
    change = update(Import).where(Import.id == import_id).values(columns)
    with writing():
        if columns.get("state") in ("done", "failed"):
            uploads.drop(import_id)
        return db.session.scalar(change.returning(Import.id)) is not None


@contextmanager
def _open_upload(found: Import) -> Iterator[Opened]:
    with uploads.scratch_file() as path:
        uploads.copy_out(found.id, path)
        yield open_file(path, found.name, (found.options or {}).get("encoding"))


def _delete_old_previews(_: Run) -> None:
    is_old = (Import.state == "previewed") & (Import.created_at < now() - PREVIEW_LIFE)
    with writing():
        db.session.execute(delete(Import).where(is_old))


# Two threads, so that a person's small file does not wait for a whole corpus.
import_file = JobKind("import_file", lambda run: run_import(run, _open_upload), threads=2)
delete_old_previews = JobKind("delete_old_previews", _delete_old_previews, every=timedelta(hours=1))
