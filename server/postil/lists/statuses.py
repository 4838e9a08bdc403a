"""What a team sees of its members' reading: their status for the papers on its lists.

Only a status that the team may see enters the change log, because even the id of a row that is
never sent would tell who has saved what.
"""

from collections.abc import Iterable

from sqlalchemy import Select

from postil import access
from postil.changes.log import Row, touch
from postil.core.db import db
from postil.models.lists import Entry
from postil.models.reading import Reading
from postil.models.teams import Membership


def _shown_in(space_id: str) -> Select[Reading]:
    seen = access.statuses_seen_by_teams().where(Membership.space_id == space_id)
    return seen.with_only_columns(Reading)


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
    seen = access.papers_whose_status_teams_see(account_id)
    listed = seen.where(Entry.paper_id.in_(set(paper_ids)))
    by_team: dict[str, list[str]] = {}
    for team_id, paper_id in db.session.execute(listed):
        by_team.setdefault(team_id, []).append(f"{account_id}:{paper_id}")
    for team_id, row_ids in by_team.items():
        touch(team_id, "status", row_ids)
