"""All that one person may search: an index that may lag, and the changes that it has yet to get."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from postil_search import features
from postil_search.conditions import Condition, Not, all_of
from postil_search.documents import Document, IndexedText
from postil_search.index import Index, Reply, Request
from postil_search.lexicon import Lexicon
from postil_search.vocabulary import Vocabulary


class IndexView:
    def __init__(
        self,
        index: Index | None,
        scopes: Iterable[str],
        lexicons: Sequence[Lexicon] = (),
        fresh: Iterable[Document] = (),
        stale: Collection[str] = (),
    ) -> None:
        """`fresh` documents are searched in memory. The index is not believed on `stale` ids."""
        self._index = index
        self._visible = features.in_scopes(scopes)
        self._fresh = []
        fresh_words = Lexicon()
        for document in fresh:
            entry = IndexedText.of(document)
            fields = features.fields(document, entry)
            self._fresh.append((entry, fields | {"features": set(fields["features"])}))
            fresh_words.add(document, entry)
        self._stale = {*stale, *(entry.id for entry, _ in self._fresh)}
        self.vocabulary = Vocabulary([*lexicons, fresh_words] if self._fresh else lexicons)

    def candidates(self, requests: Sequence[Request]) -> list[Reply]:
        """Quick answers, with every fresh match added. A total may count stale documents."""
        replies = self._ask(requests, self._visible)
        for request, reply in zip(requests, replies, strict=True):
            fresh = self.fresh(request.condition)
            entries = fresh + [entry for entry in reply.entries if entry.id not in self._stale]
            reply.total += len(entries) - len(reply.entries)
            reply.entries = entries
        return replies

    def fresh(self, condition: Condition) -> list[IndexedText]:
        return [entry for entry, fields in self._fresh if condition.holds(fields)]

    def indexed(self, requests: Sequence[Request], without: Iterable[str] = ()) -> list[Reply]:
        """Exact answers about the documents that the index has right."""
        if unwanted := self._stale.union(without):
            return self._ask(requests, all_of([self._visible, Not(features.with_ids(unwanted))]))
        return self._ask(requests, self._visible)

    def _ask(self, requests: Sequence[Request], scope: Condition) -> list[Reply]:
        if self._index is None:
            return [Reply() for _ in requests]
        return self._index.fetch(
            [replace(item, condition=all_of([item.condition, scope])) for item in requests]
        )
