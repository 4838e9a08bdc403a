"""Loads papers as one account or one space sees them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import JSON, ClauseElement, ColumnElement, bindparam, exists, func, or_, select

from postil import access
from postil.core.prepared import Prepared
from postil.core.sql import in_values, where_in
from postil.models.accounts import Account
from postil.models.papers import Holding, Identifier, Paper, SpaceIdentifier, SpaceRecord
from postil.papers.drafts import appearances_of, common_versions
from postil.papers.space_records import RECORDS, SpaceDraft, records_of
from postil.papers.version import STORED_FIELDS, Version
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


def _visible(on_sqlite: bool) -> ClauseElement:
    me = access.ANY_ACCOUNT
    has_records = exists().where(SpaceRecord.paper_id == Paper.id, is_seen(me)).correlate(Paper)
    listed = (func.json_group_array if on_sqlite else func.json_agg)(Identifier.value, type_=JSON)
    return select(
        *(Paper.id, Paper.catalogue, Paper.sample, Paper.combined, has_records),
        select(listed).where(Identifier.paper_id == Paper.id).scalar_subquery(),
        *(getattr(Paper, name) for name in STORED_FIELDS),
    ).where(where_in(Paper.id, on_sqlite), access.paper_is_visible(me))


_VISIBLE = Prepared(_visible)


def views_of(papers: Sequence[Paper], viewer: Viewer | None) -> dict[str, View]:
    """By paper id. With no viewer, only what all who see a paper agree on."""
    common = common_versions(papers, or_agreed=viewer is None)
    if viewer is None:
        return {paper.id: view_of(common[paper.id]) for paper in papers}
    query, own = (_OF_SPACE, viewer) if isinstance(viewer, str) else (_OF_ACCOUNT, viewer.id)
    records = records_of(common, query, account_id=own)
    return {one: _view(versions, records[one], own) for one, versions in common.items()}


def visible_views(account: Account, ids: Sequence[str]) -> list[tuple[Any, View]]:
    """In order, those that the account sees, each with a row of its `id`, `catalogue` and `sample`.

    Every search needs this, so it loads no models, and for most papers runs one statement.
    """
    rows, common, combined, with_records = {}, {}, [], []
    for row in _VISIBLE.rows(account_id=account.id, **in_values(list(ids))):
        paper_id, _, _, is_combined, has_records, identifiers, *text = row
        stored = dict(zip(STORED_FIELDS, text, strict=True))
        common[paper_id] = [Version(**stored, identifiers=sorted(identifiers or ()), id=paper_id)]
        rows[paper_id] = row
        if is_combined:
            combined.append(paper_id)
        if has_records:
            with_records.append(paper_id)
    appearances = appearances_of(combined)
    common |= {paper_id: appearances[paper_id] for paper_id in combined}
    records = records_of(with_records, _OF_ACCOUNT, account_id=account.id)
    return [(rows[one], _view(common[one], records[one], account.id)) for one in ids if one in rows]


def _view(common: list[Version], by_space: dict[str, SpaceDraft], own: str) -> View:
    spaces = sorted(by_space, key=lambda space_id: (space_id != own, space_id))
    return view_of(common, [by_space[space_id] for space_id in spaces])
