"""Deletes the bytes that no file refers to."""

from contextlib import AbstractContextManager

from sqlalchemy import exists, select

from postil.core.db import db
from postil.core.locks import named_lock
from postil.files.store import current_store
from postil.jobs import queue
from postil.jobs.runner import JobKind, Run
from postil.models.files import File


def no_deletions() -> AbstractContextManager[bool]:
    """Waits for a deletion that is under way, and holds off others."""
    return named_lock("files", wait=True)


def delete_if_unused(sha256: str | None) -> None:
    if sha256:
        queue.add(delete_content.name, [sha256])


def _delete_content(run: Run) -> None:
    with no_deletions():
        if not db.session.scalar(select(exists().where(File.sha256 == run.key))):
            current_store().delete(run.key)


delete_content = JobKind("delete_content", _delete_content)
