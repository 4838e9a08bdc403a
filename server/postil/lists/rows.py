from sqlalchemy import select

from postil.accounts.models import Account
from postil.db import db
from postil.lists.models import Entry, ReadingList
from postil.sync.changes import Row, row_kind

_LIST_FIELDS = ("id", "space_id", "name", "description", "created_by", "created_at", "deleted_at")
_ENTRY_FIELDS = (
    *("id", "list_id", "paper_id", "position", "added_by", "created_at"),
    *("remark", "remarked_by", "presenter_id", "date", "votes"),
)


def list_row(reading_list: ReadingList) -> Row:
    return {name: getattr(reading_list, name) for name in _LIST_FIELDS}


def entry_row(entry: Entry) -> Row:
    return {name: getattr(entry, name) for name in _ENTRY_FIELDS}


@row_kind("list")
def load_lists(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    query = select(ReadingList).where(ReadingList.space_id == space_id, ReadingList.id.in_(ids))
    return {found.id: list_row(found) for found in db.session.scalars(query)}


@row_kind("entry")
def load_entries(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    by_list: dict[str, list[str]] = {}
    for row_id in ids:
        list_id, _, paper_id = row_id.partition(":")
        by_list.setdefault(list_id, []).append(paper_id)
    in_space = select(Entry).join(ReadingList).where(ReadingList.space_id == space_id)
    return {
        entry.id: entry_row(entry)
        for list_id, paper_ids in by_list.items()
        for entry in db.session.scalars(
            in_space.where(Entry.list_id == list_id, Entry.paper_id.in_(paper_ids))
        )
    }
