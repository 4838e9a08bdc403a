"""How a client tells that the database has gone back in time.

A checkpoint's token is a prefix that is random for each process, and then a count. So old
checkpoints can be kept as ranges, and the database still knows exactly which ones it has had.
"""

import itertools

from flask import current_app
from sqlalchemy import Integer, bindparam, delete, exists, func, literal_column, select

from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.core.prepared import Prepared
from postil.models.sync import Checkpoint, CheckpointRange, Epoch

# Far more than are written between two reads by the servers that send pokes.
KEPT_WHOLE = 10_000
_PRUNED_AT_ONCE = 2000
# Together as long as an id, since a lineage is cut by its length.
_PREFIX_LETTERS, _COUNT_DIGITS = 10, 10
_FIRST_EPOCH = "first"
# Were this a parameter, PostgreSQL would plan the statement anew for every pull.
_ONE = literal_column("1", Integer)
_LAST = select(Checkpoint.token).order_by(Checkpoint.number.desc()).limit(_ONE)
_EPOCH = select(Epoch.token).order_by(Epoch.number.desc()).limit(_ONE)
_IS_WHOLE = exists().where(Checkpoint.token == bindparam("token"))
_LATEST = Prepared(_LAST)
_CURRENT = Prepared(select(_EPOCH.scalar_subquery(), _LAST.scalar_subquery(), _IS_WHOLE))


def new_token() -> str:
    prefix, counter = current_app.extensions.setdefault(
        "postil.checkpoints", (new_id()[:_PREFIX_LETTERS], itertools.count())
    )
    return f"{prefix}{next(counter):0{_COUNT_DIGITS}}"


def current(token: str | None) -> tuple[str, str | None, bool]:
    """The epoch, the latest checkpoint and whether this one is known."""
    [(epoch, newest, known)] = _CURRENT.rows(token=token)
    return epoch or _FIRST_EPOCH, newest, token is None or known or not lost([token])


def latest() -> str | None:
    token: str | None = _LATEST.scalar()
    return token


def lost(tokens: list[str]) -> list[str]:
    # In this order, so that a checkpoint that is being pruned is found in one or the other.
    whole = set(db.session.scalars(select(Checkpoint.token).where(Checkpoint.token.in_(tokens))))
    others = {token: _parts(token) for token in tokens if token not in whole}
    prefixes = {prefix for prefix, _ in others.values()}
    ranges: dict[str, list[CheckpointRange]] = {prefix: [] for prefix in prefixes}
    for one in db.session.scalars(
        select(CheckpointRange).where(CheckpointRange.prefix.in_(prefixes))
    ):
        ranges[one.prefix].append(one)
    return [
        token
        for token, (prefix, count) in others.items()
        if not any(one.first <= count <= one.last for one in ranges[prefix])
    ]


def prune() -> bool:
    """Folds the oldest checkpoints into ranges. Says whether there are more."""
    with writing():
        last = (db.session.scalar(select(func.max(Checkpoint.number))) or 0) - KEPT_WHOLE
        oldest = select(Checkpoint.number).where(Checkpoint.number <= last)
        batch = Checkpoint.number.in_(oldest.order_by(Checkpoint.number).limit(_PRUNED_AT_ONCE))
        tokens = db.session.scalars(delete(Checkpoint).where(batch).returning(Checkpoint.token))
        parts = sorted(map(_parts, tokens))
        ends = select(CheckpointRange).where(CheckpointRange.prefix.in_({one[0] for one in parts}))
        by_end = {(one.prefix, one.last): one for one in db.session.scalars(ends)}
        for prefix, count in parts:
            grown = by_end.pop((prefix, count - 1), None)
            grown = grown or CheckpointRange(prefix=prefix, first=count)
            grown.last = count
            by_end[prefix, count] = grown
            db.session.add(grown)
    return len(parts) == _PRUNED_AT_ONCE


def _parts(token: str) -> tuple[str, int]:
    """A token from the first release is random throughout, and is a range by itself."""
    prefix, count = token[:_PREFIX_LETTERS], token[_PREFIX_LETTERS:]
    is_counted = len(count) == _COUNT_DIGITS and count.isascii() and count.isdecimal()
    return (prefix, int(count)) if is_counted else (token, -1)


def begin_epoch() -> None:
    with writing():
        db.session.add(Epoch())
