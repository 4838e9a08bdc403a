"""Which spaces hold a file, and as which paper."""

from collections.abc import Iterable

from sqlalchemy import select

from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db
from postil.files.cleanup import delete_if_unused
from postil.models.files import File, FileHolding
from postil.models.papers import Paper
from postil.papers.holdings import hold, release_unused
from postil.papers.team_paper import paper_for_team


def holdings_of(file: File) -> list[FileHolding]:
    """The owner's comes first."""
    found = select(FileHolding).where(FileHolding.file_id == file.id)
    return list(db.session.scalars(found.order_by(FileHolding.space_id != file.owner_id)))


def paper_of(file: File) -> str | None:
    own = db.session.get(FileHolding, (file.owner_id, file.id))
    return own.paper_id if own else None


def record_change(file: File, left: Iterable[str] = ()) -> None:
    """Every change to a file or to its holdings ends here. `left` are the spaces that lost it."""
    for space_id in (*(holding.space_id for holding in holdings_of(file)), *left):
        touch(space_id, "file", [file.id])
    if file.has_text:
        enqueue("file", [file.id])


def put_in(file: File, space_id: str, paper_id: str | None) -> None:
    """Has the space hold the file as that paper, or as the team's own record of it."""
    if paper_id is not None:
        if space_id != file.owner_id:
            paper = db.session.scalars(select(Paper).where(Paper.id == paper_id)).one()
            paper_id = paper_for_team(space_id, [paper], file.owner_id)[0].id
        hold(space_id, [paper_id], by=file.owner_id)
    before = db.session.get(FileHolding, (space_id, file.id))
    former_paper = before and before.paper_id
    db.session.merge(FileHolding(space_id=space_id, file_id=file.id, paper_id=paper_id))
    record_change(file)
    if former_paper:
        release_unused(space_id, [former_paper])


def take_out(file: File, holdings: Iterable[FileHolding]) -> None:
    """A file that no space holds any more is deleted."""
    for holding in list(holdings):
        db.session.delete(holding)
        record_change(file, left=[holding.space_id])
        if holding.paper_id:
            release_unused(holding.space_id, [holding.paper_id])
    if not holdings_of(file):
        delete_if_unused(file.sha256)
        db.session.delete(file)


def take_all_out_of(space_id: str) -> None:
    held = select(File, FileHolding).join(FileHolding).where(FileHolding.space_id == space_id)
    for file, holding in db.session.execute(held).all():
        take_out(file, [holding])


def fail(file: File, cause: str) -> None:
    """Only its owner hears of it, and its bytes are not kept."""
    delete_if_unused(file.sha256)
    file.state, file.error, file.sha256 = "failed", cause, None
    take_out(file, [one for one in holdings_of(file) if one.space_id != file.owner_id])
    record_change(file)
