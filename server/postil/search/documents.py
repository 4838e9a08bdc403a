"""Papers and notes as the index takes them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import select

from postil.core.db import db
from postil.models.notes import Note
from postil.models.papers import Appearance, Holding, Paper
from postil.models.search import IndexKind
from postil_search.documents import Document

# The scope that everybody may see. Every other scope is a space, and no space has such an id.
CATALOGUE = "(catalogue)"
_LONGEST_VENUE = 120  # Meilisearch limits a facet's value to 500 bytes.


def paper_documents(ids: Sequence[str]) -> list[Document]:
    """Those that exist, and that somebody may see."""
    texts = (Paper.title, Paper.authors, Paper.abstract, Paper.venue, Paper.year)
    query = select(Paper.id, Paper.catalogue, Paper.combined, *texts).where(Paper.id.in_(ids))
    papers = db.session.execute(query).all()
    holders = _holders([paper.id for paper in papers if not paper.catalogue])
    versions = _versions([paper.id for paper in papers if paper.combined])
    return [
        _paper_document(paper, versions[paper.id], scopes)
        for paper in papers
        if (scopes := [CATALOGUE] if paper.catalogue else holders[paper.id])
    ]


def note_documents(ids: Sequence[str]) -> list[Document]:
    notes = db.session.scalars(select(Note).where(Note.id.in_(ids)))
    return [
        Document(
            note.id,
            # Only its author may read a hidden note.
            scopes=[note.author_id if note.hidden else note.space_id],
            bodies=[note.body, note.quote["exact"] if note.quote else ""],
            tags=note.tags,
            recency=int(note.updated_at.timestamp()),
        )
        for note in notes
        if not note.deleted_at
    ]


LOADERS: dict[IndexKind, Callable[[Sequence[str]], list[Document]]] = {
    "paper": paper_documents,
    "note": note_documents,
}


def _paper_document(shown: Any, appearances: list[Appearance], scopes: list[str]) -> Document:
    versions = [shown, *appearances]
    filed = [shown, *(version for version in appearances if not version.misfiled)]
    events = ((version.venue and version.venue[:_LONGEST_VENUE], version.year) for version in filed)
    return Document(
        shown.id,
        scopes,
        titles=[version.title for version in versions if version.title],
        authors=list(dict.fromkeys(name for version in versions for name in version.authors)),
        bodies=[version.abstract for version in versions if version.abstract],
        appearances=list(dict.fromkeys(events)),
        recency=shown.year or 0,
    )


def _holders(paper_ids: list[str]) -> dict[str, list[str]]:
    holders = defaultdict(list)
    query = select(Holding.paper_id, Holding.space_id).where(Holding.paper_id.in_(paper_ids))
    for paper_id, space_id in db.session.execute(query) if paper_ids else ():
        holders[paper_id].append(space_id)
    return holders


def _versions(paper_ids: list[str]) -> dict[str, list[Appearance]]:
    versions = defaultdict(list)
    query = select(Appearance).where(Appearance.paper_id.in_(paper_ids))
    for version in db.session.scalars(query.order_by(Appearance.position)) if paper_ids else ():
        versions[version.paper_id].append(version)
    return versions
