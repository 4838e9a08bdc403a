"""Runs an account's mutations under locks on only the spaces that they change."""

from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from typing import TypeVar

from sqlalchemy import bindparam, or_, select

from postil.core.db import db, is_sqlite, writing
from postil.core.prepared import Prepared
from postil.core.sql import in_values, where_in
from postil.core.write_locks import Locks, MissingLockError
from postil.models.lists import Entry, EntryUndo, ReadingList
from postil.models.notes import Note, Revision
from postil.models.papers import Holding
from postil.models.reading import Preference, Reading
from postil.models.search import IndexTask
from postil.models.sync import AppliedMutation, Checkpoint
from postil.models.teams import Membership

T = TypeVar("T")


class Reach(IntEnum):
    """What a mutation is expected to change. One that changes more starts again."""

    NAMED_SPACES = auto()  # the account's own, and those of the notes and lists that it names
    ALL_ITS_SPACES = auto()
    EVERYTHING = auto()  # papers, accounts and memberships, on which other spaces rely


# Each row of these belongs to one space, or is only ever added.
_TABLES = frozenset(
    model.__tablename__
    for model in (
        *(Note, Revision, ReadingList, Entry, EntryUndo, Reading, Preference, Holding),
        *(AppliedMutation, Checkpoint, IndexTask),
    )
)
_ACTIVE = select(Membership.space_id).where(
    Membership.account_id == bindparam("account_id"), Membership.active
)
_IS_NAMED = or_(
    where_in(Membership.space_id, on_sqlite=False),
    *(
        Membership.space_id.in_(select(table.space_id).where(where_in(table.id, on_sqlite=False)))
        for table in (Note, ReadingList)
    ),
)
_ALL, _NAMED = Prepared(_ACTIVE), Prepared(_ACTIVE.where(_IS_NAMED))


def write_in_spaces(account_id: str, reach: Reach, ids: Iterable[str], write: Callable[[], T]) -> T:
    """Calls `write` in a transaction, again if it lacked a lock. It joins one that is open."""
    locks = None
    if reach is not Reach.EVERYTHING and not is_sqlite() and "transaction" not in db.session.info:
        query = _ALL if reach is Reach.ALL_ITS_SPACES else _NAMED
        rows = query.rows(account_id=account_id, **in_values(list(ids)))
        locks = Locks(frozenset([account_id, *(row.space_id for row in rows)]), _TABLES)
    while True:
        try:
            with writing(locks=locks):
                return write()
        except MissingLockError as missing:
            if locks is None:
                raise  # to the transaction that it joined
            locks = Locks(locks.names | {missing.name}, _TABLES) if missing.name else None
