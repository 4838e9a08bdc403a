"""How a client tells that the database has gone back in time."""

from sqlalchemy import select

from postil.db import db, writing
from postil.sync.models import Checkpoint, Epoch

_FIRST_EPOCH = "first"


def latest() -> str | None:
    return db.session.scalar(select(Checkpoint.token).order_by(Checkpoint.number.desc()).limit(1))


def is_known(token: str | None) -> bool:
    found = select(Checkpoint.number).where(Checkpoint.token == token)
    return token is None or db.session.scalar(found) is not None


def epoch() -> str:
    newest = select(Epoch.token).order_by(Epoch.number.desc()).limit(1)
    return db.session.scalar(newest) or _FIRST_EPOCH


def begin_epoch() -> None:
    with writing():
        db.session.add(Epoch())
