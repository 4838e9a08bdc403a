"""Finds the documents that hold a phrase word for word.

The index passes over words such as "of", so it takes "graph with nodes" for "graph of nodes".
Only reading its candidates tells them apart.
"""

from collections.abc import Iterable, Sequence

from postil_search import features
from postil_search.conditions import Condition, Not, all_of
from postil_search.documents import IndexedText
from postil_search.index import Request
from postil_search.index_view import IndexView

Phrase = tuple[str, ...]

# For all of one query's phrases together. A commoner phrase is left to the index.
MOST_READ = 2000


def holds(entry: IndexedText, phrase: Sequence[str]) -> bool:
    return f" {' '.join(phrase)} " in entry.text()


def conditions(phrases: Iterable[Phrase], view: IndexView) -> dict[Phrase, Condition]:
    found = {phrase: features.with_phrase(phrase) for phrase in phrases}
    doubtful = {phrase: found[phrase] for phrase in found if len(phrase) > 1}
    requests = _affordable(doubtful, view) if doubtful else {}
    if requests:
        replies = view.candidates(list(requests.values()))
        for phrase, reply in zip(requests, replies, strict=True):
            found[phrase] = _narrowed(found[phrase], phrase, reply.entries)
    return found


def _affordable(doubtful: dict[Phrase, Condition], view: IndexView) -> dict[Phrase, Request]:
    counts = view.candidates([Request(condition, 0) for condition in doubtful.values()])
    requests, left = {}, MOST_READ
    for total, phrase in sorted(zip((reply.total for reply in counts), doubtful, strict=True)):
        if 0 < total <= left:
            requests[phrase] = Request(doubtful[phrase], total)
            left -= total
    return requests


def _narrowed(rough: Condition, phrase: Phrase, candidates: list[IndexedText]) -> Condition:
    """It names the right candidates or the wrong ones, whichever makes the shorter filter."""
    right = {entry.id for entry in candidates if holds(entry, phrase)}
    wrong = {entry.id for entry in candidates} - right
    if len(right) < len(wrong):
        return features.with_ids(right)
    return all_of([rough, Not(features.with_ids(wrong))]) if wrong else rough
