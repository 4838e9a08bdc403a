from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from postil.accounts.models import Account
from postil.db import db
from postil.lists.models import Entry, ReadingList
from postil.lists.rows import entry_row
from postil.lists.statuses import shown_statuses
from postil.papers.models import Paper
from postil.papers.present import present_papers
from postil.reading.models import Reading


def present_entries(
    account: Account, reading_list: ReadingList, entries: Sequence[Entry]
) -> list[dict[str, Any]]:
    """Each with its paper, and the reading statuses that the account may see."""
    paper_ids = [entry.paper_id for entry in entries]
    found = db.session.scalars(select(Paper).where(Paper.id.in_(paper_ids))).all()
    papers = {paper["id"]: paper for paper in present_papers(found)}
    statuses: dict[str, dict[str, str]] = {paper_id: {} for paper_id in paper_ids}
    for shown in shown_statuses(reading_list.space_id, paper_ids).values():
        statuses[shown["paper_id"]][shown["account_id"]] = shown["status"]
    own = select(Reading).where(Reading.account_id == account.id, Reading.paper_id.in_(paper_ids))
    for reading in db.session.scalars(own):
        statuses[reading.paper_id][account.id] = reading.status
    return [
        entry_row(entry) | {"paper": papers[entry.paper_id], "statuses": statuses[entry.paper_id]}
        for entry in entries
    ]
