from sqlalchemy import select

from postil.accounts.models import Account
from postil.db import db
from postil.notes.models import Note
from postil.notes.present import present_note
from postil.sync.changes import Row, row_kind


@row_kind("note")
def load_notes(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    rows = {}
    # By id alone: given the space too, SQLite would scan all its notes for every page.
    for note in db.session.scalars(select(Note).where(Note.id.in_(ids))):
        if note.space_id == space_id:
            rows[note.id] = row = present_note(account, note)
            del row["team_id"]
            row["lineage"] = note.lineage if note.author_id == account.id else []
    return rows
