"""Papers as one account or one space cites them."""

from collections.abc import Sequence

from sqlalchemy import Row, delete, select

from postil.core.db import db
from postil.models.exports import CitationKey
from postil.models.papers import Paper, SpaceRecord
from postil.papers.version import STORED_FIELDS
from postil.papers.view import View
from postil.papers.viewing import Viewer, is_seen, views_of
from postil.records.identifiers import best_address
from postil.records.record import PaperRecord


def citations_for(viewer: Viewer, papers: Sequence[Paper]) -> dict[str, PaperRecord]:
    """By paper id."""
    return {paper_id: citation_of(view) for paper_id, view in views_of(papers, viewer).items()}


def citation_of(view: View) -> PaperRecord:
    links = view.cited_identifiers()
    record = PaperRecord(**{name: getattr(view.shown, name) for name in STORED_FIELDS}, links=links)
    record.url = record.url or best_address(sorted(links))
    return record


def own_keys(viewer: Viewer) -> dict[str, str]:
    """The citation keys that the viewer's files and edits gave, and an account's teams' edits, by
    paper id, oldest paper first."""
    rows = _key_rows(viewer)
    edits = {paper_id: key for paper_id, _, key in rows if key}
    from_files = {paper_id: key for paper_id, key, _ in rows if key}
    keys = from_files | edits
    return {paper_id: keys[paper_id] for paper_id, _, _ in rows if paper_id in keys}


def edited_keys(viewer: Viewer) -> dict[str, str]:
    """Those of `own_keys` that somebody typed."""
    return {paper_id: key for paper_id, _, key in _key_rows(viewer) if key}


def forget_keys(space_id: str) -> None:
    db.session.execute(delete(CitationKey).filter_by(space_id=space_id))


def _key_rows(viewer: Viewer) -> Sequence[Row[str, str | None, str]]:
    edited = SpaceRecord.edit["citation-key"].as_string()
    query = select(SpaceRecord.paper_id, SpaceRecord.citation_key, edited).join(Paper)
    query = query.order_by(Paper.number)
    if isinstance(viewer, str):
        return db.session.execute(query.where(SpaceRecord.space_id == viewer)).all()
    own_last = (SpaceRecord.space_id == viewer.id, SpaceRecord.space_id.desc())
    return db.session.execute(query.where(is_seen(viewer)).order_by(*own_last)).all()
