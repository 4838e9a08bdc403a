"""The matches that follow the ranked head, in Meilisearch's order: titles first."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from postil_search import fields
from postil_search.conditions import Not, all_of
from postil_search.constraints import MOST_EXCLUDED, Constraints
from postil_search.documents import IndexedText
from postil_search.index_view import IndexView
from postil_search.request import MOST_WORDS, NEWEST_FIRST, Matching, Request, Words


@dataclass
class TailPage:
    entries: list[IndexedText] = field(default_factory=list)
    total: int = 0
    facets: dict[str, Counter[str]] = field(
        default_factory=lambda: {name: Counter() for name in fields.FACETS}
    )


class Tail:
    """The matches of `words`, and then those of `alternative`, such as an acronym spelt out."""

    def __init__(
        self, view: IndexView, constraints: Constraints, words: Words, alternative: Words = ()
    ) -> None:
        self._view = view
        order = () if words else NEWEST_FIRST
        self._first = Request(words, 0, constraints.condition_for(words), order=order)
        # Meilisearch has no OR. The union is counted as the two, less the matches of both.
        self._others: list[Request] = []
        both = tuple(dict.fromkeys((*words, *alternative)))
        prefixes = sum(word.matching is Matching.PREFIX for word in both)
        if alternative not in ((), words) and len(both) <= MOST_WORDS and prefixes < 2:
            condition = constraints.condition_for(alternative)
            self._others = [Request(alternative, 0, condition), Request(both, 0, condition)]

    def page(self, offset: int, limit: int, head: Collection[str], *, facets: bool) -> TailPage:
        requests = [replace(self._first, offset=offset, limit=limit), *self._others]
        if facets:
            requests = [replace(request, facets=fields.FACETS) for request in requests]
        first, *_ = replies = self._view.indexed(requests, head)
        page = TailPage(first.entries)
        for sign, reply in zip((1, 1, -1), replies, strict=False):
            page.total += sign * reply.total
            for name, counts in reply.facets.items():
                page.facets[name].update({value: sign * count for value, count in counts.items()})
        if len(page.entries) < limit and page.total > max(first.total, offset):
            rest = limit - len(page.entries)
            page.entries += self._alternatives(max(0, offset - first.total), rest, head)
        return page

    def ids_in(self, ids: Collection[str]) -> set[str]:
        wanted = fields.with_ids(ids)
        requests = [
            Request(request.words, len(ids), all_of([request.condition, wanted]), ids_only=True)
            for request in (self._first, *self._others[:1])
        ]
        return {row_id for reply in self._view.indexed(requests) for row_id in reply.ids}

    def _alternatives(self, offset: int, limit: int, head: Collection[str]) -> list[IndexedText]:
        alternative, both = self._others
        (listed,) = self._view.indexed([replace(both, limit=MOST_EXCLUDED, ids_only=True)])
        condition = all_of([alternative.condition, Not(fields.with_ids(listed.ids))])
        request = replace(alternative, condition=condition, offset=offset, limit=limit)
        return self._view.indexed([request], head)[0].entries
