"""Which spaces hold which papers."""

from collections.abc import Iterable

from sqlalchemy import delete, select

from postil.accounts.models import Account
from postil.db import db, writing
from postil.lists.models import Entry, ReadingList
from postil.notes.models import Note
from postil.papers.models import Holding, Paper
from postil.reading.models import Reading
from postil.sync.changes import touch


def hold(space_id: str, paper_ids: Iterable[str]) -> None:
    """Call it before adding a row that names the papers, so that they reach devices first."""
    wanted = list(dict.fromkeys(paper_ids))
    with writing():
        held = _held(space_id, wanted)
        new = [paper_id for paper_id in wanted if paper_id not in held]
        db.session.add_all(Holding(space_id=space_id, paper_id=paper_id) for paper_id in new)
        touch(space_id, "paper", new)


def release_unused(space_id: str, paper_ids: Iterable[str]) -> None:
    """Lets go of those papers that nothing in the space, its bin included, names any more."""
    with writing():
        unused = _held(space_id, list(paper_ids))
        if db.session.get(Account, space_id):
            # Nowhere else could its owner find such a paper again, say to undo a removal.
            listed = select(Paper.id).where(Paper.id.in_(unused), Paper.catalogue)
            unused = set(db.session.scalars(listed))
        for used in (
            select(Note.paper_id).where(Note.space_id == space_id),
            select(Reading.paper_id).where(Reading.account_id == space_id),
            select(Entry.paper_id).join(ReadingList).where(ReadingList.space_id == space_id),
        ):
            unused -= set(db.session.scalars(used.where(used.selected_columns[0].in_(unused))))
        db.session.execute(
            delete(Holding).where(Holding.space_id == space_id, Holding.paper_id.in_(unused))
        )
        touch(space_id, "paper", sorted(unused))


def _held(space_id: str, paper_ids: list[str]) -> set[str]:
    query = select(Holding.paper_id).where(Holding.space_id == space_id)
    return set(db.session.scalars(query.where(Holding.paper_id.in_(paper_ids))))
