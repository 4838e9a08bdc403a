"""All that one person may search: an index that may lag, and the changes that it has yet to get."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from postil_search import fields
from postil_search.conditions import Condition, Not, all_of
from postil_search.documents import IndexedText
from postil_search.id_lists import shortened
from postil_search.index import Index
from postil_search.lexicon import Lexicon
from postil_search.request import Reply, Request
from postil_search.unindexed import Unindexed
from postil_search.vocabulary import Vocabulary

_NONE = Unindexed()


class IndexView:
    def __init__(
        self,
        index: Index | None,
        scopes: Sequence[str],
        lexicons: Sequence[Lexicon] = (),
        fresh: Unindexed = _NONE,
        stale: Collection[str] = (),
    ) -> None:
        """`fresh` documents are searched in memory. The index is out of date on `stale` ids."""
        self._index = index
        self._visible = fields.in_scopes(scopes)
        self.once_each = fields.once_each(scopes)
        self._stale = fresh.ids.union(stale)
        self._fresh = fresh
        own_words = [self._fresh.lexicon] if self._fresh.documents else []
        self.vocabulary = Vocabulary([*lexicons, *own_words])

    def candidates(self, requests: Sequence[Request]) -> list[Reply]:
        """Quick answers, with every fresh match added. A total may count stale documents."""
        replies = self._ask(requests, self._visible)
        for request, reply in zip(requests, replies, strict=True):
            fresh = self.fresh(request)
            entries = fresh + [entry for entry in reply.entries if entry.id not in self._stale]
            reply.total += len(entries) - len(reply.entries)
            reply.entries = entries
        return replies

    def fresh(self, request: Request) -> list[IndexedText]:
        return self._fresh.matching(request)

    def indexed(self, requests: Sequence[Request], without: Iterable[str] = ()) -> list[Reply]:
        """Exact answers about the documents that the index has right."""
        if unwanted := self._stale.union(without):
            return self._ask(requests, all_of([self._visible, Not(fields.with_ids(unwanted))]))
        return self._ask(requests, self._visible)

    def _ask(self, requests: Sequence[Request], scope: Condition) -> list[Reply]:
        if self._index is None or not requests:
            return [Reply() for _ in requests]
        scoped = [replace(item, condition=all_of([item.condition, scope])) for item in requests]
        return self._index.fetch(shortened(scoped, self._index))
