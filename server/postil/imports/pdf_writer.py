"""Stores the PDFs that a library brings. A job reads each of them afterwards."""

import time
from collections.abc import Iterator
from functools import partial
from hashlib import sha256

from sqlalchemy import select

from postil import quota
from postil.core.db import db, writing
from postil.core.errors import InvalidError, TooLargeError
from postil.core.limits import PDF_BYTES
from postil.files import uploads
from postil.files.parsing import parse_file
from postil.files.store import CHUNK_BYTES, scratch_folder
from postil.formats.zotero.reading import READ_ERRORS
from postil.imports.history import ImportHistory
from postil.jobs import queue
from postil.models.files import File, FileHolding
from postil.records.record import AttachmentRecord, Opener

# Readers allow some bytes of junk before a PDF's header.
_HEADER_WITHIN = 1024
# Measuring an account reads all of its text, which is too slow to do for each file.
_SECONDS_BETWEEN_MEASURES = 60


def inspect(attachment: AttachmentRecord) -> None:
    """Gives it its hash, which highlights need before it is stored, or else its problem."""
    if attachment.open is None:
        return
    digest, size = sha256(), 0
    try:
        for chunk in _chunks(attachment.open):
            if not size and b"%PDF-" not in chunk[:_HEADER_WITHIN]:
                break
            size += len(chunk)
            digest.update(chunk)
            if size > PDF_BYTES:
                attachment.problem = f"is over the limit of {PDF_BYTES // 2**20} MB"
                return
    except READ_ERRORS as error:
        attachment.problem = _unreadable(error)
        return
    if size:
        attachment.sha256, attachment.size = digest.hexdigest(), size
    else:
        attachment.problem = "is not really a PDF"


def _chunks(opener: Opener) -> Iterator[bytes]:
    with opener() as file:
        yield from iter(partial(file.read, CHUNK_BYTES), b"")


def _unreadable(error: Exception) -> str:
    return f"cannot be read ({getattr(error, 'strerror', None) or 'it is damaged'})"


class PdfWriter:
    def __init__(self, history: ImportHistory) -> None:
        self._history = history
        self._account = history.account
        self._room: int | None = None
        self._measured_at: float | None = None

    def add(self, paper_id: str, keys: tuple[str, ...], pdf: AttachmentRecord, where: str) -> None:
        """`keys` are those of the paper's history."""
        history, name = self._history, pdf.sha256 or ""
        is_there = self._is_there(paper_id, name)
        is_wanted = not is_there and (
            history.restore or not history.given(*keys).has("files", name)
        )
        problem = None
        if is_wanted and not self._take_room(pdf.size):
            problem = "does not fit in your account: an admin can raise its limit"
        elif is_wanted and not history.dry_run:
            problem = self._store(paper_id, pdf)
        if problem:
            history.report.count_kind("files", "left_out")
            history.report.warn(where, f"its attachment “{pdf.title}” {problem}")
        else:
            history.offer(history.given(*keys), "files", name, present=is_there)

    def _is_there(self, paper_id: str, content_hash: str) -> bool:
        own = (File.sha256 == content_hash) & (File.owner_id == self._account.id)
        held = select(FileHolding.paper_id).join(File).where(own)
        return paper_id in db.session.scalars(held).all()

    def _take_room(self, size: int) -> bool:
        moment = time.monotonic()
        is_old = self._measured_at is None or (
            moment - self._measured_at > _SECONDS_BETWEEN_MEASURES and not self._history.dry_run
        )
        if is_old:
            self._room, self._measured_at = quota.room_for_files(self._account), moment
        if self._room is None:
            return True
        if size > self._room:
            return False
        self._room -= size
        return True

    def _store(self, paper_id: str, pdf: AttachmentRecord) -> str | None:
        """Gives what went wrong, if anything."""
        assert pdf.open
        with scratch_folder() as folder:
            try:
                content = uploads.receive(_chunks(pdf.open), folder)
            except (*READ_ERRORS, InvalidError, TooLargeError) as error:
                return _unreadable(error)
            with writing():
                columns = {"sha256": content.sha256, "size": content.size}
                file_id = uploads.new_file(self._account, pdf.title, paper_id, **columns).id
                queue.add(parse_file.name, [file_id], delay=uploads.TIME_TO_STORE)
            uploads.store(content, then_read=file_id)
        return None
