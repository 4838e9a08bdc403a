"""Imports that run in the background: starting, confirming and listing them."""

import shutil
from collections.abc import Callable, Sequence
from typing import IO, Any

from blinker import Signal
from sqlalchemy import ColumnElement, delete, func, select

from postil.core.db import db, now, writing
from postil.core.errors import ConflictError, InvalidError, NotFoundError, RateLimitedError
from postil.core.limits import NAME_CHARACTERS
from postil.core.validation import one_line
from postil.formats import FormatError, ParsedFile
from postil.imports import uploads
from postil.imports.importer import CATALOGUE, check_target
from postil.imports.opening import open_file
from postil.imports.report import Report
from postil.models.accounts import Account
from postil.models.imports import ImportJob
from postil.papers.version import storable

CONCURRENT_IMPORTS = 3
WAITING_PREVIEWS = 5
JOBS_LISTED = 50
ACTIVE = ImportJob.state.in_(("uploading", "queued", "running"))

queued = Signal()
# The jobs that this process looks after, each with its source of records if it has no upload.
tended: dict[str, Callable[[], ParsedFile] | None] = {}


def start_upload(
    account: Account, name: str, content: IO[bytes], target: str, *, preview: bool
) -> ImportJob:
    """A file that is unusable as a whole is refused at once."""
    job = _create(account, name, target=target, preview=preview, uploaded=True, state="uploading")
    job_id, name = job.id, job.name
    tended[job_id] = None
    try:
        with uploads.scratch_file() as path:
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
            format_name = open_file(path, name).format
            uploads.keep(job_id, path)
    except Exception as error:
        with writing():
            db.session.execute(delete(ImportJob).where(ImportJob.id == job_id))
        if isinstance(error, FormatError):
            raise InvalidError(str(error), "unreadable") from error
        raise
    finally:
        tended.pop(job_id, None)
    with writing() as transaction:
        job.format, job.state = format_name, "queued"
        transaction.after_commit.append(queued.send)
    return job


def start_source(account: Account, name: str, open_reading: Callable[[], ParsedFile]) -> ImportJob:
    """Imports into the catalogue whatever `open_reading`, called in the background, gives."""
    job = _create(account, name, target=CATALOGUE, uploaded=False, state="queued")
    tended[job.id] = open_reading
    queued.send()
    return job


def _create(account: Account, name: str, **columns: Any) -> ImportJob:
    with writing():
        check_target(account, columns["target"])
        _check_room(account)
        name = one_line(storable(name))[:NAME_CHARACTERS] or "the file"
        job = ImportJob(account_id=account.id, name=name, report=Report().as_json(), **columns)
        db.session.add(job)
        _forget_beyond(account, WAITING_PREVIEWS, ImportJob.state == "previewed")
        _forget_beyond(account, JOBS_LISTED, ~ACTIVE)
    return job


def _check_room(account: Account) -> None:
    running = select(func.count()).where(ImportJob.account_id == account.id, ACTIVE)
    if db.session.execute(running).scalar_one() >= CONCURRENT_IMPORTS:
        message = f"You have {CONCURRENT_IMPORTS} imports under way. Wait for one to finish."
        raise RateLimitedError(message, retry_after=5)


def _forget_beyond(account: Account, newest: int, condition: ColumnElement[bool]) -> None:
    own = select(ImportJob.id).where(ImportJob.account_id == account.id, condition)
    old = db.session.scalars(own.order_by(ImportJob.created_at.desc()).offset(newest)).all()
    db.session.execute(delete(ImportJob).where(ImportJob.id.in_(old)))


def _visible_to(account: Account) -> ColumnElement[bool]:
    own = ImportJob.account_id == account.id
    return own | (ImportJob.target == CATALOGUE) if account.admin else own


def jobs_of(account: Account) -> Sequence[ImportJob]:
    """Its own, and for an admin all those into the catalogue. Newest first."""
    query = select(ImportJob).where(_visible_to(account), ImportJob.state != "uploading")
    return db.session.scalars(query.order_by(ImportJob.created_at.desc()).limit(JOBS_LISTED)).all()


def find(account: Account, job_id: str) -> ImportJob:
    job = db.session.scalar(select(ImportJob).where(ImportJob.id == job_id, _visible_to(account)))
    if job is None:
        raise NotFoundError("There is no such import. A preview is kept for a day.")
    return job


def confirm(account: Account, job_id: str) -> ImportJob:
    """Runs a previewed import for real. Confirming twice does no more than once."""
    with writing() as transaction:
        job = find(account, job_id)
        if not job.preview:
            return job
        if job.state != "previewed":
            raise ConflictError("This import has no finished preview to confirm.")
        check_target(account, job.target)
        _check_room(account)
        job.preview, job.state, job.report = False, "queued", Report().as_json()
        job.done = job.attempts = 0
        job.seen_at = now()
        transaction.after_commit.append(queued.send)
    return job


def discard(account: Account, job_id: str) -> None:
    """A running import stops after its present batch. What it has stored stays."""
    with writing():
        db.session.delete(find(account, job_id))
