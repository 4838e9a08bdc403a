"""A paper from outside the catalogue is erased once nobody has a use for it."""

from datetime import timedelta

from sqlalchemy import delete, exists, select

from postil.core.db import db, now, writing
from postil.jobs.runner import JobKind
from postil.models.papers import Holding, Paper, PaperAlias
from postil.papers import storage
from postil.papers.drafts import chunks
from postil.papers.holdings import release, unused_in
from postil.papers.sharing import forget_text

LINGERING = timedelta(days=30)
_AT_A_TIME = 200


def delete_orphans() -> bool:
    """Says whether there is more to do."""
    overdue = select(Holding).where(Holding.unused_since < now() - LINGERING).limit(_AT_A_TIME)
    with writing():
        holdings = db.session.scalars(overdue).all()
        for holding in holdings:
            holding.unused_since = None
            unused = list(unused_in(holding.space_id, [holding.paper_id]))
            release(holding.space_id, unused)
            forget_text(holding.space_id, unused)
        orphans = _erase_orphans()
    return _AT_A_TIME in (len(holdings), orphans)


def forget_account(account_id: str) -> None:
    """For an account that is being deleted, once its notes, readings and lists are gone."""
    with writing():
        held = select(Holding.paper_id).where(Holding.space_id == account_id)
        for paper_ids in chunks(db.session.scalars(held)):
            release(account_id, paper_ids)
        forget_text(account_id)
        db.session.execute(delete(PaperAlias).where(PaperAlias.account_id == account_id))
        while _erase_orphans():
            pass


def _erase_orphans() -> int:
    held = exists().where(Holding.paper_id == Paper.id)
    query = select(Paper.id).where(~Paper.catalogue, ~held).limit(_AT_A_TIME)
    if orphans := db.session.scalars(query).all():
        storage.erase(orphans)
    return len(orphans)


clean_up_papers = JobKind("clean_up_papers", lambda _: delete_orphans(), every=timedelta(hours=1))
