"""Takes a PDF in. Its bytes are stored outside the write lock, and a job reads them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from sqlalchemy import select

from postil import access, quota
from postil.core.db import db, writing
from postil.core.errors import InvalidError, TooLargeError
from postil.core.limits import NAME_CHARACTERS, PDF_BYTES
from postil.core.validation import one_line
from postil.files import holdings
from postil.files.cleanup import no_deletions
from postil.files.parsing import parse_file
from postil.files.store import current_store, scratch_folder
from postil.jobs import queue
from postil.models.accounts import Account
from postil.models.files import File, FileHolding

# If the process ends while it stores the bytes, the job finds them missing after this time.
TIME_TO_STORE = timedelta(hours=1)


@dataclass(frozen=True)
class Content:
    path: Path
    sha256: str
    size: int


def check_size(size: int | None) -> None:
    if size and size > PDF_BYTES:
        raise TooLargeError(f"This PDF is over the limit of {PDF_BYTES // 2**20} MB.")


def receive(chunks: Iterable[bytes], folder: Path) -> Content:
    path, digest, size = folder / "received.pdf", hashlib.sha256(), 0
    with path.open("wb") as copy:
        for chunk in chunks:
            size += len(chunk)
            check_size(size)
            digest.update(chunk)
            copy.write(chunk)
    if not size:
        raise InvalidError("This file is empty.")
    return Content(path, digest.hexdigest(), size)


def upload(
    account: Account,
    chunks: Iterable[bytes],
    name: str = "",
    paper_id: str | None = None,
    team_id: str | None = None,
) -> File:
    """The same bytes again give the file that the account already has."""
    check_access(account, paper_id, team_id)
    db.session.rollback()  # A slow upload holds no connection.
    with scratch_folder() as folder:
        content = receive(chunks, folder)
        with writing():
            paper_id = check_access(account, paper_id, team_id)
            file = _same_file(account, content.sha256, paper_id)
            if file is None:
                quota.charge_file(account, content.size)
                file = new_file(account, name, paper_id, sha256=content.sha256, size=content.size)
                queue.add(parse_file.name, [file.id], delay=TIME_TO_STORE)
            if team_id:
                holdings.put_in(file, team_id, holdings.paper_of(file))
        file_id, is_pending = file.id, file.state == "pending"
        store(content, then_read=file_id if is_pending else None)
    return access.file(account, file_id)


def check_access(account: Account, paper_id: str | None, team_id: str | None) -> str | None:
    """Returns the paper's own id, where it was named by an alias."""
    if team_id:
        access.team_membership(account, team_id, "editor")
    return access.paper(account, paper_id).id if paper_id else None


def new_file(account: Account, name: str, paper_id: str | None, **columns: object) -> File:
    name = one_line(name.replace("\\", "/").rpartition("/")[2])[-NAME_CHARACTERS:]
    file = File(owner_id=account.id, name=name, state="pending", **columns)
    db.session.add(file)
    db.session.flush()
    holdings.put_in(file, account.id, paper_id)
    return file


def store(content: Content, then_read: str | None) -> None:
    """Call it once a file refers to the content, so that no later deletion takes it."""
    db.session.rollback()
    try:
        with no_deletions():
            pass
        with content.path.open("rb") as source:
            current_store().put(content.sha256, source)
    finally:
        if then_read:
            queue.add(parse_file.name, [then_read])


def _same_file(account: Account, sha256: str, paper_id: str | None) -> File | None:
    same = select(File).join(FileHolding).where(FileHolding.space_id == account.id)
    if paper_id:
        same = same.where(FileHolding.paper_id == paper_id)
    return db.session.scalar(same.where(File.sha256 == sha256).order_by(File.created_at).limit(1))
