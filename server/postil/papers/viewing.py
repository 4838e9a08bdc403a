"""Loads papers as one account or one space sees them."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, bindparam, exists, or_

from postil import access
from postil.models.accounts import Account
from postil.models.papers import Holding, Paper, SpaceIdentifier, SpaceRecord
from postil.papers.drafts import common_versions
from postil.papers.space_records import RECORDS, records_of
from postil.papers.view import View, view_of

# An account, or one space by its id.
Viewer = Account | str


def is_seen(
    account: access.Asker, table: type[SpaceRecord | SpaceIdentifier] = SpaceRecord
) -> ColumnElement[bool]:
    """A team's record counts for its members for as long as the team holds the paper."""
    held = exists().where(Holding.space_id == table.space_id, Holding.paper_id == table.paper_id)
    mine = table.space_id.in_(access.spaces_of(account))
    return mine & or_(table.space_id == account.id, held)


_OF_ACCOUNT = RECORDS.where(is_seen(access.ANY_ACCOUNT))
_OF_SPACE = RECORDS.where(SpaceRecord.space_id == bindparam("account_id"))


def views_of(papers: Sequence[Paper], viewer: Viewer | None) -> dict[str, View]:
    """By paper id. With no viewer, only what all who see a paper agree on."""
    common = common_versions(papers, or_agreed=viewer is None)
    if viewer is None:
        return {paper.id: view_of(common[paper.id]) for paper in papers}
    query, own = (_OF_SPACE, viewer) if isinstance(viewer, str) else (_OF_ACCOUNT, viewer.id)
    records = records_of(common, query, account_id=own)
    views = {}
    for paper_id, versions in common.items():
        by_space = records[paper_id]
        spaces = sorted(by_space, key=lambda space_id: (space_id != own, space_id))
        views[paper_id] = view_of(versions, [by_space[space_id] for space_id in spaces])
    return views
