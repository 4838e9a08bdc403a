"""Files follow a paper into a merge, and back out of it."""

from sqlalchemy import select

from postil.core.db import db
from postil.core.sql import within
from postil.files.holdings import record_change
from postil.models.files import File, FileHolding
from postil.papers.holdings import hold

_HELD = select(File, FileHolding).join(FileHolding)


def move_files(source: str, target: str, only: str | None) -> list[str]:
    """Returns the files' ids."""
    on_source = _HELD.where(FileHolding.paper_id == source, within(FileHolding.space_id, only))
    found = db.session.execute(on_source).all()
    for file, holding in found:
        _put_on(target, file, holding)
    return [file.id for file, _ in found]


def move_files_back(file_ids: list[str], kept: str, restored: str) -> None:
    moved = _HELD.where(FileHolding.paper_id == kept, File.id.in_(file_ids))
    for file, holding in db.session.execute(moved).all():
        _put_on(restored, file, holding)


def _put_on(paper_id: str, file: File, holding: FileHolding) -> None:
    hold(holding.space_id, [paper_id])
    holding.paper_id = paper_id
    if holding.space_id == file.owner_id:
        file.candidate_ids = []
    record_change(file)
