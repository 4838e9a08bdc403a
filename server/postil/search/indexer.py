"""Keeps the indexes in step with the database. To write, hold the lock named "indexer"."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from sqlalchemy import delete, select

from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.models.search import INDEX_KINDS, IndexKind, IndexState, IndexTask, LexiconSegment
from postil.search import lexicons
from postil.search.engine import current_engine
from postil.search.index_kinds import SOURCES
from postil_search.index import LAYOUT, Index, index_names
from postil_search.meili.client import MeiliError
from postil_search.writer import Writer

log = logging.getLogger(__name__)

_MOST_PARAMETERS = 25_000
_TABLES = (IndexState, IndexTask, LexiconSegment)
T = TypeVar("T")


def usable_index(kind: IndexKind) -> Index | None:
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


def discard_damaged(kind: IndexKind, name: str | None) -> None:
    """The indexer will build a new one. Anybody may call this."""
    current_engine().report_damage()
    with writing(*_TABLES):
        state = _stored_state(kind)
        if state.name == name:
            state.layout = None


def advance(kind: IndexKind) -> int:
    """Rebuild the index if need be, or else write one round. Returns the number of tasks done."""
    try:
        return _advance(kind)
    except MeiliError as error:
        if error.is_damage:
            discard_damaged(kind, _state(kind).name)
        raise


def _advance(kind: IndexKind) -> int:
    index = usable_index(kind)
    if index is None:
        _retire(kind)
        rebuild(kind)
        return 0
    queued = select(IndexTask.number, IndexTask.row_id).filter_by(kind=kind)
    tasks = db.session.execute(
        queued.order_by(IndexTask.number).limit(SOURCES[kind].rows_a_round)
    ).all()
    if not tasks:
        return 0
    stamp, found = new_id(), index.stamp()
    with writing(*_TABLES):
        state = _stored_state(kind)
        state.stamp, state.next_stamp = found, stamp
    writer = Writer(index, stamp)
    ids = list(dict.fromkeys(task.row_id for task in tasks))
    present: set[str] = set()
    for some in _slices(ids, SOURCES[kind].rows_at_once):
        documents = SOURCES[kind].load(some)
        writer.add(documents)
        present.update(document.id for document in documents)
    words = _finish_writing(index, writer, ids)
    with writing(*_TABLES):
        state = _stored_state(kind)
        if state.next_stamp != stamp:  # The lock was lost with a database connection.
            return 0
        state.stamp, state.next_stamp = stamp, None
        words.store()
        _dequeue([task.number for task in tasks])
        SOURCES[kind].after_write(ids)
        if len(present) < len(ids):
            lexicons.keep_only(_names_in_use())
    return len(tasks)


def rebuild(kind: IndexKind, progress: Callable[..., object] | None = None) -> int:
    """Build a new index beside the present one, which is searched until the very end.

    Calls `progress(completed=, total=)` as it goes, and returns the number of rows.
    """
    client = current_engine().client
    index, stamp = Index(client, f"postil-{kind}s-{new_id()}"), new_id()
    with writing(*_TABLES):
        state = _stored_state(kind)
        abandoned, state.building = state.building, index.name
    _drop_unused(abandoned)
    index.create()

    # Read first, so that the rows read below hold all of these changes.
    covered = db.session.scalars(select(IndexTask.number).filter_by(kind=kind)).all()
    ids = db.session.scalars(SOURCES[kind].rows).all()
    if ids:
        log.info("Building the index of %s %ss.", f"{len(ids):,}", kind)
    done = 0
    # An empty index needs its stamp too.
    for round_of_ids in _slices(ids, SOURCES[kind].rows_a_round) or [[]]:
        writer = Writer(index, stamp)
        for some in _slices(round_of_ids, SOURCES[kind].rows_at_once):
            writer.add(SOURCES[kind].load(some))
            done += len(some)
            if progress:
                progress(completed=done, total=len(ids))
        words = _finish_writing(index, writer)
        with writing(*_TABLES):
            words.store()

    with writing(*_TABLES):
        state = _stored_state(kind)
        if state.building != index.name:  # The lock was lost with a database connection.
            return 0
        replaced, state.name, state.building = state.name, index.name, None
        state.layout, state.stamp, state.next_stamp = LAYOUT, stamp, None
        _dequeue(covered)
        lexicons.keep_only(_names_in_use())
    _drop_unused(replaced)
    return len(ids)


def _slices(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _finish_writing(index: Index, writer: Writer, replaced: Sequence[str] = ()) -> lexicons.Changes:
    words = lexicons.extended(index.name, writer.lexicons)
    db.session.rollback()  # Hold no connection through the wait.
    writer.finish(replaced)
    return words


def _state(kind: IndexKind) -> IndexState:
    return db.session.get(IndexState, kind, populate_existing=True) or IndexState(kind=kind)


def _stored_state(kind: IndexKind) -> IndexState:
    state = _state(kind)
    db.session.add(state)
    return state


def _retire(kind: IndexKind) -> None:
    """Searches fall back on the database, since the index may describe another one."""
    with writing(*_TABLES):
        state = _stored_state(kind)
        retired, state.name = state.name, None
    _drop_unused(retired)


def _dequeue(task_numbers: Sequence[int]) -> None:
    for numbers in _slices(task_numbers, _MOST_PARAMETERS):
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
