"""What `postil doctor` says about search."""

from typing import Literal

from sqlalchemy import func, select

from postil.core.db import db
from postil.models.search import INDEX_KINDS, IndexKind, IndexState, IndexTask
from postil.search.engine import current_engine
from postil.search.index_kinds import count_rows
from postil.search.indexer import usable_index
from postil_search.index import LAYOUT
from postil_search.meili import binary
from postil_search.meili.client import MeiliError

Finding = tuple[Literal["ok", "warning", "problem"], str]
_HOW_TO_REBUILD = "A running server rebuilds it by itself, and so does `postil reindex`."


def diagnose() -> list[Finding]:
    engine = current_engine()
    if engine.is_damaged():
        return [("problem", f"The files of the search index are damaged. {_HOW_TO_REBUILD}")]
    try:
        version = engine.client.version()
        return [("ok", f"Meilisearch {version} answers."), *map(_check_index, INDEX_KINDS)]
    except MeiliError as error:
        if not engine.should_be_up():
            return [_check_program()]
        if not engine.is_outside:
            return [("problem", f"{error} Postil is starting it again. See the server's log.")]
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
    index = usable_index(kind)
    if index is None:
        state = db.session.get(IndexState, kind)
        if state and state.stamp and state.layout in (LAYOUT, None):
            return "problem", f"The index of {kind}s is lost or damaged. {_HOW_TO_REBUILD}"
        return "warning", f"The index of {kind}s is missing or outdated. {_HOW_TO_REBUILD}"
    queued = select(func.count(IndexTask.number)).where(IndexTask.kind == kind)
    # The queue is read on both sides, so that a change made in between is not taken for a fault.
    waiting = db.session.scalar(queued)
    stored, indexed = count_rows(kind), index.size()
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
