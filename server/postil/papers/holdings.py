"""Which spaces hold which papers."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, insert, select, update

from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, now, require_lock, writing
from postil.core.prepared import Prepared
from postil.core.sql import in_values, prepared_in
from postil.models.accounts import Account
from postil.models.files import FileHolding
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.models.papers import Holding, Paper, SpaceRecord
from postil.models.reading import Reading
from postil.papers.sharing import give_text

_STANDING = prepared_in(
    select(Paper.id, Paper.catalogue, Holding.space_id, Holding.unused_since).outerjoin(
        Holding, (Holding.paper_id == Paper.id) & (Holding.space_id == bindparam("space"))
    ),
    Paper.id,
)
_ADD = Prepared(insert(Holding))


def hold(space_id: str, paper_ids: Iterable[str], by: str | None = None) -> None:
    """Call it before adding a row that names the papers, so that they reach devices first.

    `by` is the account that puts them in a team, whose text of them the team gets.
    """
    wanted = list(dict.fromkeys(paper_ids))
    with writing() as transaction:
        found = {row.id: row for row in _STANDING.rows(space=space_id, **in_values(wanted))}
        if lingering := [row.id for row in found.values() if row.unused_since]:
            for holding in _held(space_id, lingering).values():
                holding.unused_since = None
        new = [one for one in wanted if one not in found or not found[one].space_id]
        outside = [one for one in new if one in found and not found[one].catalogue]
        if outside:
            if transaction.locks:
                require_lock(None)  # Their text comes from other spaces.
            give_text(space_id, outside, by)
        _add(space_id, new, outside)


def hold_again(space_id: str, paper_ids: Iterable[str]) -> None:
    """For an undo. Where the space still has its own text of a paper, it gets nobody else's."""
    known = select(SpaceRecord.paper_id).filter_by(space_id=space_id)
    ids = list(db.session.scalars(known.where(SpaceRecord.paper_id.in_(list(paper_ids)))))
    held = _held(space_id, ids)
    new = [paper_id for paper_id in ids if paper_id not in held]
    _add(space_id, new, _outside_catalogue(new))


def _add(space_id: str, paper_ids: list[str], outside_catalogue: list[str]) -> None:
    _ADD.run_each([{"space_id": space_id, "paper_id": paper_id} for paper_id in paper_ids])
    touch(space_id, "paper", paper_ids)
    enqueue("paper", outside_catalogue)


def release_unused(space_id: str, paper_ids: Iterable[str]) -> None:
    """Lets go of those papers that nothing in the space, its bin included, names any more.

    A person keeps a paper from outside the catalogue for a while longer, since they could not
    otherwise find it again, say to undo un-saving it. They keep a catalogue paper that they have
    corrected, or their devices would show it on a team's list without the correction.
    """
    with writing():
        unused = unused_in(space_id, paper_ids)
        if unused and db.session.get(Account, space_id) is not None:
            lingering = _outside_catalogue(unused)
            marked = update(Holding).values(unused_since=now())
            db.session.execute(
                marked.where(Holding.space_id == space_id, Holding.paper_id.in_(lingering))
            )
            unused -= {*lingering, *_corrected_in(space_id, unused)}
        release(space_id, sorted(unused))


def _corrected_in(space_id: str, paper_ids: set[str]) -> list[str]:
    records = select(SpaceRecord.paper_id, SpaceRecord.edit, SpaceRecord.fetched).where(
        SpaceRecord.space_id == space_id, SpaceRecord.paper_id.in_(paper_ids)
    )
    return [paper_id for paper_id, edit, fetched in db.session.execute(records) if edit or fetched]


def unused_in(space_id: str, paper_ids: Iterable[str]) -> set[str]:
    unused = set(_held(space_id, list(paper_ids)))
    for used in (
        select(Note.paper_id).where(Note.space_id == space_id),
        select(FileHolding.paper_id).where(FileHolding.space_id == space_id),
        select(Reading.paper_id).where(Reading.account_id == space_id),
        select(Entry.paper_id).join(ReadingList).where(ReadingList.space_id == space_id),
    ):
        unused -= set(db.session.scalars(used.where(used.selected_columns[0].in_(unused))))
    return unused


def release(space_id: str, paper_ids: list[str]) -> None:
    if not paper_ids:
        return
    with writing():
        db.session.execute(
            delete(Holding).where(Holding.space_id == space_id, Holding.paper_id.in_(paper_ids))
        )
        touch(space_id, "paper", paper_ids)
        enqueue("paper", _outside_catalogue(paper_ids), withdrawn=True)


def _held(space_id: str, paper_ids: list[str]) -> dict[str, Holding]:
    query = select(Holding).where(Holding.space_id == space_id, Holding.paper_id.in_(paper_ids))
    return {holding.paper_id: holding for holding in db.session.scalars(query)}


def _outside_catalogue(paper_ids: Iterable[str]) -> list[str]:
    """For these, the index has to know who holds them."""
    ids = list(paper_ids)
    query = select(Paper.id).where(Paper.id.in_(ids), ~Paper.catalogue)
    return list(db.session.scalars(query)) if ids else []
