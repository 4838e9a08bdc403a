from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from postil.access import ANY_ACCOUNT
from postil.changes.log import Row
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import ANYONE, Holding, Paper, PaperAlias
from postil.papers.version import TEXT_FIELDS, Version
from postil.papers.view import View
from postil.papers.viewing import Viewer, views_of, visible_views
from postil.records.csl import missing_variables, to_csl
from postil.records.identifiers import best_address

_APPEARANCE_FIELDS = ("id", "venue", "year", "title", "pdf_url")


def present_papers(
    papers: Sequence[Paper], viewer: Viewer | None = None, *, with_csl: bool = False
) -> list[dict[str, Any]]:
    """As an account sees them, or one space by its id, or else everyone who can see them."""
    views = views_of(papers, viewer)
    return [_paper(paper, views[paper.id], with_csl=with_csl) for paper in papers]


def present_visible(account: Account, ids: Sequence[str]) -> list[dict[str, Any]]:
    """In order, those that the account sees, whatever an index says."""
    return [_paper(row, view, with_csl=False) for row, view in visible_views(account, ids)]


def _paper(paper: Paper, view: View, *, with_csl: bool) -> dict[str, Any]:
    shown = {"id": paper.id, "catalogue": paper.catalogue, "sample": paper.sample}
    shown |= _text(view.shown) | {"citation_count": view.shown.citation_count}
    shown["appearances"] = [
        {name: getattr(one, name) for name in _APPEARANCE_FIELDS} | {"url": _address(one)}
        for one in view.publications
    ]
    if with_csl:
        citation = _citation(view.shown, view.cited_identifiers())
        shown |= citation | {"missing": missing_variables(citation["csl"])}
        shown |= {"edit": view.edit, "refreshed": view.refreshed}
        if view.edit:
            cited = view.cited_identifiers({})
            shown["original"] = _text(view.original) | _citation(view.original, cited)
    return shown


def _address(version: Version) -> str | None:
    return version.url or best_address(version.identifiers)


def _text(version: Version) -> dict[str, Any]:
    text = {name: getattr(version, name) for name in (*TEXT_FIELDS, "identifiers")}
    return text | {"url": _address(version)}


def _citation(version: Version, identifiers: list[str]) -> dict[str, Any]:
    csl = to_csl(version, identifiers)
    csl.pop("abstract", None)  # It is long, and stands beside it.
    return {"csl": csl, "citation_key": version.citation_key}


_HELD = select(Paper).join(Holding).where(Holding.space_id == bindparam("space_id"))
_ALIASES = select(PaperAlias.paper_id, PaperAlias.alias).where(
    (PaperAlias.account_id == ANYONE) | (PaperAlias.account_id == ANY_ACCOUNT.id)
)


def load_papers(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    """A row is one space's view, so that nothing in another space can make it stale."""
    held = [paper for (paper,) in rows_where_in(_HELD, Holding.paper_id, ids, space_id=space_id)]
    views = views_of(held, space_id)
    rows: dict[str, Row] = {
        paper.id: _paper(paper, views[paper.id], with_csl=True)
        | {"aliases": [], "rank": views[paper.id].rank}
        for paper in held
    }
    for paper_id, alias in rows_where_in(
        _ALIASES, PaperAlias.paper_id, rows, account_id=account.id
    ):
        rows[paper_id]["aliases"].append(alias)
    return rows
