"""Two members may each hold a private record of one paper. Their team uses only one."""

from collections.abc import Sequence

from sqlalchemy import exists

from postil.models.papers import Holding, Paper
from postil.papers.drafts import load_drafts, papers_by_id
from postil.papers.fingerprint import Fingerprint
from postil.papers.matcher import DuplicateMatcher, agreeing, look_alikes


def paper_for_team(space_id: str, papers: Sequence[Paper]) -> list[Paper]:
    """Each paper, or the record of it that the space already holds."""
    held = exists().where(Holding.paper_id == Paper.id, Holding.space_id == space_id)
    private = [paper.id for paper in papers if not paper.catalogue]
    records = {
        draft.id: Fingerprint(draft.shown) for draft in load_drafts(Paper.id, private, ~held)
    }
    matcher = DuplicateMatcher(look_alikes(list(records.values()), held))
    instead = {
        paper_id: group[0].draft.id
        for paper_id, record in records.items()
        if (group := agreeing(record, matcher.matches(record)))
    }
    found = papers_by_id(instead.values())
    return [found[instead[paper.id]] if paper.id in instead else paper for paper in papers]
