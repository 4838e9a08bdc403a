from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.core.errors import NotFoundError
from postil.models.accounts import Account
from postil.models.notes import Note, Revision

_NO_SUCH_NOTE = "There is no such note, or you no longer have access to it."


def notes_on(account: Account, paper_id: str) -> Sequence[Note]:
    paper = access.paper(account, paper_id)
    readable = select(Note).where(Note.paper_id == paper.id, access.note_is_readable(account))
    return db.session.scalars(readable.order_by(Note.created_at, Note.id)).all()


def readable_note(account: Account, note_id: str) -> Note:
    note = access.note(account, note_id)
    if not access.may_read_text(account, note):
        raise NotFoundError(_NO_SUCH_NOTE)
    return note


def history(account: Account, note_id: str, limit: int, offset: int) -> list[dict[str, Any]]:
    """The texts that the note has had, the present one first. They are its author's alone."""
    note = access.note_for_history(account, note_id)
    present = [{"id": note.lineage[0], "body": note.body, "saved_at": note.updated_at}]
    earlier = db.session.execute(
        select(Revision.name.label("id"), Revision.body, Revision.saved_at)
        .where(Revision.note_id == note.id, Revision.superseded)
        .order_by(Revision.number.desc())
        .offset(max(offset - 1, 0))
        .limit(limit)
    ).mappings()
    return [*(present if offset == 0 else []), *map(dict, earlier)][:limit]
