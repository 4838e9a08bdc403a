"""The papers that wait for the model. The queue is kept even while the feature is off."""

from collections.abc import Iterable

from sqlalchemy import exists, func, select

from postil.core.db import db, writing
from postil.core.sql import upsert
from postil.models.papers import Paper
from postil.models.semantic import EmbeddingTask, PaperVector

_ROWS_AT_ONCE = 5000


def enqueue_embedding(paper_numbers: Iterable[int | None]) -> None:
    """Call it in the transaction that adds or changes the papers."""
    if tasks := [{"paper_number": number} for number in paper_numbers]:
        with writing():
            db.session.connection().execute(upsert(EmbeddingTask).on_conflict_do_nothing(), tasks)


def enqueue_missing(fingerprint: str) -> None:
    """Every paper that has no vector from this model."""
    has_vector = exists().where(
        PaperVector.paper_id == Paper.id, PaperVector.fingerprint == fingerprint
    )
    is_queued = exists().where(EmbeddingTask.paper_number == Paper.number)
    missing = db.session.scalars(select(Paper.number).where(~is_queued, ~has_vector)).all()
    for start in range(0, len(missing), _ROWS_AT_ONCE):
        with writing():
            wanted = Paper.number.in_(missing[start : start + _ROWS_AT_ONCE])
            enqueue_embedding(db.session.scalars(select(Paper.number).where(wanted)).all())


def queue_length() -> int:
    return db.session.scalar(select(func.count()).select_from(EmbeddingTask)) or 0
