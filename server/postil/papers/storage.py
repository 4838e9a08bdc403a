"""Writes drafts to the database. Every change to a paper's text or identifiers passes here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import delete, insert, select, update

from postil.changes.embedding_queue import cancel_embedding, enqueue_embedding
from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, is_sqlite, now, writing
from postil.core.sql import rows_where_in, upsert
from postil.models.papers import (
    Appearance,
    Holding,
    Identifier,
    Paper,
    PaperClock,
    SpaceIdentifier,
    SpaceRecord,
)
from postil.papers.drafts import Draft, chunks, load_drafts
from postil.papers.version import STORED_FIELDS, Version

T = TypeVar("T")


@contextmanager
def writing_as_planned(plan: Callable[[], T]) -> Iterator[T]:
    """Plans without the write lock, and plans again under it only if papers changed meanwhile."""
    ticks = _ticks()
    planned = plan()
    with writing():
        yield planned if _ticks() == ticks else plan()


def _ticks() -> int | None:
    return db.session.scalar(select(PaperClock.ticks))


def _tick() -> None:
    first = upsert(PaperClock).values(id=1, ticks=1)
    db.session.execute(
        first.on_conflict_do_update(index_elements=["id"], set_={"ticks": PaperClock.ticks + 1})
    )


def store(
    drafts: Sequence[Draft], *, withdrawn: bool = False, for_space: str | None = None
) -> None:
    """`for_space` says that only that space's records changed, of which no other may learn."""
    if not drafts:
        return
    with writing():
        _tick()
        changed = [draft for draft in drafts if draft.number is not None]
        _forget_parts([draft.id for draft in changed])
        _insert([draft for draft in drafts if draft.number is None])
        if changed:
            rows = [_row(draft) | {"number": draft.number} for draft in changed]
            db.session.execute(update(Paper), rows)
        _store_parts(drafts)
        enqueue("paper", [draft.id for draft in drafts], withdrawn=withdrawn)
        enqueue_embedding(draft.id for draft in drafts)
        record_change([draft.id for draft in changed], for_space)


def erase(paper_ids: Sequence[str]) -> None:
    """For papers that no space holds any more."""
    with writing():
        _tick()
        _forget_parts(paper_ids)
        for chunk in chunks(paper_ids):
            db.session.execute(delete(Paper).where(Paper.id.in_(chunk)))
        enqueue("paper", paper_ids, withdrawn=True)
        cancel_embedding(paper_ids)


def record_change(paper_ids: Iterable[str], only_in: str | None = None) -> None:
    """Sends the papers again to the devices of the spaces that hold them."""
    held = defaultdict(list)
    holdings = select(Holding.space_id, Holding.paper_id)
    for space_id, paper_id in rows_where_in(holdings, Holding.paper_id, paper_ids):
        if only_in in (None, space_id):
            held[space_id].append(paper_id)
    for space_id, ids in held.items():
        touch(space_id, "paper", ids)


def _row(draft: Draft) -> dict[str, Any]:
    shown = draft.shown
    draft.combined = len(draft.prints) != 1 or shown.corrected or shown.id != draft.id
    return {name: getattr(shown, name) for name in STORED_FIELDS} | {
        name: getattr(draft, name) for name in ("id", "catalogue", "sample", "combined")
    }


def _insert(drafts: Sequence[Draft]) -> None:
    if not drafts:
        return
    created = {"created_at": now()}
    db.session.connection().execute(insert(Paper), [_row(draft) | created for draft in drafts])
    ids = [draft.id for draft in drafts]
    numbers = {
        row.id: row.number for row in rows_where_in(select(Paper.id, Paper.number), Paper.id, ids)
    }
    for draft in drafts:
        draft.number = numbers[draft.id]


def _forget_parts(paper_ids: Sequence[str]) -> None:
    stored = load_drafts(Paper.id, paper_ids)
    _for_each(
        "DELETE FROM match_keys WHERE key = ? AND paper_number = ?",
        [(key, draft.number) for draft in stored for key in draft.keys],
    )
    for chunk in chunks(paper_ids):
        for table in (Identifier, Appearance, SpaceIdentifier, SpaceRecord):
            db.session.execute(delete(table).where(table.paper_id.in_(chunk)))


def _store_parts(drafts: Sequence[Draft]) -> None:
    _for_each(
        "INSERT INTO match_keys (key, paper_number) VALUES (?, ?) ON CONFLICT DO NOTHING",
        [(key, draft.number) for draft in drafts for key in draft.keys],
    )
    _for_each(
        "INSERT INTO identifiers (value, paper_id) VALUES (?, ?)",
        {(value, draft.id) for draft in drafts for value in draft.shown.identifiers},
    )
    appearances = [
        version.columns() | {"paper_id": draft.id, "position": position}
        for draft in drafts
        if draft.combined
        for position, version in enumerate(draft.versions)
    ]
    if appearances:
        db.session.connection().execute(insert(Appearance), appearances)
    _store_records([(draft, space_id) for draft in drafts for space_id in draft.records])


def _store_records(records: Sequence[tuple[Draft, str]]) -> None:
    if not records:
        return
    rows, identifiers = [], []
    common = {draft: _words_of(draft.shown) for draft in {draft for draft, _ in records}}
    for draft, space_id in records:
        text = _words_of(draft.view_in(space_id).shown)
        row = {"space_id": space_id, "paper_id": draft.id}
        rows.append(
            row
            | draft.records[space_id].columns()
            | {"text": "" if text == common[draft] else text}
        )
        known = {value for one in draft.prints_in(space_id) for value in one.identifiers}
        identifiers += [(value, draft.id, space_id) for value in known]
    db.session.connection().execute(insert(SpaceRecord), rows)
    _for_each(
        "INSERT INTO space_identifiers (value, paper_id, space_id) VALUES (?, ?, ?)", identifiers
    )


def _words_of(version: Version) -> str:
    return " ".join(filter(None, [version.title, *version.authors, version.abstract]))


def _for_each(statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
    """Straight to the driver, as a paper has a dozen of these rows. Sorted, they touch each page
    of an index once."""
    if ordered := sorted(rows):
        portable = statement if is_sqlite() else statement.replace("?", "%s")
        db.session.connection().exec_driver_sql(portable, ordered)
