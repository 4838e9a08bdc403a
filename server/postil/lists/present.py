from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from postil.changes.log import Row
from postil.core.db import db
from postil.lists.statuses import shown_statuses
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList
from postil.models.papers import Paper
from postil.models.reading import Reading
from postil.models.zotero import ZoteroLink
from postil.papers.present import present_papers


def present_entries(
    account: Account, reading_list: ReadingList, entries: Sequence[Entry]
) -> list[dict[str, Any]]:
    """Each with its paper, and the reading statuses that the account may see."""
    paper_ids = [entry.paper_id for entry in entries]
    found = db.session.scalars(select(Paper).where(Paper.id.in_(paper_ids))).all()
    papers = {paper["id"]: paper for paper in present_papers(found, account)}
    statuses: dict[str, dict[str, str]] = {paper_id: {} for paper_id in paper_ids}
    for shown in shown_statuses(reading_list.space_id, paper_ids).values():
        statuses[shown["paper_id"]][shown["account_id"]] = shown["status"]
    own = select(Reading).where(Reading.account_id == account.id, Reading.paper_id.in_(paper_ids))
    for reading in db.session.scalars(own):
        statuses[reading.paper_id][account.id] = reading.status
    return [
        entry_row(entry) | {"paper": papers[entry.paper_id], "statuses": statuses[entry.paper_id]}
        for entry in entries
    ]


_LIST_FIELDS = ("id", "space_id", "name", "description", "created_by", "created_at", "deleted_at")
_ENTRY_FIELDS = (
    *("id", "list_id", "paper_id", "position", "added_by", "created_at"),
    *("remark", "remarked_by", "presenter_id", "date", "votes"),
)


def list_row(reading_list: ReadingList) -> Row:
    return {name: getattr(reading_list, name) for name in _LIST_FIELDS}


def entry_row(entry: Entry) -> Row:
    return {name: getattr(entry, name) for name in _ENTRY_FIELDS}


def load_lists(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    query = select(ReadingList).where(ReadingList.space_id == space_id, ReadingList.id.in_(ids))
    rows = db.session.execute(query.add_columns(ZoteroLink.id).outerjoin(ZoteroLink))
    return {
        found.id: list_row(found) | ({"zotero_link_id": link_id} if link_id else {})
        for found, link_id in rows
    }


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
