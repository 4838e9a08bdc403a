"""Keeps the indexes in step with the database. Call these only during `indexers_turn`."""

import logging
from collections.abc import Callable, Iterator, Sequence

from sqlalchemy import delete, select

from postil.db import db, writing
from postil.ids import new_id
from postil.notes.models import Note
from postil.papers.models import Paper
from postil.search import lexicons
from postil.search.documents import LOADERS
from postil.search.engine import current_engine
from postil.search.models import INDEX_KINDS, IndexKind, IndexState, IndexTask, StoredLexicon
from postil_search.batch import Batch
from postil_search.index import LAYOUT, Index, index_names

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 200
_MOST_TASKS = 20_000


def sound_index(kind: IndexKind) -> Index | None:
    """The index, if it mirrors this database in today's layout. Anybody may ask."""
    state = _state(kind)
    if not state.name or state.layout != LAYOUT:
        return None
    index, known = Index(current_engine().client, state.name), (state.stamp, state.next_stamp)
    stamp = index.stamp()
    if stamp and stamp not in known:  # A write may have begun since the state was read.
        state = _state(kind)
        known = (state.stamp, state.next_stamp)
    return index if stamp and stamp in known else None


def advance(kind: IndexKind) -> int:
    """Rebuild the index if need be, or else write one batch. Returns the tasks done by that."""
    index = sound_index(kind)
    if index is None:
        _retire(kind)
        rebuild(kind)
        return 0
    queued = select(IndexTask.number, IndexTask.row_id).filter_by(kind=kind)
    tasks = db.session.execute(queued.order_by(IndexTask.number).limit(_MOST_TASKS)).all()
    if not tasks:
        return 0
    ids = list(dict.fromkeys(task.row_id for task in tasks))
    batch, count = next(_batches(kind, ids))
    written = set(ids[:count])
    done = [task.number for task in tasks if task.row_id in written]

    stamp, found = new_id(), index.stamp()
    with writing():
        state = _stored_state(kind)
        state.stamp, state.next_stamp = found, stamp
    index.write(batch, stamp)
    words = lexicons.extended(index.name, batch.lexicons, stamp)
    with writing():
        state = _stored_state(kind)
        if state.next_stamp != stamp:  # The turn was lost with a database connection.
            return 0
        state.stamp, state.next_stamp = stamp, None
        _store(words)
        _finish(done)
        if batch.removed:
            lexicons.keep_only(_names_in_use())
    return len(done)


def rebuild(kind: IndexKind, progress: Callable[..., object] | None = None) -> int:
    """Build a new index beside the present one, which is searched until the very end.

    Calls `progress(completed=, total=)` as it goes, and returns the number of rows.
    """
    client = current_engine().client
    index, stamp = Index(client, f"postil-{kind}s-{new_id()}"), new_id()
    with writing():
        state = _stored_state(kind)
        abandoned, state.building = state.building, index.name
    _drop_unused(abandoned)
    index.create()

    # Read first, so that the rows read below hold all of these changes.
    covered = db.session.scalars(select(IndexTask.number).filter_by(kind=kind)).all()
    everything = select(Paper.id) if kind == "paper" else select(Note.id).order_by(Note.space_id)
    ids = db.session.scalars(everything).all()
    if ids:
        log.info("Building the index of %s %ss.", f"{len(ids):,}", kind)
    for batch, count in _batches(kind, ids):
        batch.removed.clear()
        index.write(batch, stamp)
        words = lexicons.extended(index.name, batch.lexicons, new_id())
        with writing():
            _store(words)
        if progress:
            progress(completed=count, total=len(ids))

    with writing():
        state = _stored_state(kind)
        if state.building != index.name:  # The turn was lost with a database connection.
            return 0
        replaced, state.name, state.building = state.name, index.name, None
        state.layout, state.stamp, state.next_stamp = LAYOUT, stamp, None
        _finish(covered)
        lexicons.keep_only(_names_in_use())
    _drop_unused(replaced)
    return len(ids)


def _batches(kind: IndexKind, ids: Sequence[str]) -> Iterator[tuple[Batch, int]]:
    """At least one batch, each with how many of the ids are dealt with after it."""
    batch = Batch()
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        if batch.is_full:
            yield batch, start
            batch = Batch()
        wanted = ids[start : start + _ROWS_AT_ONCE]
        documents = LOADERS[kind](wanted)
        db.session.rollback()
        for document in documents:
            batch.add(document)
        batch.removed += set(wanted).difference(document.id for document in documents)
    yield batch, len(ids)


def _state(kind: IndexKind) -> IndexState:
    return db.session.get(IndexState, kind, populate_existing=True) or IndexState(kind=kind)


def _stored_state(kind: IndexKind) -> IndexState:
    state = _state(kind)
    db.session.add(state)
    return state


def _retire(kind: IndexKind) -> None:
    """Searches fall back on the database, rather than ask an index that tells of another one."""
    with writing():
        state = _stored_state(kind)
        retired, state.name = state.name, None
    _drop_unused(retired)


def _store(rows: list[StoredLexicon]) -> None:
    for row in rows:
        db.session.merge(row)


def _finish(task_numbers: Sequence[int]) -> None:
    for start in range(0, len(task_numbers), _MOST_TASKS):
        numbers = task_numbers[start : start + _MOST_TASKS]
        db.session.execute(delete(IndexTask).where(IndexTask.number.in_(numbers)))


def _names_in_use() -> list[str]:
    db.session.flush()
    states = [_state(kind) for kind in INDEX_KINDS]
    return [name for state in states for name in (state.name, state.building) if name]


def _drop_unused(name: str | None) -> None:
    """An outside Meilisearch may serve others too, so there only the named index is dropped."""
    engine = current_engine()
    names = {name} if engine.is_outside else set(index_names(engine.client))
    for unused in filter(None, names.difference(_names_in_use())):
        Index(engine.client, unused).drop()
