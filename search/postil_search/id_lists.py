"""Shortens a filter's long list of ids, such as that of `is:saved` in a large account.

Meilisearch looks each id up anew for every request, and a search makes several. Most of those
have few matches in the whole library, so it is cheaper to ask for these, and to list no others.
"""

from dataclasses import replace

from postil_search import fields
from postil_search.conditions import NOTHING, Condition, Not, OneOf, all_of, filter_values, parts_of
from postil_search.index import Index
from postil_search.request import BY_TITLE, Request

_LONG = 500  # ids
_FEW = 150  # matches


def shortened(requests: list[Request], index: Index) -> list[Request]:
    """Requests that have the same answers."""
    requests = list(map(_with_one_list, requests))
    trials = {}
    for place, request in enumerate(requests):
        parts = parts_of(request.condition)
        is_narrow = request.strategy == "all" and (request.words or request.order == BY_TITLE)
        if is_narrow and any(map(_long_list, parts)):
            others = all_of(part for part in parts if not _long_list(part))
            trials[place] = Request(request.words, _FEW, others, request.fields, ids_only=True)
    for place, reply in zip(trials, index.fetch(list(trials.values())), strict=True):
        if reply.total <= _FEW:
            ids = filter_values(reply.ids)
            kept = (_within(ids, part) for part in parts_of(requests[place].condition))
            requests[place] = replace(requests[place], condition=all_of(kept))
    return requests


def _with_one_list(request: Request) -> Request:
    """A document has one row, so two lists that must both hold come to what they share."""
    parts = parts_of(request.condition)
    lists = list(filter(fields.is_id_list, parts))
    if len(lists) < 2:
        return request
    shared = OneOf(fields.ROW, frozenset.intersection(*(one.values for one in lists)))
    return replace(request, condition=all_of([shared, *(one for one in parts if one not in lists)]))


def _long_list(part: Condition) -> OneOf | None:
    listed = part.inner if isinstance(part, Not) else part
    return listed if fields.is_id_list(listed) and len(listed.values) >= _LONG else None


def _within(ids: frozenset[str], part: Condition) -> Condition:
    if not (listed := _long_list(part)):
        return part
    short = OneOf(fields.ROW, common) if (common := listed.values & ids) else NOTHING
    return Not(short) if isinstance(part, Not) else short
