"""A copy of a PDF with the highlights that an account can see. The stored file never changes."""

from io import BufferedReader
from typing import Any

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.files.annotations_in import TAGS, notes_made_from
from postil.files.child import run_child
from postil.files.store import local_copy
from postil.models.accounts import Account
from postil.models.files import File, FileHolding
from postil.models.notes import Note

_PDF_DATE = "D:%Y%m%d%H%M%SZ"


def open_with_notes(account: Account, file: File, sha256: str) -> BufferedReader:
    notes = _notes(account, file, sha256)
    # Of the annotations that became another owner's notes, only the shared ones are known here.
    ids = {note["id"] for note in notes}
    owners = notes_made_from(file.owner_id, sha256)
    note_ids = {key: note_id for key, note_id in owners.items() if note_id in ids}
    note_ids |= _own_note_ids(account, sha256, ids)
    db.session.rollback()
    with local_copy(sha256) as path:
        target = path.with_name("annotated.pdf")
        run_child("write_annotations", path, target=str(target), notes=notes, note_ids=note_ids)
        return target.open("rb")


def _own_note_ids(account: Account, sha256: str, written: set[str]) -> dict[str, str]:
    """An annotation whose note lives on another paper is left as it is."""
    made = notes_made_from(account.id, sha256)
    live = select(Note.id).where(Note.id.in_(made.values()), access.note_is_readable(account))
    elsewhere = set(db.session.scalars(live)) - written
    return {key: note_id for key, note_id in made.items() if note_id not in elsewhere}


def _notes(account: Account, file: File, sha256: str) -> list[dict[str, Any]]:
    """The threads that begin with a quote, or at a place in this file."""
    papers = select(FileHolding.paper_id).where(
        FileHolding.file_id == file.id, FileHolding.space_id.in_(access.spaces_of(account))
    )
    readable = select(Note, Account.name).join(Account, Account.id == Note.author_id)
    readable = readable.where(Note.paper_id.in_(papers), access.note_is_readable(account))
    order = (Note.parent_id.is_not(None), Note.created_at, Note.id)
    notes: dict[str, dict[str, Any]] = {}
    for note, author in db.session.execute(readable.order_by(*order)):
        source = note.source or {}
        here = source if source.get("sha256") == sha256 else {}
        if note.quote or source.get("type") == "pdf" or note.parent_id in notes:
            notes[note.id] = {
                "id": note.id,
                "parent_id": note.parent_id,
                "author": author,
                "body": note.body,
                "kind": _kind(note),
                "colour": note.colour or "yellow",
                "quote": note.quote,
                "page": here.get("page"),
                "rects": here.get("rects", []),
                "created_at": note.created_at.strftime(_PDF_DATE),
                "updated_at": note.updated_at.strftime(_PDF_DATE),
            }
    return list(notes.values())


def _kind(note: Note) -> str:
    if (note.source or {}).get("area"):
        return "Square"
    if not note.quote:
        return "Text"
    return next((kind for kind, tag in TAGS.items() if tag in note.tags), "Highlight")
