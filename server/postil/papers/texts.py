"""A paper's texts for the search index, each with the spaces that see it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from postil.core.sql import rows_where_in
from postil.models.papers import Holding, Paper
from postil.papers.drafts import load_drafts
from postil.papers.version import Version

_HOLDERS = select(Holding.paper_id, Holding.space_id)


class PaperText(NamedTuple):
    paper_id: str
    spaces: list[str] | None  # None for the catalogue's text, which everybody sees
    versions: list[Version]  # what is shown, then each version that it is made of


def texts_of(paper_ids: Sequence[str]) -> list[PaperText]:
    """Most papers have one text. One that is gone, or that nobody sees, has none."""
    drafts = load_drafts(Paper.id, paper_ids)
    holders = defaultdict(list)
    private = [draft.id for draft in drafts if not draft.catalogue]
    for paper_id, space_id in rows_where_in(_HOLDERS, Holding.paper_id, private):
        holders[paper_id].append(space_id)
    return [
        PaperText(draft.id, holders.get(draft.id), [draft.shown, *draft.versions])
        for draft in drafts
        if draft.catalogue or draft.id in holders
    ]
