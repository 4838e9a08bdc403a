from sqlalchemy import bindparam, select

from postil.access import ANY_ACCOUNT
from postil.accounts.models import Account
from postil.among import rows_among
from postil.papers.models import ANYONE, Holding, Paper, PaperAlias
from postil.papers.pool import own_identifiers
from postil.papers.present import present_papers
from postil.sync.changes import Row, row_kind

_HELD = select(Paper).join(Holding).where(Holding.space_id == bindparam("space_id"))
_ALIASES = select(PaperAlias.paper_id, PaperAlias.alias).where(
    (PaperAlias.account_id == ANYONE) | (PaperAlias.account_id == ANY_ACCOUNT.id)
)


@row_kind("paper")
def load_papers(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    held = rows_among(_HELD, Holding.paper_id, ids, space_id=space_id)
    papers = present_papers([paper for (paper,) in held])
    rows: dict[str, Row] = {paper["id"]: paper | {"aliases": []} for paper in papers}
    for paper_id, values in own_identifiers(account, rows).items():
        rows[paper_id]["identifiers"] = sorted({*rows[paper_id]["identifiers"], *values})
    for paper_id, alias in rows_among(_ALIASES, PaperAlias.paper_id, rows, account_id=account.id):
        rows[paper_id]["aliases"].append(alias)
    return rows
