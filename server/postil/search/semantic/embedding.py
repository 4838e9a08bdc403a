"""Runs the embedding jobs, a batch at a time."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from postil.changes.embedding_queue import EMBED
from postil.core.db import db, writing
from postil.jobs import queue
from postil.models.jobs import Job
from postil.models.papers import Holding, Paper
from postil.models.semantic import PaperVector
from postil_search.semantic.client import ModelError
from postil_search.semantic.texts import paper_text
from postil_search.semantic.vectors import Vector, pack

_BATCH = 16


class _Text(NamedTuple):
    text: str
    digest: str
    has_vector: bool


def next_saved() -> Sequence[str]:
    """Queued papers that somebody has saved, noted or listed, which go before all others."""
    is_queued = select(Job.key).where(queue.is_ready(EMBED), Job.key == Holding.paper_id).exists()
    held = select(Holding.paper_id).where(is_queued).distinct()
    return db.session.scalars(held.limit(_BATCH)).all()


def next_newest() -> Sequence[str]:
    newest = select(Job.key).where(queue.is_ready(EMBED)).order_by(Job.due_at.desc())
    return db.session.scalars(newest.limit(_BATCH)).all()


def embed(
    paper_ids: Sequence[str], encode: Callable[[str], Vector], model: str, fingerprint: str
) -> None:
    """If the model fails on a paper, only that paper's job counts as failed."""
    with queue.leased(EMBED, paper_ids) as attempts:
        texts = _texts([attempt.key for attempt in attempts], fingerprint)
        db.session.rollback()
        vectors: dict[str, bytes] = {}
        for attempt in attempts:
            paper = texts.get(attempt.key)
            if paper and paper.text and not paper.has_vector:
                try:
                    vectors[attempt.key] = pack(encode(paper.text))
                except ModelError as error:
                    queue.fail(attempt, str(error))
                    raise
        with writing(PaperVector, Job):
            # A paper that changed meanwhile is queued again, and a deleted one needs no vector.
            present = _texts(list(texts), fingerprint)
            current = [key for key in present if present[key] == texts[key]]
            outdated = [key for key in current if not texts[key].has_vector]
            db.session.execute(delete(PaperVector).where(PaperVector.paper_id.in_(outdated)))
            made_by = {"model": model, "fingerprint": fingerprint}
            if rows := [
                made_by | {"paper_id": key, "digest": texts[key].digest, "vector": vectors[key]}
                for key in current
                if key in vectors
            ]:
                db.session.execute(insert(PaperVector), rows)
            queue.finish(*attempts)


def digest_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _texts(paper_ids: Sequence[str], fingerprint: str) -> dict[str, _Text]:
    ours = (PaperVector.paper_id == Paper.id) & (PaperVector.fingerprint == fingerprint)
    papers = select(Paper.id, Paper.title, Paper.abstract, PaperVector.digest)
    texts = {}
    for row in db.session.execute(
        papers.outerjoin(PaperVector, ours).where(Paper.id.in_(paper_ids))
    ):
        text = paper_text(row.title, row.abstract)
        digest = digest_of(text)
        texts[row.id] = _Text(text, digest, digest == row.digest)
    return texts
