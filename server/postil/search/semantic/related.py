"""Papers that are like one paper, which need not be in the library."""

from collections.abc import Iterator
from itertools import islice

from postil import access
from postil.models.accounts import Account
from postil.models.papers import Paper
from postil.papers.viewing import views_of
from postil.search.papers import visible_papers
from postil.search.semantic.engine import current_engine, needing_the_model
from postil_search.semantic.client import ModelClient
from postil_search.semantic.similarity import RELATED
from postil_search.semantic.texts import paper_gist, paper_text
from postil_search.semantic.vectors import Vector, widening
from postil_search.text import normalise

_PATIENCE_SECONDS = 20.0
# This close, another record is the same paper under another title.
_SAME_PAPER = 0.98
_SPARE = 3
# Tokens that are read while somebody waits. They take a sixth of a full reading's time.
_GLANCE = 40
# Characters of an abstract that no other paper begins with.
_OPENING = 200


def related_to_paper(account: Account, paper_id: str, limit: int) -> list[Paper]:
    paper = access.paper(account, paper_id)
    shown = views_of([paper], account)[paper.id].shown
    return related_to_text(account, shown.title, shown.abstract, limit, paper.id)


@needing_the_model()
def related_to_text(
    account: Account, title: str | None, abstract: str | None, limit: int, paper_id: str = ""
) -> list[Paper]:
    """Nothing is stored."""
    client = current_engine().client
    if client is None or not paper_text(title, abstract):
        return []
    vector, own_names = _vector(client, paper_id, title, abstract), _names(title, abstract)
    others = (
        paper
        for paper in _nearest_first(account, client, vector, limit + _SPARE)
        if paper.id != paper_id and own_names.isdisjoint(_names(paper.title, paper.abstract))
    )
    return list(islice(others, limit))


def _nearest_first(
    account: Account, client: ModelClient, vector: Vector, likely: int
) -> Iterator[Paper]:
    """The visible papers. Ids are cheap, so it takes many, but loads those `likely` to be used."""
    tried: set[str] = set()
    for count in widening(8 * likely, len(client)):
        near = client.nearest(vector, count, RELATED)
        ids = [name for name in near if name not in tried and near[name] < _SAME_PAPER]
        tried.update(ids)
        yield from visible_papers(account, ids[:likely])
        yield from visible_papers(account, ids[likely:])
        if len(near) < count:
            return


def _names(title: str | None, abstract: str | None) -> set[str]:
    """Another record with either of these is the same paper."""
    opening = abstract[:_OPENING] if abstract and len(abstract) >= _OPENING else ""
    return {normalise(title or ""), opening.casefold()} - {""}


def _vector(client: ModelClient, paper_id: str, title: str | None, abstract: str | None) -> Vector:
    if paper_id and len(stored := client.vectors([paper_id])[1]):
        vector: Vector = stored[0]
        return vector
    return client.encode("document", paper_gist(title, abstract), _PATIENCE_SECONDS, _GLANCE)
