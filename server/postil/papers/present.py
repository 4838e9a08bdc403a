from collections.abc import Sequence
from typing import Any

from postil.papers.drafts import appearances_of, identifiers_of
from postil.papers.fingerprint import venue_key
from postil.papers.identifiers import address_among
from postil.papers.models import Paper
from postil.papers.version import TEXT_FIELDS, Version, by_authority, combine

_PAPER_FIELDS = ("id", *TEXT_FIELDS, "catalogue", "sample")
_APPEARANCE_FIELDS = ("id", "venue", "year", "title", "url", "pdf_url")


def present_papers(papers: Sequence[Paper]) -> list[dict[str, Any]]:
    identifiers = identifiers_of([paper.id for paper in papers])
    versions = appearances_of([paper.id for paper in papers if paper.combined])
    presented = []
    for paper in papers:
        shown = {name: getattr(paper, name) for name in _PAPER_FIELDS}
        shown["identifiers"] = identifiers[paper.id]
        shown["url"] = paper.url or address_among(shown["identifiers"])
        shown["appearances"] = (
            _appearances(versions[paper.id])
            if paper.combined
            else [{name: shown[name] for name in _APPEARANCE_FIELDS}]
        )
        presented.append(shown)
    return presented


def _appearances(versions: Sequence[Version]) -> list[dict[str, Any]]:
    """One for each venue and year, however many sources describe it."""
    events: dict[tuple[str, int | None], list[Version]] = {}
    for version in by_authority([one for one in versions if not one.misfiled] or versions):
        event = (venue_key(version.venue), version.year)
        if not version.venue and events and not version.published_as:
            event = next(iter(events))
        events.setdefault(event, []).append(version)
    return [
        {name: getattr(whole, name) for name in _APPEARANCE_FIELDS}
        | {"url": whole.url or address_among(whole.identifiers)}
        for whole in map(combine, events.values())
    ]
