from sqlalchemy import select

from postil.accounts.models import Account
from postil.db import db
from postil.papers.models import ANYONE, Holding, Paper, PaperAlias
from postil.papers.pool import own_identifiers
from postil.papers.present import present_papers
from postil.sync.changes import Row, row_kind


@row_kind("paper")
def load_papers(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    held = select(Paper).join(Holding).where(Holding.space_id == space_id, Paper.id.in_(ids))
    papers = present_papers(db.session.scalars(held).all())
    rows: dict[str, Row] = {paper["id"]: paper | {"aliases": []} for paper in papers}
    for paper_id, values in own_identifiers(account, rows).items():
        rows[paper_id]["identifiers"] = sorted({*rows[paper_id]["identifiers"], *values})
    aliases = select(PaperAlias).where(
        PaperAlias.paper_id.in_(rows), PaperAlias.account_id.in_((ANYONE, account.id))
    )
    for alias in db.session.scalars(aliases):
        rows[alias.paper_id]["aliases"].append(alias.alias)
    return rows
