"""Two members may each hold a private record of one paper. Their team uses only one."""

from collections.abc import Sequence

from sqlalchemy import exists, select

from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import Holding, Paper
from postil.papers.drafts import papers_by_id
from postil.papers.fingerprint import Fingerprint
from postil.papers.matcher import DuplicateMatcher, agreeing, look_alikes
from postil.papers.viewing import views_of


def paper_for_team(space_id: str, papers: Sequence[Paper], by: str | None = None) -> list[Paper]:
    """Each paper, as the account `by` sees it, or the record of it that the space already holds."""
    account = db.session.get(Account, by) if by else None
    held = exists().where(Holding.paper_id == Paper.id, Holding.space_id == space_id)
    private = [paper.id for paper in papers if not paper.catalogue]
    new = [paper for (paper,) in rows_where_in(select(Paper).where(~held), Paper.id, private)]
    records = {id_: Fingerprint(view.shown) for id_, view in views_of(new, account).items()}
    teams = look_alikes(list(records.values()), held, in_spaces=[space_id])
    matcher = DuplicateMatcher(teams)
    instead = {
        paper_id: group[0].draft.id
        for paper_id, record in records.items()
        if (group := agreeing(record, matcher.matches(record)))
    }
    found = papers_by_id(instead.values())
    return [found[instead[paper.id]] if paper.id in instead else paper for paper in papers]
