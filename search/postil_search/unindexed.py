"""Answers requests in memory, for documents that Meilisearch has yet to get."""

from collections.abc import Iterable
from typing import Any

from postil_search import fields
from postil_search.documents import Document, IndexedText
from postil_search.lexicon import Lexicon
from postil_search.request import MOST_WORDS, Matching, Request, Word


class UnindexedDocument:
    """Slow to make for a long document, so worth keeping between searches."""

    def __init__(self, document: Document) -> None:
        self.entry = IndexedText.of(document)
        self.lexicon = Lexicon()
        self.lexicon.add(document, self.entry)
        self.fields: dict[str, Any] = fields.to_fields(document, self.entry)
        self.fields["names"] = set(self.fields["names"])
        self._words = {name: _words_of(self.fields[name]) for name in fields.SEARCHABLE}

    def has_any(self, texts: set[str], names: Iterable[str]) -> bool:
        return any(not texts.isdisjoint(self._words[name]) for name in names)


class Unindexed:
    """Those of the documents that are in the scopes. `ids` are the rows of all of them."""

    def __init__(
        self, documents: Iterable[UnindexedDocument] = (), scopes: Iterable[str] = ()
    ) -> None:
        given, visible = list(documents), fields.in_scopes(scopes)
        self.ids = {item.entry.id for item in given}
        self.documents = [item for item in given if visible.holds(item.fields)]
        self.lexicon = Lexicon()
        for document in self.documents:
            self.lexicon.merge(document.lexicon)
        self._spellings: dict[Word, set[str]] = {}

    def __len__(self) -> int:
        """The number of words that it keeps in memory."""
        return sum(len(item.lexicon.counts) for item in self.documents)

    def matching(self, request: Request) -> list[IndexedText]:
        found = self.documents
        for word in request.words[: MOST_WORDS if request.strategy == "all" else 1]:
            if found:
                spellings = self._spelt(word)
                found = [item for item in found if item.has_any(spellings, request.fields)]
        return [item.entry for item in found if request.condition.holds(item.fields)]

    def _spelt(self, word: Word) -> set[str]:
        if word not in self._spellings:
            is_exact = word.matching is Matching.EXACT
            alike = [] if is_exact else self.lexicon.starting_with(word.text[0])
            self._spellings[word] = {word.text, *filter(word.matches, alike)}
        return self._spellings[word]


def _words_of(value: str | list[str]) -> set[str]:
    text = value if isinstance(value, str) else " ".join(value)
    return set(text.replace(";", " ").split())
