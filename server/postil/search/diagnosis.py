"""What `postil doctor` says about search."""

from typing import Literal

from sqlalchemy import exists, func, select

from postil.core.db import db
from postil.models.notes import Note
from postil.models.papers import Holding, Paper
from postil.models.search import INDEX_KINDS, IndexKind, IndexTask
from postil.search.engine import current_engine
from postil.search.indexer import sound_index
from postil_search.meili import binary
from postil_search.meili.client import MeiliError

Finding = tuple[Literal["ok", "warning", "problem"], str]


def diagnose() -> list[Finding]:
    engine = current_engine()
    try:
        version = engine.client.call("GET", "/version")["pkgVersion"]
        return [("ok", f"Meilisearch {version} answers."), *map(_check_index, INDEX_KINDS)]
    except MeiliError as error:
        if not engine.is_outside:
            return [_check_program()]
        advice = " Start it, or check POSTIL_MEILI_URL." if error.code == "unreachable" else ""
        return [("problem", f"{error}{advice}")]


def _check_program() -> Finding:
    program = binary.find(current_engine().cache)
    if program is None:
        return (
            "warning",
            f"Meilisearch is not installed. `postil serve` tries to. {binary.HOW_TO_GET}",
        )
    try:
        version = binary.version(program)
    except binary.NoMeilisearchError as error:
        return "problem", str(error)
    return "ok", f"Meilisearch {version} is at {program}. The index is checked while Postil runs."


def _check_index(kind: IndexKind) -> Finding:
    index = sound_index(kind)
    if index is None:
        return "warning", (
            f"The index of {kind}s is missing or outdated. A running server rebuilds it by itself, "
            "and so does `postil reindex`."
        )
    is_held = exists().where(Holding.paper_id == Paper.id)
    papers = select(func.count(Paper.id)).where(Paper.catalogue | is_held)
    notes = select(func.count(Note.id)).where(Note.deleted_at.is_(None))
    queued = select(func.count(IndexTask.number)).where(IndexTask.kind == kind)
    # The queue is read on both sides, so that a change made in between is not taken for a fault.
    waiting = db.session.scalar(queued)
    stored, indexed = db.session.scalar(papers if kind == "paper" else notes), index.size()
    if waiting := waiting or db.session.scalar(queued):
        return "warning", (
            f"{waiting:,} changes to {kind}s wait to be indexed. "
            "If that number does not fall, see that Postil is running, and read its log."
        )
    if stored != indexed:
        return "problem", (
            f"The index has {indexed:,} {kind}s and the database {stored:,}. Run `postil reindex`."
        )
    return "ok", f"The index has all {stored:,} {kind}s."
