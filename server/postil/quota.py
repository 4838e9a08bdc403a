"""The limit on what one account stores.

Measuring reads all of an account's text, so each process measures only now and then. In
between it counts down, taking every write to be as large as it could be.
"""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

from flask import current_app
from sqlalchemy import JSON, Select, String, Text, cast, func, inspect, select

from postil.access import ANY_ACCOUNT
from postil.core.db import Model, db
from postil.core.errors import TooLargeError
from postil.core.limits import NOTE_CHARACTERS
from postil.core.settings import current_settings
from postil.models.accounts import Account
from postil.models.files import File, FileHolding
from postil.models.imports import ImportHistoryRow
from postil.models.lists import Entry, EntryUndo, ReadingList
from postil.models.notes import Note, Revision
from postil.models.papers import (
    Appearance,
    Holding,
    Identifier,
    Merge,
    Paper,
    SpaceIdentifier,
    SpaceRecord,
)
from postil.models.reading import Preference, Reading

_ROW_OVERHEAD = 200
# PDFs stop short of the limit, so that they never keep anyone from writing a note.
_SHARE_FOR_FILES = 0.95
_SECONDS_TRUSTED = 600
# So that a full account cannot keep the database busy with measuring.
_SECONDS_TRUSTED_WHEN_FULL = 10


@dataclass
class _Room:
    left: int
    full: bool
    trusted_until: float


def charge(account: Account, size: int) -> None:
    """Refuses the write of `size` characters if the account is full."""
    megabytes = current_settings().account_megabytes
    if not megabytes:
        return
    rooms: dict[str, _Room] = current_app.extensions.setdefault("postil.quota", {})
    room = rooms.get(account.id)
    if room is None or room.trusted_until < time.monotonic() or (room.left < 0 and not room.full):
        left = megabytes * 2**20 - stored_size(account)
        trusted = _SECONDS_TRUSTED if left > 0 else _SECONDS_TRUSTED_WHEN_FULL
        room = rooms[account.id] = _Room(left, left <= 0, time.monotonic() + trusted)
    if room.full:
        raise TooLargeError(
            f"Your account holds its limit of {megabytes} MB. Deleted notes count until they "
            "leave the bin. An admin can raise the limit.",
            "quota",
        )
    room.left -= size + NOTE_CHARACTERS  # Any change to a note copies it to its history.


def charge_file(account: Account, size: int) -> None:
    """Refuses a file that does not fit. Call it in the transaction that adds the file."""
    left = room_for_files(account)
    if left is not None and size > left:
        megabytes = current_settings().account_megabytes
        raise TooLargeError(
            f"This PDF needs {size / 2**20:.1f} MB, and your account has room for "
            f"{max(left, 0) / 2**20:.1f} MB of its {megabytes:,} MB. Delete some PDFs, or ask an "
            "admin to raise the limit.",
            "quota",
        )


def room_for_files(account: Account) -> int | None:
    """In bytes, or None where there is no limit."""
    megabytes = current_settings().account_megabytes
    if not megabytes:
        return None
    current_app.extensions.get("postil.quota", {}).pop(account.id, None)
    return int(megabytes * 2**20 * _SHARE_FOR_FILES) - stored_size(account)


def stored_size(account: Account) -> int:
    sizes = db.session.execute(_sizes(), {"account_id": account.id}).one()
    return sum(int(size or 0) for size in sizes)


@cache
def _sizes() -> Select[Any]:
    me = ANY_ACCOUNT.id
    parts = (
        _size(Note.body, Note.quote, Note.source, Note.conflicts, Note.tags).where(
            Note.author_id == me
        ),
        _size(*_content(File)).where(File.owner_id == me),
        select(func.sum(File.size)).where(File.owner_id == me, File.sha256.is_not(None)),
        select(func.sum(File.text_size)).where(File.owner_id == me),
        _size(FileHolding.file_id).join(File).where(File.owner_id == me),
        _size(Revision.body, Revision.details).join(Note).where(Note.author_id == me),
        _size(ReadingList.description).where(ReadingList.created_by == me),
        _size(Entry.remark).where(Entry.added_by == me),
        _size(EntryUndo.before, EntryUndo.after).where(EntryUndo.account_id == me),
        _size(Preference.value).where(Preference.account_id == me),
        _size(ImportHistoryRow.given).where(ImportHistoryRow.account_id == me),
        _size(Reading.tags, Reading.nickname).where(Reading.account_id == me),
        _size(*_content(SpaceRecord)).where(
            (SpaceRecord.space_id == me) | (SpaceRecord.written_by == me)
        ),
        _size(Merge.moved).where(Merge.account_id == me),
        _size(SpaceIdentifier.value).where(SpaceIdentifier.space_id == me),
        *(
            part.join(Holding, Holding.paper_id == Paper.id).where(
                Holding.space_id == me, ~Paper.catalogue
            )
            for part in (
                _size(*_content(Paper)),
                _size(*_content(Appearance)).join(Paper),
                _size(Identifier.value).join(Paper),
            )
        ),
    )
    return select(*(part.scalar_subquery() for part in parts))


def _content(model: type[Model]) -> list[Any]:
    """Found by type, so that a new field of a paper cannot be forgotten."""
    columns = inspect(model).columns
    texts = (one for one in columns if isinstance(one.type, String | JSON))
    return [getattr(model, one.key) for one in texts]


def _size(*columns: Any) -> Select[Any]:
    lengths = (func.coalesce(func.length(cast(column, Text)), 0) for column in columns)
    return select(func.sum(sum(lengths, _ROW_OVERHEAD))).select_from(columns[0].class_)
