"""Dismissals follow a paper into a merge, and back out of it."""

from datetime import datetime
from typing import Any

from sqlalchemy import select

from postil.core.db import db
from postil.core.sql import within
from postil.models.lists import ReadingList
from postil.models.semantic import Dismissal


def move_dismissals(source: str, target: str, only: str | None = None) -> list[dict[str, Any]]:
    """Returns, as JSON, what `move_dismissals_back` needs."""
    moved = []
    query = select(Dismissal).filter_by(paper_id=source).join(ReadingList)
    for dismissal in db.session.scalars(query.where(within(ReadingList.space_id, only))).all():
        list_id, since = dismissal.list_id, dismissal.created_at
        had_both = db.session.get(Dismissal, (list_id, target)) is not None
        moved.append({"list_id": list_id, "created_at": since.isoformat(), "had_both": had_both})
        db.session.delete(dismissal)
        if not had_both:
            db.session.add(Dismissal(list_id=list_id, paper_id=target, created_at=since))
    db.session.flush()
    return moved


def move_dismissals_back(moved: list[dict[str, Any]], kept: str, restored: str) -> None:
    for record in moved:
        list_id, since = record["list_id"], datetime.fromisoformat(record["created_at"])
        if dismissal := db.session.get(Dismissal, (list_id, kept)):  # unless taken back since
            db.session.add(Dismissal(list_id=list_id, paper_id=restored, created_at=since))
            if not record["had_both"]:
                db.session.delete(dismissal)
    db.session.flush()
