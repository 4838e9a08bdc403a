"""What the catalogue holds."""

from collections import Counter
from typing import Any

from sqlalchemy import func, select

from postil.core.db import db
from postil.models.papers import Appearance, Paper


def catalogue_overview() -> dict[str, Any]:
    event = (Paper.venue, Paper.year, Paper.catalogue, Paper.sample, Paper.combined)
    groups = db.session.execute(
        select(*event, func.count()).where(Paper.catalogue).group_by(*event)
    ).all()
    venues: Counter[tuple[str | None, int | None]] = Counter()
    for venue, year, _, _, combined, count in groups:
        if not combined:
            venues[venue, year] += count
    appeared = select(Appearance.venue, Appearance.year, func.count(Appearance.paper_id.distinct()))
    for venue, year, count in db.session.execute(
        appeared.where(~Appearance.misfiled).group_by(Appearance.venue, Appearance.year)
    ):
        venues[venue, year] += count
    newest_first = sorted(venues, key=lambda one: (-(one[1] or 0), -venues[one], one[0] or ""))
    return {
        "papers": sum(group[-1] for group in groups),
        "samples": sum(group[-1] for group in groups if group.sample),
        "venues": [
            {"venue": venue, "year": year, "count": venues[venue, year]}
            for venue, year in newest_first
            if venue
        ],
    }
