"""Copies the stored vectors to the model's process, where they are searched."""

from sqlalchemy import bindparam, func, select

from postil.changes.embedding_queue import EMBED
from postil.core.db import db
from postil.models.jobs import Job
from postil.models.semantic import PaperVector
from postil_search.semantic.client import ModelClient

_ROWS_AT_ONCE = 2000
# One statement, so that a paper is not missed on its way from the queue to the process.
_PENDING = select(
    select(func.count()).where(Job.kind == EMBED).scalar_subquery()
    + select(func.count()).where(PaperVector.serial > bindparam("serial")).scalar_subquery()
)


def load_new_vectors(client: ModelClient) -> None:
    """Those that have been stored since, on this machine or another."""
    columns = (PaperVector.paper_id, PaperVector.fingerprint, PaperVector.vector)
    stored = select(PaperVector.serial, *columns).order_by(PaperVector.serial)
    ours = client.address.fingerprint
    while rows := db.session.execute(
        stored.where(PaperVector.serial > client.serial).limit(_ROWS_AT_ONCE)
    ).all():
        client.put({paper: vector for _, paper, by, vector in rows if by == ours}, rows[-1].serial)


def count_pending(client: ModelClient) -> int:
    return db.session.connection().scalar(_PENDING, {"serial": client.serial}) or 0
