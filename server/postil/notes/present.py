from typing import Any

from sqlalchemy import bindparam, select

from postil import access
from postil.changes.log import Row
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.notes import Note


def present_note(account: Account, note: Note) -> dict[str, Any]:
    """The note as this account may see it."""
    own = note.author_id == account.id
    readable = access.may_read_text(account, note)
    return {
        "id": note.id,
        "space_id": note.space_id,
        "team_id": None if note.space_id == note.author_id else note.space_id,
        "paper_id": note.paper_id,
        "author_id": note.author_id,
        "parent_id": note.parent_id,
        "origin_id": note.origin_id if own else None,
        "body": note.body if readable else "",
        "tags": note.tags if readable else [],
        "quote": note.quote if readable else None,
        "source": note.source if readable else None,
        "colour": note.colour if readable else None,
        "conflicts": note.conflicts if own else [],
        "mentions": note.mentions if readable and note.space_id != note.author_id else [],
        "hidden": note.hidden,
        "created_at": note.created_at,
        "posted_at": note.posted_at,
        "updated_at": note.updated_at,
        "deleted_at": note.deleted_at,
    }


# By id alone: given the space too, SQLite would scan all its notes for every page.
_BY_ID = select(Note).where(Note.id.in_(bindparam("ids", expanding=True)))


def load_notes(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    rows = {}
    for note in db.session.scalars(_BY_ID, {"ids": ids}):
        if note.space_id == space_id:
            rows[note.id] = row = present_note(account, note)
            del row["team_id"]
            row["lineage"] = note.lineage if note.author_id == account.id else []
    return rows
