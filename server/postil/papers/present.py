from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from postil.db import db
from postil.papers.models import Identifier, Paper

_FIELDS = ("id", "title", "authors", "abstract", "venue", "year", "url", "pdf_url")


def present_papers(papers: Sequence[Paper]) -> list[dict[str, Any]]:
    identifiers = defaultdict(list)
    query = select(Identifier.paper_id, Identifier.value)
    for paper_id, value in db.session.execute(
        query.where(Identifier.paper_id.in_([paper.id for paper in papers]))
    ):
        identifiers[paper_id].append(value)
    return [
        {name: getattr(paper, name) for name in (*_FIELDS, "catalogue", "sample")}
        | {"identifiers": sorted(identifiers[paper.id]), "appearances": []}
        for paper in papers
    ]
