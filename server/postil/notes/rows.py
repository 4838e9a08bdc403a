from sqlalchemy import bindparam, select

from postil.accounts.models import Account
from postil.db import db
from postil.notes.models import Note
from postil.notes.present import present_note
from postil.sync.changes import Row, row_kind

# By id alone: given the space too, SQLite would scan all its notes for every page.
_BY_ID = select(Note).where(Note.id.in_(bindparam("ids", expanding=True)))


@row_kind("note")
def load_notes(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    rows = {}
    for note in db.session.scalars(_BY_ID, {"ids": ids}):
        if note.space_id == space_id:
            rows[note.id] = row = present_note(account, note)
            del row["team_id"]
            row["lineage"] = note.lineage if note.author_id == account.id else []
    return rows
