"""Papers that are like one paper, which need not be in the library."""

from postil import access
from postil.accounts.models import Account
from postil.meaning.engine import current_engine, needing_the_model
from postil.papers.models import Paper
from postil.search.papers import visible_papers
from postil_search.meaning.client import ModelClient, paper_text
from postil_search.meaning.likeness import RELATED
from postil_search.meaning.vectors import Vector, widening
from postil_search.text import normalise

_PATIENCE_SECONDS = 20.0
# This close, another record is the same paper under another title.
_SAME_PAPER = 0.98
_SPARE = 3
# Tokens that are read while somebody waits: the title and the first sentences give the topic.
_GLANCE = 80
# Characters of an abstract that no other paper begins with.
_OPENING = 200


def related_to_paper(account: Account, paper_id: str, limit: int) -> list[Paper]:
    paper = access.paper(account, paper_id)
    return related_to_text(account, paper.title, paper.abstract, limit, paper.id)


@needing_the_model()
def related_to_text(
    account: Account, title: str | None, abstract: str | None, limit: int, paper_id: str = ""
) -> list[Paper]:
    """Nothing is stored."""
    client, text = current_engine().client, paper_text(title, abstract)
    if client is None or not text:
        return []
    vector, own_names = _vector(client, paper_id, text), _names(title, abstract)
    related: list[Paper] = []
    tried = {paper_id}
    for count in widening(limit + _SPARE, len(client)):
        near = client.nearest(vector, count, RELATED)
        others = [name for name in near if name not in tried and near[name] < _SAME_PAPER]
        tried.update(others)
        for paper in visible_papers(account, others):
            if own_names.isdisjoint(_names(paper.title, paper.abstract)):
                related.append(paper)
        if len(related) >= limit or len(near) < count:
            break
    return related[:limit]


def _names(title: str | None, abstract: str | None) -> set[str]:
    """Another record with either of these is the same paper."""
    opening = abstract[:_OPENING] if abstract and len(abstract) >= _OPENING else ""
    return {normalise(title or ""), opening.casefold()} - {""}


def _vector(client: ModelClient, paper_id: str, text: str) -> Vector:
    if paper_id and len(stored := client.vectors([paper_id])[1]):
        vector: Vector = stored[0]
        return vector
    return client.encode("document", text, _PATIENCE_SECONDS, _GLANCE)
