"""Papers as one account cites them."""

from collections.abc import Sequence

from sqlalchemy import select

from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import OwnCitation, Paper
from postil.papers.drafts import identifiers_of
from postil.papers.matcher import own_identifiers
from postil.records.identifiers import best_address
from postil.records.record import PaperRecord


def citations_for(account: Account, papers: Sequence[Paper]) -> dict[str, PaperRecord]:
    """By paper id. What the account's own files said comes first, its citation keys above all."""
    ids = [paper.id for paper in papers]
    identifiers, attached = identifiers_of(ids), own_identifiers(account, ids)
    query = select(OwnCitation).where(OwnCitation.account_id == account.id)
    owns = {own.paper_id: own for (own,) in rows_where_in(query, OwnCitation.paper_id, ids)}
    records = {}
    for paper in papers:
        own = owns.get(paper.id) or OwnCitation(csl={})
        links = sorted({*identifiers[paper.id], *attached[paper.id]})
        # The account's file may have cited the preprint of a paper that the catalogue knows.
        fields = (paper.csl or own.csl) if paper.catalogue else own.csl
        records[paper.id] = PaperRecord(
            title=paper.title,
            authors=list(paper.authors),
            abstract=paper.abstract,
            venue=paper.venue,
            year=paper.year,
            url=paper.url or own.url or best_address(links),
            pdf_url=paper.pdf_url or own.pdf_url,
            links=links,
            citation_key=own.citation_key or paper.citation_key,
            csl=paper.csl | fields,
            citation_count=paper.citation_count,
        )
    return records


def own_keys(account: Account) -> dict[str, str]:
    """Every citation key from the account's own files, by paper id."""
    query = select(OwnCitation.paper_id, OwnCitation.citation_key)
    rows = db.session.execute(query.where(OwnCitation.account_id == account.id))
    return {paper_id: key for paper_id, key in rows if key}
