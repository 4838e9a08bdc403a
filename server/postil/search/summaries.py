"""What an account already has on each hit: its status, its lists and a count of notes."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, select

from postil import access
from postil.accounts.models import Account
from postil.lists.models import Entry, ReadingList
from postil.notes.models import Note
from postil.papers.drafts import rows_among
from postil.reading.models import Reading
from postil.search.personal import entries_seen_by

_STATUSES = select(Reading.paper_id, Reading.status).filter_by(account_id=access.ANY_ACCOUNT.id)
_NOTES = (
    select(Note.paper_id, func.count())
    .where(access.note_is_readable(access.ANY_ACCOUNT))
    .group_by(Note.paper_id)
)
_LISTS = entries_seen_by(access.ANY_ACCOUNT, ReadingList.name, ReadingList.id)


def summaries(account: Account, paper_ids: Sequence[str]) -> dict[str, dict[str, Any]]:
    statuses = dict(rows_among(_STATUSES, Reading.paper_id, paper_ids, account_id=account.id))
    notes = dict(rows_among(_NOTES, Note.paper_id, paper_ids, account_id=account.id))
    found: dict[str, dict[str, Any]] = {
        paper: {"status": statuses.get(paper), "lists": [], "notes": notes.get(paper, 0)}
        for paper in paper_ids
    }
    for row in sorted(rows_among(_LISTS, Entry.paper_id, paper_ids, account_id=account.id)):
        found[row.paper_id]["lists"].append({"id": row.id, "name": row.name})
    return found
