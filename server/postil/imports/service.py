"""Imports that run in the background: starting, confirming and listing them."""

import shutil
from collections.abc import Sequence
from datetime import timedelta
from typing import IO, Any

from sqlalchemy import ColumnElement, delete, func, select

from postil import access
from postil.core.db import db, writing
from postil.core.errors import ConflictError, InvalidError, NotFoundError, RateLimitedError
from postil.core.limits import NAME_CHARACTERS
from postil.core.validation import one_line
from postil.formats import FormatError
from postil.imports import uploads
from postil.imports.account_reader import AccountExport
from postil.imports.importer import check_target
from postil.imports.opening import open_file
from postil.imports.report import Report
from postil.imports.running import import_file
from postil.jobs import queue
from postil.models.accounts import Account
from postil.models.imports import LIBRARY, Import
from postil.papers.version import storable

CONCURRENT_IMPORTS = 3
WAITING_PREVIEWS = 5
IMPORTS_LISTED = 50
ACTIVE = Import.state.in_(("uploading", "queued", "running"))
# An upload that is not stored by then has lost its process, and its job says so.
_TIME_TO_STORE = timedelta(minutes=10)


def start_upload(
    account: Account, name: str, content: IO[bytes], target: str, *, preview: bool, **options: Any
) -> Import:
    """A file that is unusable as a whole is refused at once."""
    with writing():
        started = create(
            account, name, target=target, preview=preview, options=options, state="uploading"
        )
        queue.add(import_file.name, [started.id], delay=_TIME_TO_STORE)
    import_id, name = started.id, started.name
    try:
        with uploads.scratch_file() as path:
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
            parsed = open_file(path, name, options.get("encoding"))
            uploads.keep(import_id, path)
    except Exception as error:
        with writing():
            db.session.execute(delete(Import).where(Import.id == import_id))
        if isinstance(error, FormatError):
            raise InvalidError(str(error), "unreadable") from error
        raise
    with writing():
        started.format, started.state = parsed.format, "queued"
        if isinstance(parsed, AccountExport):
            started.target = LIBRARY
        queue.add(import_file.name, [import_id])
    return started


def create(account: Account, name: str, **columns: Any) -> Import:
    """The caller adds the job that runs it, in the same transaction."""
    with writing():
        check_target(account, columns["target"])
        _check_room(account)
        name = one_line(storable(name))[:NAME_CHARACTERS] or "the file"
        created = Import(account_id=account.id, name=name, report=Report().as_json(), **columns)
        db.session.add(created)
        _forget_beyond(account, WAITING_PREVIEWS, Import.state == "previewed")
        _forget_beyond(account, IMPORTS_LISTED, ~ACTIVE)
    return created


def _check_room(account: Account) -> None:
    running = select(func.count()).where(Import.account_id == account.id, ACTIVE)
    if db.session.execute(running).scalar_one() >= CONCURRENT_IMPORTS:
        message = f"You have {CONCURRENT_IMPORTS} imports under way. Wait for one to finish."
        raise RateLimitedError(message, retry_after=5)


def _forget_beyond(account: Account, newest: int, condition: ColumnElement[bool]) -> None:
    own = select(Import.id).where(Import.account_id == account.id, condition)
    old = db.session.scalars(own.order_by(Import.created_at.desc()).offset(newest)).all()
    db.session.execute(delete(Import).where(Import.id.in_(old)))


def imports_of(account: Account) -> Sequence[Import]:
    """Newest first."""
    stored = select(Import).where(access.import_is_visible(account), Import.state != "uploading")
    newest = stored.order_by(Import.created_at.desc()).limit(IMPORTS_LISTED)
    return db.session.scalars(newest).all()


def find(account: Account, import_id: str) -> Import:
    visible = select(Import).where(access.import_is_visible(account))
    found = db.session.scalar(visible.where(Import.id == import_id))
    if found is None:
        raise NotFoundError("There is no such import. A preview is kept for a day.")
    return found


def confirm(account: Account, import_id: str) -> Import:
    """Runs a previewed import for real. Confirming twice does no more than once."""
    with writing():
        found = find(account, import_id)
        if not found.preview:
            return found
        if found.state != "previewed":
            raise ConflictError("This import has no finished preview to confirm.")
        check_target(account, found.target)
        _check_room(account)
        found.preview, found.state, found.done = False, "queued", 0
        found.report = Report().as_json()
        queue.add(import_file.name, [import_id])
    return found


def discard(account: Account, import_id: str, *, only_preview: bool) -> None:
    """A running import stops after its present batch. What it has stored stays."""
    with writing():
        found = find(account, import_id)
        if only_preview and not found.preview:
            raise ConflictError("This import has been confirmed, so it is no longer a preview.")
        db.session.delete(found)
