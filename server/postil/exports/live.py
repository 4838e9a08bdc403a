"""The bibliography at a secret address: citations alone, with no abstract, note or tag."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select, union

from postil import access
from postil.core.db import db
from postil.core.errors import TooLargeError
from postil.exports.bibtex import write_bibtex
from postil.exports.csl import write_csl
from postil.exports.item import Item
from postil.exports.keys import given_keys, keys_for
from postil.exports.load_items import MOST_PAPERS, records_for
from postil.lists.links import linked_bibliography
from postil.lists.published import VISITS
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.models.reading import Reading
from postil.papers.viewing import Viewer

_HEADING = "% From Postil. Correct a record there: a refresh replaces this whole file.\n\n"


class LiveFormat(NamedTuple):
    write: Callable[[list[Item]], str]
    media_type: str


# As plain types, so that a browser shows the file to someone who checks the address.
FORMATS = {
    "bib": LiveFormat(lambda items: _HEADING + write_bibtex(items, abstracts=False), "text/plain"),
    "json": LiveFormat(lambda items: write_csl(items, abstracts=False), "application/json"),
}


def bibliography(secret: str, extension: str) -> str:
    account, list_id = linked_bibliography(secret)
    VISITS.spend(secret)
    owner: Viewer = account
    if list_id is None:
        paper_ids = _library(account)
    else:
        space_id = access.reading_list(account, list_id).space_id
        owner = account if space_id == account.id else space_id
        paper_ids = list(db.session.scalars(select(Entry.paper_id).filter_by(list_id=list_id)))
    if len(paper_ids) > MOST_PAPERS:
        raise TooLargeError(f"A bibliography holds at most {MOST_PAPERS:,} papers. Use a list.")
    return FORMATS[extension].write(_under_every_key(owner, paper_ids))


def _library(account: Account) -> list[str]:
    """What "My library" shows: papers that are saved, have a note or are on a private list."""
    private = (ReadingList.space_id == account.id) & ReadingList.deleted_at.is_(None)
    saved = union(
        select(Reading.paper_id).where(Reading.account_id == account.id),
        select(Note.paper_id).where(Note.author_id == account.id, access.note_is_readable(account)),
        select(Entry.paper_id).join(ReadingList).where(private),
    )
    visible = select(Paper.id).where(Paper.id.in_(saved), access.paper_is_visible(account))
    return list(db.session.scalars(visible))


def _under_every_key(owner: Viewer, paper_ids: list[str]) -> list[Item]:
    """In the order of the keys, so that a refresh changes only the lines that it must."""
    records = records_for(owner, paper_ids)
    items = {id_: Item(key, records[id_]) for id_, key in keys_for(owner, records).items()}
    by_key = {
        one.key: replace(items[one.paper_id], key=one.key)
        for one in given_keys(owner)
        if one.paper_id in items
    } | {item.key: item for item in items.values()}
    return [by_key[key] for key in sorted(by_key, key=str.lower)]
