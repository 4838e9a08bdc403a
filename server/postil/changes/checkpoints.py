"""How a client tells that the database has gone back in time."""

from sqlalchemy import Integer, bindparam, exists, literal_column, select

from postil.core.db import db, writing
from postil.models.sync import Checkpoint, Epoch

_FIRST_EPOCH = "first"
# Were this a parameter, PostgreSQL would plan the statement anew for every pull.
_ONE = literal_column("1", Integer)
_LATEST = select(Checkpoint.token).order_by(Checkpoint.number.desc()).limit(_ONE)
_EPOCH = select(Epoch.token).order_by(Epoch.number.desc()).limit(_ONE)
_CURRENT = select(
    _EPOCH.scalar_subquery(),
    _LATEST.scalar_subquery(),
    exists().where(Checkpoint.token == bindparam("token")),
)


def current(token: str | None) -> tuple[str, str | None, bool]:
    """The epoch, the latest checkpoint and whether this one is known, in one query."""
    epoch, newest, known = db.session.connection().execute(_CURRENT, {"token": token}).one()
    return epoch or _FIRST_EPOCH, newest, token is None or known


def latest() -> str | None:
    return db.session.connection().scalar(_LATEST)


def lost(tokens: list[str]) -> list[str]:
    known = set(db.session.scalars(select(Checkpoint.token).where(Checkpoint.token.in_(tokens))))
    return [token for token in tokens if token not in known]


def begin_epoch() -> None:
    with writing():
        db.session.add(Epoch())
