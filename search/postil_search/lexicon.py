"""The words of one scope: how many documents hold each, and the acronyms that they define.

Counts only grow until the next rebuild. They tell how rare a word is, which Meilisearch does not
know. A correction is shown only if a hit has it, so a word that has left the scope does no harm.
"""

import heapq
import string
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import orjson
from rapidfuzz import process
from rapidfuzz.distance import OSA

from postil_search import acronyms
from postil_search.body import BREAK
from postil_search.documents import Document, IndexedText
from postil_search.stems import ARABIC_ARTICLES, stem

LONGEST_WORD = 40
_CACHE_FROM = 200  # words that begin alike
# A word's forms are sought among this many of the commonest words that begin as it does.
_MOST_ALIKE = 300
# Comparing a word with so many takes as long as trying every letter at one of its places.
_FEW_ALIKE = 150


class Lexicon:
    """Add to it or read from it: the tables for reading are made once."""

    def __init__(self) -> None:
        self.documents = 0
        self.counts: Counter[str] = Counter()
        self._definitions: Counter[str] = Counter()  # "llm=large language model"
        self._commonest: dict[tuple[str, int], list[str]] = {}
        self._by_stem: dict[str, list[str]] = {}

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
        return self._sorted[slice(*self._range_of(prefix))]

    def with_stem(self, wanted: str) -> list[str]:
        """Cached for the stems that it has."""
        if wanted in self._by_stem:
            return self._by_stem[wanted]
        if wanted.isascii():
            # "study" has the stem "studi", and "making" the stem "make".
            root = wanted[:-1] if len(wanted) > 3 and wanted[-1] in "ie" else wanted
            near = self.commonest_starting_with(root, _MOST_ALIKE) if len(root) > 2 else []
            exact = [root, root + "s"]
        else:
            near, exact = [], [article + wanted for article in ("", *ARABIC_ARTICLES)]
        alike, longest = {*near, *filter(self.counts.__contains__, exact)}, len(wanted) + 8
        if found := [word for word in alike if len(word) <= longest and stem(word) == wanted]:
            self._by_stem[wanted] = found
        return found

    def one_typo_from(self, word: str) -> set[str]:
        """With a letter added, dropped, changed, or swapped with the next."""
        if len(word) > LONGEST_WORD:
            return set()
        tried: list[str] = []
        letters = _alphabet_of(word)
        for cut in range(len(word) + 1):
            start, end = word[:cut], word[cut:]
            first, last = self._range_of(start)
            if last - first <= _FEW_ALIKE:  # These have any later typo.
                alike = self._sorted[first:last]
                near = process.extract_iter(word, alike, scorer=OSA.distance, score_cutoff=1)
                tried += [other for other, _, _ in near if _is_typo(word, other, letters)]
                break
            rest = end[1:]
            tried += [start + rest, start + rest[:1] + end[:1] + rest[1:]]
            tried += [f"{start}{letter}{tail}" for tail in (rest, end) for letter in letters]
        return set(filter(self.counts.__contains__, tried)) - {word}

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

    def _range_of(self, prefix: str) -> tuple[int, int]:
        first = bisect_left(self._sorted, prefix)
        return first, bisect_left(self._sorted, prefix + "\U0010ffff", first)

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


def _is_typo(word: str, other: str, letters: Sequence[str]) -> bool:
    """Of two words one edit apart. A digit that was not typed makes another name, as in "gpt4"."""
    return all(letter in letters for letter in set(other) - set(word))


def _alphabet_of(word: str) -> Sequence[str]:
    """An alphabet's letters lie side by side in Unicode."""
    if word.isascii():
        return string.ascii_lowercase
    middle = ord(max(word))
    return [chr(code) for code in range(middle - 32, middle + 32) if chr(code).isalpha()]
