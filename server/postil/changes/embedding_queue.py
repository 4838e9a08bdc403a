"""The jobs that give papers their vectors. They are kept even while semantic search is off."""

from collections.abc import Iterable

from sqlalchemy import exists, select

from postil.core.db import db
from postil.jobs import queue
from postil.models.jobs import Job
from postil.models.papers import Paper
from postil.models.semantic import PaperVector

EMBED = "embed_paper"
_ROWS_AT_ONCE = 5000


def enqueue_embedding(paper_ids: Iterable[str]) -> None:
    """Call it in the transaction that adds or changes the papers."""
    queue.add(EMBED, paper_ids)


def cancel_embedding(paper_ids: Iterable[str]) -> None:
    queue.cancel(EMBED, paper_ids)


def enqueue_missing(fingerprint: str) -> None:
    """Every paper that has no vector from this model."""
    has_vector = exists().where(
        PaperVector.paper_id == Paper.id, PaperVector.fingerprint == fingerprint
    )
    is_queued = exists().where(Job.kind == EMBED, Job.key == Paper.id)
    missing = select(Paper.id).where(~is_queued, ~has_vector).order_by(Paper.number)
    paper_ids = db.session.scalars(missing).all()
    for start in range(0, len(paper_ids), _ROWS_AT_ONCE):
        enqueue_embedding(paper_ids[start : start + _ROWS_AT_ONCE])


def queue_length() -> int:
    return queue.count(EMBED)
