from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from postil.models.accounts import Account
from postil.models.notes import Note
from postil.notes.present import present_note
from postil.papers.present import present_papers, present_visible
from postil.search import account_filters
from postil.search.lookup import Answer
from postil.search.notes import NoteResults
from postil.search.papers import Results
from postil.search.summaries import summaries
from postil_search.marks import Marker
from postil_search.query import Filter
from postil_search.search import Correction

_MOST_FACET_VALUES = 50
_STATUS_LABELS = {"to_read": "To read", "reading": "Reading", "read": "Read"}


def present_results(account: Account, results: Results) -> dict[str, Any]:
    hits = _with_mine(account, results.papers)
    for hit in hits:
        marker = results.markers.get(hit["id"]) or Marker()
        hit["marks"] = {
            "title": marker.marks(hit["title"] or ""),
            "authors": marker.marks_each(hit["authors"]),
        }
        hit["by_meaning"] = hit["id"] in results.by_meaning
        hit["found_by"] = results.found_by.get(hit["id"])
        hit["snippet"] = marker.snippet(hit["abstract"]) if hit["abstract"] else None
    return {
        "hits": hits,
        "total": results.total,
        "weak": results.weak,
        "question": results.question,
        **_correction(results.correction),
        "facets": {name: _facet(name, counts) for name, counts in results.counts.items()},
        "degraded": results.degraded,
    }


def present_answers(account: Account, answers: Sequence[Answer]) -> list[dict[str, Any]]:
    named = {paper for answer in answers for paper in (answer.match, *answer.candidates) if paper}
    presented = present_papers(list(named), account)
    shown = {paper["id"]: paper for paper in _with_mine(account, presented)}
    return [
        {
            "match": shown[answer.match.id] if answer.match else None,
            "candidates": [shown[paper.id] for paper in answer.candidates],
            "reason": answer.reason,
            "degraded": answer.degraded,
        }
        for answer in answers
    ]


def present_found(account: Account, paper_ids: Sequence[str]) -> dict[str, dict[str, Any]]:
    """By id, those that the account sees."""
    papers = present_visible(account, list(dict.fromkeys(paper_ids)))
    return {paper["id"]: paper for paper in _with_mine(account, papers)}


def present_note_results(account: Account, results: NoteResults) -> dict[str, Any]:
    papers = present_visible(account, list({note.paper_id for note, _ in results.hits}))
    shown = {paper["id"]: paper for paper in papers}
    hits = [
        present_note(account, note)
        | {
            "paper": shown.get(note.paper_id),
            "snippet": marker.snippet(_telling_text(note, marker)),
        }
        for note, marker in results.hits
    ]
    return {"hits": hits, **_correction(results.correction), "degraded": results.degraded}


def _correction(correction: Correction | None) -> dict[str, str | None]:
    return asdict(correction) if correction else {"corrected": None, "as_typed": None}


def _with_mine(account: Account, papers: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not papers:
        return []
    mine = summaries(account, [paper["id"] for paper in papers])
    return [paper | {"mine": mine[paper["id"]]} for paper in papers]


def _telling_text(note: Note, marker: Marker) -> str:
    quote = note.quote["exact"] if note.quote else ""
    is_in_quote = not marker.marks(note.body) and marker.marks(quote)
    return quote if is_in_quote or not note.body.strip() else note.body


def _facet(name: str, counts: Counter[str]) -> list[dict[str, Any]]:
    commonest = sorted(counts, key=lambda value: (-counts[value], value))
    values = sorted(counts, reverse=True) if name == "year" else commonest
    return [
        {"value": value, "label": label, "count": counts[value], "filter": typed.typed()}
        for value in values[:_MOST_FACET_VALUES]
        for label, typed in [_choice(name, value)]
    ]


def _choice(name: str, value: str) -> tuple[str, Filter]:
    if name == "status":
        return _STATUS_LABELS[value], Filter("is", account_filters.STATUS_FILTERS[value])
    return value, Filter(name, value)
