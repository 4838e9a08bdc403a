"""The words of one scope: how many documents hold each, and the acronyms that they define.

Counts only grow until the next rebuild. They tell how rare a word is, which Meilisearch does not
know. A correction is shown only if a hit has it, so a word that has left the scope does no harm.
"""

import heapq
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cached_property

import orjson
from rapidfuzz.distance import Prefix

from postil_search import acronyms
from postil_search.documents import BREAK, Document, IndexedText

LONGEST_WORD = 40
_CACHE_FROM = 200  # words that begin alike


class Lexicon:
    """Add to it or read from it: the tables for reading are made once."""

    def __init__(self) -> None:
        self.documents = 0
        self.counts: Counter[str] = Counter()
        self._definitions: Counter[str] = Counter()  # "llm=large language model"
        self._commonest: dict[tuple[str, int], list[str]] = {}

    def add(self, document: Document, entry: IndexedText) -> None:
        self.documents += 1
        self.counts.update(set(entry.text().split()))
        del self.counts[BREAK.strip()]
        for text in (*document.titles, *document.bodies):
            self._definitions.update(map("=".join, acronyms.definitions(text)))

    def merge(self, other: "Lexicon") -> None:
        self.documents += other.documents
        self.counts.update(other.counts)
        self._definitions.update(other._definitions)

    def pack(self) -> bytes:
        words = [word for word in sorted(self.counts) if len(word) <= LONGEST_WORD]
        counts = [self.counts[word] for word in words]
        return zlib.compress(orjson.dumps([self.documents, words, counts, self._definitions]), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> "Lexicon":
        lexicon = cls()
        lexicon.documents, words, counts, definitions = orjson.loads(zlib.decompress(packed))
        dict.update(lexicon.counts, zip(words, counts, strict=True))
        lexicon._definitions.update(definitions)
        return lexicon

    def prepare(self) -> None:
        """Make the tables now rather than on first use."""
        _ = self.meanings, self.abbreviations, self._sorted

    def starting_with(self, prefix: str) -> list[str]:
        words = self._sorted
        return words[bisect_left(words, prefix) : bisect_left(words, prefix + "\U0010ffff")]

    def shared_start(self, word: str) -> int:
        """The length of its longest start that some word here has too."""
        place = bisect_left(self._sorted, word)
        beside = self._sorted[max(0, place - 1) : place + 1]
        return max((Prefix.similarity(word, other) for other in beside), default=0)

    def commonest_starting_with(self, prefix: str, limit: int) -> list[str]:
        """In no order. Cached for the few prefixes that many words have."""
        if found := self._commonest.get((prefix, limit)):
            return found
        words = self.starting_with(prefix)
        if len(words) <= limit:
            return words
        found = heapq.nlargest(limit, words, key=self.counts.__getitem__)
        if len(words) >= _CACHE_FROM:
            self._commonest[prefix, limit] = found
        return found

    @cached_property
    def meanings(self) -> dict[str, Counter[str]]:
        """For each acronym, how often it was defined as what."""
        meanings: dict[str, Counter[str]] = defaultdict(Counter)
        for definition, count in self._definitions.items():
            acronym, _, meaning = definition.partition("=")
            meanings[acronym][meaning] = count
        return dict(meanings)

    @cached_property
    def abbreviations(self) -> dict[str, str]:
        """For each phrase, its commonest acronym."""
        rarest_first = reversed(self._definitions.most_common())
        pairs = (definition.partition("=") for definition, _ in rarest_first)
        return {meaning: acronym for acronym, _, meaning in pairs}

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.counts)
