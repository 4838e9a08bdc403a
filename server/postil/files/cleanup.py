"""Deletes the bytes that no file refers to."""

from contextlib import AbstractContextManager
from datetime import timedelta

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


def backup_lock(*, wait: bool = True) -> AbstractContextManager[bool]:
    """Held by a backup or a restore. Deletions are put off meanwhile, and uploads go on."""
    return named_lock("backup", wait=wait)


def sizes_in_use() -> dict[str, int]:
    """Of the files that have been read, by hash."""
    ready = select(File.sha256, File.size).where(File.state == "ready")
    return {sha256 or "": size or 0 for sha256, size in db.session.execute(ready)}


def delete_if_unused(sha256: str | None) -> None:
    if sha256:
        queue.add(delete_content.name, [sha256])


def _delete_content(run: Run) -> timedelta | None:
    with backup_lock(wait=False) as is_free:
        if not is_free:
            return timedelta(minutes=1)
        with no_deletions():
            if not db.session.scalar(select(exists().where(File.sha256 == run.key))):
                current_store().delete(run.key)
    return None


delete_content = JobKind("delete_content", _delete_content)
