"""Papers that are like one paper, which need not be in the library."""

from postil import access
from postil.accounts.models import Account
from postil.errors import UnavailableError
from postil.meaning.engine import Loaded, current_engine
from postil.papers.models import Paper
from postil.search.papers import visible_papers
from postil_search.meaning.encoder import paper_text
from postil_search.meaning.likeness import RELATED
from postil_search.meaning.vectors import Vector, widening
from postil_search.text import normalise

_PATIENCE_SECONDS = 20.0
# This close, another record is the same paper under another title.
_SAME_PAPER = 0.98
_SPARE = 3


def related_to_paper(account: Account, paper_id: str, limit: int) -> list[Paper]:
    paper = access.paper(account, paper_id)
    return related_to_text(account, paper.title, paper.abstract, limit, paper.id)


def related_to_text(
    account: Account, title: str | None, abstract: str | None, limit: int, paper_id: str = ""
) -> list[Paper]:
    """Nothing is stored."""
    loaded, text = current_engine().loaded, paper_text(title, abstract)
    if loaded is None or not text:
        return []
    vector, own_title = _vector(loaded, paper_id, text), normalise(title or "")
    related: list[Paper] = []
    tried = {paper_id}
    for count in widening(limit + _SPARE, len(loaded.table)):
        near = loaded.table.nearest(vector, count, RELATED)
        others = [name for name in near if name not in tried and near[name] < _SAME_PAPER]
        tried.update(others)
        for paper in visible_papers(account, others):
            if not own_title or normalise(paper.title or "") != own_title:
                related.append(paper)
        if len(related) >= limit or len(near) < count:
            break
    return related[:limit]


def _vector(loaded: Loaded, paper_id: str, text: str) -> Vector:
    known, stored = loaded.table.vectors([paper_id])
    vector = stored[0] if known else loaded.encode("document", text, _PATIENCE_SECONDS)
    if vector is None:
        raise UnavailableError("The model that finds related papers is not answering. Try again.")
    return vector
