"""What a team sees of its members' reading: their status for the papers on its lists.

Only a status that the team may see enters the change log, because even the id of a row that is
never sent would tell who has saved what.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, select

from postil.changes.log import Row, touch
from postil.core.db import db
from postil.models.lists import Entry, ReadingList
from postil.models.reading import Reading
from postil.models.teams import Membership


def _is_listed(paper_id: Any) -> ColumnElement[bool]:
    """Whether the paper is on a live list of the team in the enclosing query's Membership."""
    return exists().where(
        Entry.paper_id == paper_id,
        Entry.list_id == ReadingList.id,
        ReadingList.space_id == Membership.space_id,
        ReadingList.deleted_at.is_(None),
    )


_SHARING = (
    Membership.active & Membership.shares_status & (Membership.space_id != Membership.account_id)
)


def _shown_in(space_id: str) -> Select[Reading]:
    readings = select(Reading).join(Membership, Membership.account_id == Reading.account_id)
    return readings.where(Membership.space_id == space_id, _SHARING, _is_listed(Reading.paper_id))


def _row_id(reading: Reading) -> str:
    return f"{reading.account_id}:{reading.paper_id}"


def shown_statuses(space_id: str, paper_ids: Iterable[str]) -> dict[str, Row]:
    query = _shown_in(space_id).where(Reading.paper_id.in_(set(paper_ids)))
    return {
        _row_id(reading): {
            "id": _row_id(reading),
            "account_id": reading.account_id,
            "paper_id": reading.paper_id,
            "status": reading.status,
        }
        for reading in db.session.scalars(query)
    }


def papers_changed(space_id: str, paper_ids: Iterable[str]) -> None:
    """Call it while the papers are listed: after they come, and before they go."""
    touch(space_id, "status", shown_statuses(space_id, paper_ids))


def member_changed(member: Membership) -> None:
    """Call it while the member shares: after that begins, and before it ends."""
    own = _shown_in(member.space_id).where(Reading.account_id == member.account_id)
    touch(member.space_id, "status", map(_row_id, db.session.scalars(own)))


def touch_statuses(account_id: str, paper_ids: Iterable[str]) -> None:
    """Call it when an account saves or un-saves papers, or changes their status."""
    listed = (
        select(Membership.space_id, Entry.paper_id)
        .join(ReadingList, ReadingList.space_id == Membership.space_id)
        .join(Entry)
        .where(Membership.account_id == account_id, _SHARING, ReadingList.deleted_at.is_(None))
        .where(Entry.paper_id.in_(set(paper_ids)))
    )
    by_team: dict[str, list[str]] = {}
    for team_id, paper_id in db.session.execute(listed):
        by_team.setdefault(team_id, []).append(f"{account_id}:{paper_id}")
    for team_id, row_ids in by_team.items():
        touch(team_id, "status", row_ids)
