"""What a link shows of its list. Neither kind shows notes, remarks, votes or reading status."""

from datetime import timedelta
from typing import Any

from sqlalchemy import func, select

from postil.accounts.rates import Rate
from postil.core.addresses import link_to
from postil.core.db import db, now
from postil.core.ids import digest
from postil.lists.calendar import Presentation, write_calendar
from postil.lists.links import linked_list
from postil.models.accounts import Account
from postil.models.lists import Entry
from postil.models.papers import Paper
from postil.papers.present import present_papers
from postil.papers.viewing import views_of

# By link, since its visitors have no account.
VISITS = Rate("visits to this link", 300, timedelta(minutes=5))


def public_page(token: str, limit: int, offset: int) -> dict[str, Any]:
    reading_list = linked_list(token, "public")
    VISITS.spend(token)
    on_list = Entry.list_id == reading_list.id
    order = (Entry.position, Entry.paper_id)
    # The page is cut before the join, so that the papers before it are never read.
    page = select(*order).where(on_list).order_by(*order).limit(limit).offset(offset).subquery()
    listed = select(Paper).join(page, page.c.paper_id == Paper.id).order_by(*page.c)
    return {
        "name": reading_list.name,
        "description": reading_list.description,
        "papers": present_papers(db.session.scalars(listed).all(), reading_list.space_id),
        "total": db.session.scalar(select(func.count()).where(on_list)),
    }


def calendar_feed(token: str) -> bytes:
    reading_list = linked_list(token, "calendar")
    VISITS.spend(token)
    dated = (
        select(Entry, Paper, Account.name)
        .join(Paper, Paper.id == Entry.paper_id)
        .outerjoin(Account, Account.id == Entry.presenter_id)
        .where(Entry.list_id == reading_list.id, Entry.date.is_not(None))
        .order_by(Entry.date, Entry.position)
    )
    rows = db.session.execute(dated).all()
    views = views_of([paper for _, paper, _ in rows], reading_list.space_id)
    presentations = [
        Presentation(
            uid=digest(entry.id),
            day=entry.date,
            title=views[paper.id].shown.heading,
            authors=views[paper.id].shown.authors,
            presenter=presenter,
            url=link_to(f"/papers/{paper.id}"),
        )
        for entry, paper, presenter in rows
        if entry.date
    ]
    return write_calendar(reading_list.name, presentations, now())
