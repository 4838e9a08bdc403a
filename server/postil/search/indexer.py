"""Keeps the indexes in step with the database. To write, hold the lock named "indexer"."""

import logging
from collections.abc import Callable, Mapping

from sqlalchemy import delete, select

from postil.core.db import db, is_sqlite, writing
from postil.core.ids import new_id
from postil.core.sql import in_values, where_in
from postil.models.search import INDEX_KINDS, IndexKind, IndexState, IndexTask, LexiconSegment
from postil.papers.drafts import chunks
from postil.search import lexicons
from postil.search.batch import Batch
from postil.search.engine import current_engine
from postil.search.index_kinds import SOURCES
from postil_search.index import LAYOUT, Index, index_names
from postil_search.meili.client import MeiliError

log = logging.getLogger(__name__)

_TABLES = (IndexState, IndexTask, LexiconSegment)
# An import into an index with fewer rows than this shows its first rows without waiting.
_SHOWN_AT_ONCE = 500
# A batch of this many times the index's rows goes into a new one. Meilisearch fills the pages of
# an empty index, and leaves those of any other half empty.
_REBUILT_FROM = 4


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
    """Rebuild the index if need be, or else write what waits. Returns the number of tasks done."""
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
    with Batch(kind, new_id()) as batch:
        if not batch.add_queued():
            return 0
        if batch.is_import and (size := index.size()) >= _SHOWN_AT_ONCE:
            batch.follow_import()
            if len(batch.present) >= _REBUILT_FROM * size:
                _build(kind, batch)
                return len(batch.tasks)
        return _write_rounds(kind, index, batch)


def _write_rounds(kind: IndexKind, index: Index, batch: Batch) -> int:
    """More follows a full batch, and is prepared while Meilisearch is busy with that one."""
    done = 0
    try:
        while batch.is_full:
            full, batch = batch, batch.following()
            with full:
                if not _write(kind, index, full, batch.add_queued):
                    return done
                done += len(full.tasks)
            for more_urgent in INDEX_KINDS[: INDEX_KINDS.index(kind)]:
                advance(more_urgent)
            batch.follow_import()
        return done + (_write(kind, index, batch) if batch.tasks else 0)
    finally:
        batch.close()


def _write(
    kind: IndexKind, index: Index, batch: Batch, meanwhile: Callable[[], object] = bool
) -> int:
    found = index.stamp()
    with writing(*_TABLES):
        state = _stored_state(kind)
        if found not in (state.stamp, state.next_stamp):  # It was replaced meanwhile.
            return 0
        state.stamp, state.next_stamp = found, batch.stamp
    words = batch.write(index, is_new=False, meanwhile=meanwhile)
    with writing(*_TABLES):
        state = _stored_state(kind)
        if state.next_stamp != batch.stamp:  # The lock was lost with a database connection.
            return 0
        state.stamp, state.next_stamp = batch.stamp, None
        words.store()
        if len(batch.present) < len(batch.ids):
            lexicons.keep_only(_names_in_use())
    _dequeue(kind, batch.tasks)
    return len(batch.tasks)


def rebuild(kind: IndexKind, progress: Callable[..., object] | None = None) -> int:
    """Build a new index beside the present one, which is searched until the very end.

    Calls `progress(completed=, total=)` as it goes, and returns the number of rows.
    """
    with Batch(kind, new_id()) as batch:
        return _build(kind, batch, progress)


def _build(kind: IndexKind, first: Batch, progress: Callable[..., object] | None = None) -> int:
    """`first` may already hold some of the rows."""
    index = Index(current_engine().client, f"postil-{kind}s-{new_id()}")
    with writing(*_TABLES):
        state = _stored_state(kind)
        abandoned, state.building = state.building, index.name
    _drop_unused(abandoned)
    index.create()

    # Read first, so that the rows read below hold all of these changes.
    queued = db.session.execute(select(IndexTask.number, IndexTask.row_id).filter_by(kind=kind))
    covered = first.tasks | {number: row for number, row in queued if row not in first.ids}
    ids = [row for row in db.session.scalars(SOURCES[kind].rows) if row not in first.ids]
    done = len(first.present)
    if total := done + len(ids):
        log.info("Building the index of %s %ss.", f"{total:,}", kind)

    def advance(rows: int) -> None:
        nonlocal done
        done += rows
        if progress:
            progress(completed=done, total=total)

    # An empty index needs its stamp too.
    for number, some in enumerate(list(chunks(ids, SOURCES[kind].rows_a_round)) or [[]]):
        with Batch(kind, first.stamp) if number else first as batch:
            batch.add(some, advance)
            words = batch.write(index, is_new=True)
        with writing(*_TABLES):
            words.store()

    with writing(*_TABLES):
        state = _stored_state(kind)
        if state.building != index.name:  # The lock was lost with a database connection.
            return 0
        replaced, state.name, state.building = state.name, index.name, None
        state.layout, state.stamp, state.next_stamp = LAYOUT, first.stamp, None
        lexicons.keep_only(_names_in_use())
    _dequeue(kind, covered)
    _drop_unused(replaced)
    return total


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


def _dequeue(kind: IndexKind, tasks: Mapping[int, str]) -> None:
    """A part at a time, so that other writers get in. A task that a crash leaves is done again."""
    done = delete(IndexTask).where(where_in(IndexTask.number, is_sqlite()))
    for numbers in chunks(tasks):
        with writing(*_TABLES):
            db.session.connection().execute(done, in_values(numbers))
            SOURCES[kind].after_write([tasks[number] for number in numbers])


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
