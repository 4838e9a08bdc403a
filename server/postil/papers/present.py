from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from postil.access import ANY_ACCOUNT
from postil.changes.log import Row
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import ANYONE, Holding, Paper, PaperAlias
from postil.papers.drafts import appearances_of, identifiers_of
from postil.papers.matcher import own_identifiers
from postil.papers.version import TEXT_FIELDS, Version, by_authority, publications
from postil.records.csl import to_csl
from postil.records.identifiers import best_address

_PAPER_FIELDS = ("id", *TEXT_FIELDS, "catalogue", "sample", "citation_count")
_APPEARANCE_FIELDS = ("id", "venue", "year", "title", "url", "pdf_url")


def present_papers(
    papers: Sequence[Paper], viewer: Account | str | None = None, *, with_csl: bool = False
) -> list[dict[str, Any]]:
    """As an account sees them, or one space by its id, or else everyone who can see them."""
    identifiers = identifiers_of([paper.id for paper in papers])
    versions = appearances_of([paper.id for paper in papers if paper.combined])
    presented = []
    for paper in papers:
        shown = {name: getattr(paper, name) for name in _PAPER_FIELDS}
        shown["identifiers"] = identifiers[paper.id]
        shown["url"] = paper.url or best_address(shown["identifiers"])
        shown["appearances"] = (
            _appearances(versions[paper.id])
            if paper.combined
            else [{name: shown[name] for name in _APPEARANCE_FIELDS}]
        )
        if with_csl:
            shown["csl"] = to_csl(paper, shown["identifiers"])
            shown["csl"].pop("abstract", None)  # It is long, and stands beside it.
        presented.append(shown)
    return presented


def _appearances(versions: Sequence[Version]) -> list[dict[str, Any]]:
    """One for each venue and year, however many sources describe it."""
    return [
        {name: getattr(whole, name) for name in _APPEARANCE_FIELDS}
        | {"url": whole.url or best_address(whole.identifiers)}
        for whole in publications(by_authority(versions))
    ]


_HELD = select(Paper).join(Holding).where(Holding.space_id == bindparam("space_id"))
_ALIASES = select(PaperAlias.paper_id, PaperAlias.alias).where(
    (PaperAlias.account_id == ANYONE) | (PaperAlias.account_id == ANY_ACCOUNT.id)
)


def load_papers(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    held = rows_where_in(_HELD, Holding.paper_id, ids, space_id=space_id)
    papers = present_papers([paper for (paper,) in held], with_csl=True)
    rows: dict[str, Row] = {paper["id"]: paper | {"aliases": []} for paper in papers}
    for paper_id, values in own_identifiers(account, rows).items():
        rows[paper_id]["identifiers"] = sorted({*rows[paper_id]["identifiers"], *values})
    for paper_id, alias in rows_where_in(
        _ALIASES, PaperAlias.paper_id, rows, account_id=account.id
    ):
        rows[paper_id]["aliases"].append(alias)
    return rows
