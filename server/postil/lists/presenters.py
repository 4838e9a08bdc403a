"""What becomes of a member's talks when they leave a team."""

from sqlalchemy import or_, select

from postil.core.db import db, now
from postil.lists import placing
from postil.models.lists import Entry, ReadingList
from postil.models.teams import Membership


def free_upcoming_talks(member: Membership) -> None:
    """Each keeps its date, so that someone else can take it. Past talks stay on record."""
    upcoming = (
        select(ReadingList, Entry)
        .join(Entry)
        .where(ReadingList.space_id == member.space_id, Entry.presenter_id == member.account_id)
        .where(or_(Entry.date.is_(None), Entry.date >= now().date()))
    )
    for reading_list, entry in db.session.execute(upcoming).all():
        entry.presenter_id = None
        placing.record_change(reading_list, [entry])
