"""Imports the PDFs of an account's export. Jobs read them afterwards."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from sqlalchemy import select

from postil.core.db import db, writing
from postil.core.errors import InvalidError, TooLargeError
from postil.files import uploads
from postil.files.annotations_in import notes_made_from, record_notes_made_from
from postil.imports.account_reader import ExportLine
from postil.imports.history import ImportHistory, source_key
from postil.models.files import File
from postil.records.problems import UnusableError


def add_file(
    history: ImportHistory,
    line: ExportLine,
    pdf: Callable[[str], Iterator[bytes]],
    papers: Mapping[str, str],
    notes: Mapping[str, str],
) -> None:
    """`papers` and `notes` lead from the export's ids to this server's. A line's hash gives no
    right to the bytes, which must come with it."""
    account, fields = history.account, line.fields
    own = select(File.id).where(File.owner_id == account.id, File.sha256 == fields["sha256"])
    present = db.session.scalar(own.limit(1)) is not None
    given = history.given(source_key(f"postil:files:{fields['id']}"))
    if not present and (history.restore or not given.has("files")):
        try:
            if history.dry_run:
                next(pdf(fields["stored_as"]), None)
            else:
                _record_annotations(account.id, fields, notes)
                chunks, paper_id = pdf(fields["stored_as"]), papers.get(fields["paper_id"] or "")
                uploads.upload(account, chunks, fields["name"], paper_id)
        except (UnusableError, InvalidError, TooLargeError) as error:
            history.report.skip(line.where, str(error))
            history.report.count_kind("files", "left_out")
            return
    history.offer(given, "files", present=present)
    if not history.dry_run:
        with writing():
            history.store()


def _record_annotations(account_id: str, fields: dict[str, Any], notes: Mapping[str, str]) -> None:
    """The notes that they became are in the export, as their author has since changed them."""
    made = {key: notes.get(old, old) for key, old in fields["annotations"].items()}
    with writing():
        if made and not notes_made_from(account_id, fields["sha256"]):
            record_notes_made_from(account_id, fields["sha256"], made)
