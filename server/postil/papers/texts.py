"""A paper's texts for the search index, each with the spaces that see it."""

from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from sqlalchemy import select

from postil.core.sql import rows_where_in
from postil.models.papers import Holding, Paper
from postil.papers.drafts import Draft, load_drafts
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
    for paper_id, space_id in sorted(rows_where_in(_HOLDERS, Holding.paper_id, private)):
        holders[paper_id].append(space_id)
    return [text for draft in drafts for text in _texts(draft, holders[draft.id])]


def _texts(draft: Draft, holders: list[str]) -> list[PaperText]:
    """Spaces that see the same words share a text, and those that see the catalogue's need none."""
    texts = [PaperText(draft.id, None, [draft.shown, *draft.versions])] if draft.catalogue else []
    for space_id in sorted(draft.records) if draft.catalogue else holders:
        view = draft.view_in(space_id)
        versions = [view.shown, *view.versions]
        same = next((one for one in texts if _searched(one.versions) == _searched(versions)), None)
        if same is None:
            texts.append(PaperText(draft.id, [space_id], versions))
        elif same.spaces:
            same.spaces.append(space_id)
    return texts


def _searched(versions: list[Version]) -> Set[object]:
    fields = ((one.title, *one.authors, one.abstract, (one.venue, one.year)) for one in versions)
    return {value for values in fields for value in values} - {None, (None, None)}
