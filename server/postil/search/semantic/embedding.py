"""Works the queue off, a batch at a time."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from postil.core.db import db, writing
from postil.models.papers import Holding, Paper
from postil.models.semantic import EmbeddingTask, PaperVector
from postil_search.semantic.texts import paper_text
from postil_search.semantic.vectors import Vector, pack

_BATCH = 16


class _Text(NamedTuple):
    number: int
    text: str
    digest: str
    has_vector: bool


def next_saved() -> Sequence[int]:
    """Queued papers that somebody has saved, noted or listed, which go before all others."""
    queued = select(EmbeddingTask.paper_number).where(EmbeddingTask.paper_number == Paper.number)
    held = select(Paper.number).where(Paper.id.in_(select(Holding.paper_id)), queued.exists())
    return db.session.scalars(held.limit(_BATCH)).all()


def next_newest() -> Sequence[int]:
    newest = select(EmbeddingTask.paper_number).order_by(EmbeddingTask.paper_number.desc())
    return db.session.scalars(newest.limit(_BATCH)).all()


def embed(
    numbers: Sequence[int], encode: Callable[[str], Vector], model: str, fingerprint: str
) -> None:
    read = _texts(numbers, fingerprint)
    db.session.rollback()
    vectors = {
        paper_id: pack(encode(paper.text))
        for paper_id, paper in read.items()
        if paper.text and not paper.has_vector
    }
    with writing():
        # A paper that changed while the model was at work stays in the queue.
        present = _texts(numbers, fingerprint)
        done = {
            paper_id: paper for paper_id, paper in read.items() if present.get(paper_id) == paper
        }
        outdated = [paper_id for paper_id, paper in done.items() if not paper.has_vector]
        db.session.execute(delete(PaperVector).where(PaperVector.paper_id.in_(outdated)))
        made_by = {"model": model, "fingerprint": fingerprint}
        if rows := [
            made_by | {"paper_id": paper_id, "digest": done[paper_id].digest, "vector": vector}
            for paper_id, vector in vectors.items()
            if paper_id in done
        ]:
            db.session.execute(insert(PaperVector), rows)
        finished = [paper.number for paper in done.values()]
        db.session.execute(delete(EmbeddingTask).where(EmbeddingTask.paper_number.in_(finished)))


def digest_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _texts(numbers: Sequence[int], fingerprint: str) -> dict[str, _Text]:
    ours = (PaperVector.paper_id == Paper.id) & (PaperVector.fingerprint == fingerprint)
    papers = select(Paper.id, Paper.number, Paper.title, Paper.abstract, PaperVector.digest)
    texts = {}
    for row in db.session.execute(
        papers.outerjoin(PaperVector, ours).where(Paper.number.in_(numbers))
    ):
        text = paper_text(row.title, row.abstract)
        digest = digest_of(text)
        texts[row.id] = _Text(row.number, text, digest, digest == row.digest)
    return texts
