"""Imports PDFs from the server's own disk, for `postil import`."""

import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sqlalchemy import func, select

from postil.core.db import db, now
from postil.core.errors import InvalidError, TooLargeError
from postil.files import holdings, uploads
from postil.files.child import run_child
from postil.files.mutations import delete_file
from postil.files.parsing import parse_file, read_file
from postil.files.store import CHUNK_BYTES, hash_of
from postil.imports.report import Report
from postil.jobs import queue
from postil.lists.mutations import add_entries
from postil.models.accounts import Account
from postil.models.files import File
from postil.models.imports import CATALOGUE, LIBRARY
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.papers.version import storable

_POLL_SECONDS = 0.05
_NOT_A_PDF = "it is not a PDF. To import another kind of file, name it by itself."
_IN_DOUBT = "it may be a paper that is here already. The web app asks which."


def is_pdf_file(path: Path) -> bool:
    """By its name too, so that a damaged one is reported as a PDF."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(8)
    except OSError:
        start = b""
    return start.startswith(b"%PDF-") or path.suffix.lower() == ".pdf"


def files_in(folder: Path) -> list[Path]:
    """Without hidden files, such as the "._paper.pdf" that macOS leaves beside a copy."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(found)


class PdfImporter:
    def __init__(self, owner: Account, target: str, report: Report, *, dry_run: bool) -> None:
        self._owner, self._report, self._dry_run = owner, report, dry_run
        self._list_id = None if target in (CATALOGUE, LIBRARY) else target
        self._checked: set[str] = set()

    def add(self, path: Path, where: str) -> bool:
        """False if it had to be skipped."""
        try:
            if not is_pdf_file(path):
                raise InvalidError(_NOT_A_PDF)
            uploads.check_size(path.stat().st_size)
            (self._check if self._dry_run else self._add)(path, where)
        except (InvalidError, TooLargeError) as error:
            self._report.skip(where, error.message)
            return False
        except (PermissionError, FileNotFoundError) as error:
            self._report.skip(where, f"it cannot be opened ({error.strerror})")
            return False
        return True

    def _check(self, path: Path, _: str) -> None:
        with path.open("rb") as content:
            sha256 = hash_of(content)
        own = select(File.id).where(File.owner_id == self._owner.id, File.sha256 == sha256)
        is_new = sha256 not in self._checked and not db.session.scalar(own.limit(1))
        if is_new:
            run_child("parse", path.absolute())
        self._checked.add(sha256)
        self._report.count("added" if is_new else "unchanged")
        self._report.count_kind("files", "added" if is_new else "unchanged")

    def _add(self, path: Path, where: str) -> None:
        began, notes_before = now(), self._note_count()
        with path.open("rb") as content:
            chunks: Iterator[bytes] = iter(partial(content.read, CHUNK_BYTES), b"")
            file = uploads.upload(self._owner, chunks, storable(path.name))
        _wait_until_read(file)
        if file.state == "failed":
            cause = file.error or ""
            delete_file.apply(self._owner, {"id": file.id})  # The report says it instead.
            raise InvalidError(cause)
        paper = db.session.scalars(select(Paper).filter_by(id=holdings.paper_of(file))).one()
        is_new = file.created_at >= began
        if is_new:
            self._report.count("added" if paper.created_at >= began else "merged")
            self._report.count_kind("notes", "added", self._note_count() - notes_before)
        else:
            self._report.count("unchanged")
        self._report.count_kind("files", "added" if is_new else "unchanged")
        if file.candidate_ids:
            self._report.warn(where, _IN_DOUBT)
        if self._list_id:
            entry = {"list_id": self._list_id, "papers": [{"paper_id": paper.id}]}
            add_entries.apply(self._owner, entry)

    def _note_count(self) -> int:
        return db.session.scalar(select(func.count()).where(Note.author_id == self._owner.id)) or 0


def _wait_until_read(file: File) -> None:
    """It is read here, unless a running server has begun."""
    while file.state == "pending":
        with queue.leased(parse_file.name, [file.id]) as attempts:
            for attempt in attempts:
                read_file(attempt.key)
                queue.finish(attempt)
        db.session.rollback()
        db.session.refresh(file)
        if file.state == "pending":
            time.sleep(_POLL_SECONDS)
