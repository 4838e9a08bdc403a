"""An account's export together with its PDFs, as a zip file."""

import re
import shutil
from contextlib import suppress
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import orjson
from sqlalchemy import select

from postil.core.db import db
from postil.exports.account import export_account
from postil.exports.account_lines import LINES_NAME, PDF_FOLDER
from postil.files.annotations_in import notes_made_from
from postil.files.store import CHUNK_BYTES, MissingContentError, current_store
from postil.models.accounts import Account
from postil.models.files import File, FileHolding

_NAME_BYTES = 150


def write_archive(account: Account, target: IO[bytes]) -> None:
    """Teammates' files stay behind. One that the storage has lost is still named in the lines."""
    files = _file_lines(account)
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        with archive.open(LINES_NAME, "w", force_zip64=True) as lines:
            lines.writelines(export_account(account))
            lines.writelines(orjson.dumps(line) + b"\n" for line in files)
        db.session.rollback()
        archive.compresslevel = 0  # PDFs are compressed already.
        for name, sha256 in {line["stored_as"]: line["sha256"] for line in files}.items():
            with (
                suppress(MissingContentError),
                current_store().open(sha256) as content,
                archive.open(f"{PDF_FOLDER}/{name}", "w") as copy,
            ):
                shutil.copyfileobj(content, copy, CHUNK_BYTES)


def _file_lines(account: Account) -> list[dict[str, Any]]:
    own = select(File, FileHolding.paper_id).join(FileHolding)
    own = own.where(FileHolding.space_id == account.id, File.sha256.is_not(None))
    return [
        {
            "kind": "file",
            "id": file.id,
            "paper_id": paper_id,
            "name": file.name,
            "sha256": file.sha256,
            "stored_as": _stored_as(file),
            "annotations": notes_made_from(account.id, file.sha256 or ""),
        }
        for file, paper_id in db.session.execute(own.order_by(File.created_at)).all()
    ]


def _stored_as(file: File) -> str:
    """A name that its owner knows, and that every file system takes."""
    stem = re.sub(r"[^\w ,()-]+", " ", file.name.removesuffix(".pdf")).strip() or "paper"
    return f"{stem.encode()[:_NAME_BYTES].decode(errors='ignore')} {(file.sha256 or '')[:12]}.pdf"
