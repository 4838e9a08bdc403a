"""Papers that a list might take, and those that its editors turned down."""

from dataclasses import dataclass

from sqlalchemy import Select, delete, select

from postil import access
from postil.core.db import db, writing
from postil.core.sql import rows_where_in, upsert
from postil.models.accounts import Account
from postil.models.lists import Entry
from postil.models.papers import Paper
from postil.models.semantic import Dismissal
from postil.search.papers import visible_papers
from postil.search.semantic.engine import current_engine, needing_the_model
from postil_search.semantic.similarity import Collection
from postil_search.semantic.vectors import widening

# Only a collection's newest papers, and its newest dismissals, say what it is like.
MOST_COMPARED = 500
_NEIGHBOURS = 60


@dataclass(frozen=True)
class Suggestion:
    paper: Paper
    resembles: list[Paper]


@needing_the_model()
def suggest(account: Account, list_id: str, limit: int) -> list[Suggestion]:
    dismissed = dismissed_from(account, list_id)
    listed = db.session.scalars(newest_entries(list_id)).all()
    client = current_engine().client
    if client is None:
        return []
    collection = Collection(client, listed[:MOST_COMPARED], dismissed[:MOST_COMPARED])
    for count in widening(_NEIGHBOURS, len(client)):
        near, is_all = collection.neighbours(count)
        ranked = collection.varied(_visible(account, sorted(near.difference(listed, dismissed))))
        if len(ranked) >= limit or is_all:
            break
    papers = {paper.id: paper for paper in visible_papers(account, ranked[:limit])}
    explained = collection.explain(list(papers))
    named = list({member for alike in explained for member in alike.resembles})
    members = {paper.id: paper for paper in visible_papers(account, named)}
    return [
        Suggestion(papers[alike.id], [members[name] for name in alike.resembles if name in members])
        for alike in explained
    ]


def newest_entries(list_id: str) -> Select[str]:
    entries = select(Entry.paper_id).where(Entry.list_id == list_id)
    return entries.order_by(Entry.created_at.desc(), Entry.paper_id)


def dismissed_from(account: Account, list_id: str) -> list[str]:
    """Newest first. A colleague's private paper has no effect on anybody else's suggestions."""
    access.reading_list(account, list_id)
    dismissed = select(Paper.id).join(Dismissal).where(Dismissal.list_id == list_id)
    visible = dismissed.where(access.paper_is_visible(account))
    return list(db.session.scalars(visible.order_by(Dismissal.created_at.desc())))


def dismiss(account: Account, list_id: str, paper_id: str) -> None:
    with writing():
        access.reading_list(account, list_id, "editor")
        row = {"list_id": list_id, "paper_id": access.paper(account, paper_id).id}
        db.session.execute(upsert(Dismissal).values(row).on_conflict_do_nothing())


def bring_back(account: Account, list_id: str, paper_id: str | None = None) -> None:
    """One dismissed paper, or all of them."""
    with writing():
        access.reading_list(account, list_id, "editor")
        dismissals = delete(Dismissal).where(Dismissal.list_id == list_id)
        if paper_id is not None:
            dismissals = dismissals.where(Dismissal.paper_id == access.paper(account, paper_id).id)
        db.session.execute(dismissals)


def _visible(account: Account, ids: list[str]) -> list[str]:
    """Before the ranking, so that a hidden paper takes no other's place."""
    papers = select(Paper.id).where(access.paper_is_visible(account))
    return sorted(paper_id for (paper_id,) in rows_where_in(papers, Paper.id, ids))
