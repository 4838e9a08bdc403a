"""What one person's scopes know about a word: its rarity, forms, spellings and acronyms."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from postil_search import acronyms
from postil_search.lexicon import LONGEST_WORD, Lexicon
from postil_search.stems import SPELLINGS, respelling, stem

# A meaning counts if it has this share of the acronym's definitions...
_LEAST_SHARE_OF_DEFINITIONS = 0.2
# ...and this share of the documents that use it, which rules out "CAN" and "NET".
_LEAST_SHARE_OF_USES = 0.05
_RESPELLINGS = [
    (one, respelling(one, ending), other)
    for british, american, ending in SPELLINGS
    for one, other in ((british, american), (american, british))
]


class Vocabulary:
    def __init__(self, lexicons: Sequence[Lexicon]) -> None:
        self._lexicons = lexicons
        self.documents = sum(lexicon.documents for lexicon in lexicons)

    def count(self, word: str) -> int:
        count = 0
        for lexicon in self._lexicons:  # a third of the time that `sum` takes, on a hot path
            count += lexicon.counts.get(word, 0)
        return count

    def rarity(self, *alternatives: str) -> float:
        """The inverse document frequency of having any of these words."""
        count = sum(map(self.count, alternatives))
        return math.log(1 + (self.documents + 1) / (min(count, self.documents) + 1))

    def forms(self, word: str, limit: int) -> list[str]:
        """Other words with the same stem."""
        if len(word) < 3 or not word.isalpha():
            return []
        found = self._in_any(Lexicon.with_stem, stem(word))
        return self.commonest(found - {word}, limit)

    def respellings(self, word: str) -> list[str]:
        """The British spelling of an American word, and the reverse."""
        found = [pattern.sub(new, word) for old, pattern, new in _RESPELLINGS if old in word]
        return [spelling for spelling in found if spelling != word and self.count(spelling)]

    def completions(self, prefix: str, limit: int) -> list[str]:
        found = self._in_any(partial(Lexicon.commonest_starting_with, limit=limit), prefix)
        return self.commonest(found - {prefix}, limit)

    def neighbours(self, word: str, limit: int) -> list[str]:
        """Words one typo away: a letter added, dropped, changed, or swapped with the next."""
        return self.commonest(self._in_any(Lexicon.one_typo_from, word), limit)

    def splits(self, word: str, limit: int) -> list[str]:
        """The ways to read it as two words, as "mup" is "mu p" and "dataset" is "data set"."""
        least = max(1, self.count(word) // 5)  # which rules out scraps such as "ing"
        # A long word is not cut one letter from an end, unless it is rare.
        margin = 1 if len(word) < 6 or not word.isalpha() or least == 1 else 2
        support = {
            f"{word[:cut]} {word[cut:]}": min(first, second)
            for cut in range(margin, min(len(word) + 1 - margin, LONGEST_WORD))
            if (second := self.count(word[cut:])) >= least
            if (first := self.count(word[:cut])) >= least
        }
        return sorted(support, key=support.__getitem__, reverse=True)[:limit]

    def meanings(self, word: str) -> list[str]:
        """What the acronym stands for, in the singular."""
        for acronym in dict.fromkeys([word, word.removesuffix("s")]):
            each = [one.meanings[acronym] for one in self._lexicons if acronym in one.meanings]
            if not each:
                continue
            defined = sum(each, Counter[str]())
            least = max(
                _LEAST_SHARE_OF_DEFINITIONS * defined.total(),
                _LEAST_SHARE_OF_USES * self.count(acronym),
            )
            if found := [meaning for meaning, count in defined.most_common(2) if count >= least]:
                return found
        return []

    def acronym(self, phrase: str) -> str | None:
        spellings = acronyms.singular(phrase), phrase
        for lexicon in self._lexicons:
            for meaning in spellings:
                found = lexicon.abbreviations.get(meaning)
                if found and meaning in self.meanings(found):
                    return found
        return None

    def _in_any(self, find: Callable[[Lexicon, str], Iterable[str]], text: str) -> set[str]:
        return {word for lexicon in self._lexicons for word in find(lexicon, text)}

    def commonest(self, words: Iterable[str], limit: int) -> list[str]:
        return sorted(words, key=lambda word: (-self.count(word), word))[:limit]
