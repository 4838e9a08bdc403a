"""Citation counts from OpenAlex, for search to rank by. It runs only if the admin has set a key."""

import re
from collections import defaultdict
from datetime import timedelta
from typing import Any

from sqlalchemy import or_, select

from postil.changes.index_queue import enqueue
from postil.core.db import db, now, writing
from postil.core.settings import current_settings
from postil.jobs.runner import JobKind, Run
from postil.models.papers import Identifier, Paper
from postil.models.search import CitationCount
from postil.records.values import count_of
from postil.sources.client import FOR_A_VENUE, SourceClient
from postil.sources.errors import SourceError

_URL = "https://api.openalex.org/works"
_DOIS_A_REQUEST = 100  # OpenAlex's limit
# Each run ends in one write to the index, which is slow however small it is.
_PAPERS_A_RUN = 1_000
_REFRESH_AFTER = timedelta(days=30)
_FILTER_SYNTAX = re.compile(r"[,|+]")

_HAS_DOI = or_(Identifier.value.startswith("doi:"), Identifier.value.startswith("arxiv:"))


def _update_counts(run: Run) -> bool:
    settings = current_settings()
    if not (settings.openalex_key and settings.fetching) or not (dois := _dois_of_due_papers()):
        return False
    db.session.rollback()  # Hold no connection through the requests.
    client = SourceClient(settings, FOR_A_VENUE)
    cited: dict[str, int] = {}
    asked = sorted({doi for own in dois.values() for doi in own if not _FILTER_SYNTAX.search(doi)})
    for start in range(0, len(asked), _DOIS_A_REQUEST):
        if run.is_stopping():
            return True
        cited |= _counts(client, settings.openalex_key, asked[start : start + _DOIS_A_REQUEST])
    # A preprint and its published version may be one work there, or two, so they are not added up.
    _store({paper_id: max(cited.get(doi, 0) for doi in own) for paper_id, own in dois.items()})
    return True


update_citation_counts = JobKind(
    "citation_counts", _update_counts, every=timedelta(hours=1), first_after=timedelta(minutes=1)
)


def _dois_of_due_papers() -> dict[str, list[str]]:
    """Only DOIs and arXiv ids leave the server, so nothing of an unpublished manuscript does."""
    due = (
        select(Paper.id)
        .outerjoin(CitationCount, CitationCount.paper_id == Paper.id)
        .where(
            Paper.id.in_(select(Identifier.paper_id).where(_HAS_DOI)),
            CitationCount.paper_id.is_(None) | (CitationCount.fetched_at < now() - _REFRESH_AFTER),
        )
        .limit(_PAPERS_A_RUN)
    )
    dois = defaultdict(list)
    named = select(Identifier.paper_id, Identifier.value).where(_HAS_DOI)
    for paper_id, value in db.session.execute(named.where(Identifier.paper_id.in_(due))):
        kind, _, name = value.lower().partition(":")
        dois[paper_id].append(name if kind == "doi" else f"10.48550/arxiv.{name}")
    return dois


def _counts(client: SourceClient, key: str, dois: list[str]) -> dict[str, int]:
    query = {
        "filter": f"doi:{'|'.join(dois)}",
        "select": "doi,cited_by_count",
        "per_page": _DOIS_A_REQUEST,
        "api_key": key,
    }
    reply = client.json(_URL, query=query)
    works: Any = reply.get("results") if isinstance(reply, dict) else None
    if not isinstance(works, list):
        raise SourceError("api.openalex.org answered with no list of works.")
    counts: dict[str, int] = {}
    for work in filter(lambda work: isinstance(work, dict), works):
        doi = str(work.get("doi")).lower().removeprefix("https://doi.org/")
        counts[doi] = max(counts.get(doi, 0), count_of(work.get("cited_by_count")) or 0)
    return counts


def _store(counts: dict[str, int]) -> None:
    with writing():
        stored = select(CitationCount).where(CitationCount.paper_id.in_(counts))
        rows = {row.paper_id: row for row in db.session.scalars(stored)}
        changed = []
        for paper_id in db.session.scalars(select(Paper.id).where(Paper.id.in_(counts))).all():
            row = rows.get(paper_id) or CitationCount(paper_id=paper_id, count=0)
            if row.count != counts[paper_id]:
                changed.append(paper_id)
            row.count, row.fetched_at = counts[paper_id], now()
            db.session.add(row)
        enqueue("paper", changed)
