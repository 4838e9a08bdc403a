from typing import Any

from postil import access
from postil.accounts.models import Account
from postil.notes.models import Note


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
        "colour": note.colour if readable else None,
        "conflicts": note.conflicts if own else [],
        "hidden": note.hidden,
        "created_at": note.created_at,
        "posted_at": note.posted_at,
        "updated_at": note.updated_at,
        "deleted_at": note.deleted_at,
    }
