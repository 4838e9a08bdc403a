"""What one person's scopes know about a word: its rarity, forms, spellings and acronyms."""

import heapq
import math
import string
from collections import Counter
from collections.abc import Iterable, Sequence

from postil_search import acronyms
from postil_search.lexicon import LONGEST_WORD, Lexicon
from postil_search.stems import ARABIC_ARTICLES, SPELLINGS, respelling, stem

# A meaning counts if it has this share of the acronym's definitions...
_LEAST_SHARE_OF_DEFINITIONS = 0.2
# ...and this share of the documents that use it, which rules out "CAN" and "NET".
_LEAST_SHARE_OF_USES = 0.05
# A word's forms are sought among this many of the commonest words that begin as it does.
_MOST_ALIKE = 300
_RESPELLINGS = [
    (respelling(one, ending), other)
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
        wanted = stem(word)
        if word.isascii():
            # "study" has the stem "studi", and "making" the stem "make".
            root = wanted[:-1] if len(wanted) > 3 and wanted[-1] in "ie" else wanted
            near = self._known([root, root + "s"])
            if len(root) > 2:
                near |= self._starting_with(root, _MOST_ALIKE)
        else:
            near = self._known(article + wanted for article in ("", *ARABIC_ARTICLES))
        longest = len(wanted) + 8
        found = {other for other in near if len(other) <= longest and stem(other) == wanted}
        return self.commonest(found - {word}, limit)

    def respellings(self, word: str) -> list[str]:
        """The British spelling of an American word, and the reverse."""
        found = (pattern.sub(other, word) for pattern, other in _RESPELLINGS)
        return [spelling for spelling in found if spelling != word and self.count(spelling)]

    def completions(self, prefix: str, limit: int) -> list[str]:
        return self.commonest(self._starting_with(prefix, limit) - {prefix}, limit)

    def neighbours(self, word: str, limit: int) -> list[str]:
        """Words one typo away: a letter added, dropped, changed, or swapped with the next."""
        # What comes before the typo must begin a known word.
        latest = max((lexicon.shared_start(word) for lexicon in self._lexicons), default=0)
        return self.commonest(self._known(_typos(word, latest)), limit)

    def splits(self, word: str, limit: int) -> list[str]:
        """The ways to read it as two words, as "mup" is "mu p" and "dataset" is "data set"."""
        least = max(1, self.count(word) // 5)  # which rules out scraps such as "ing"
        support = {
            f"{word[:cut]} {word[cut:]}": min(self.count(word[:cut]), self.count(word[cut:]))
            for cut in range(1, min(len(word), LONGEST_WORD))
            if 1 < cut < len(word) - 1 or len(word) < 6 or not word.isalpha() or least == 1
        }
        likeliest = heapq.nlargest(limit, support, key=support.__getitem__)
        return [split for split in likeliest if support[split] >= least]

    def meanings(self, word: str) -> list[str]:
        """What the acronym stands for, in the singular."""
        for acronym in dict.fromkeys([word, word.removesuffix("s")]):
            defined: Counter[str] = Counter()
            for lexicon in self._lexicons:
                defined.update(lexicon.meanings.get(acronym, {}))
            least = max(
                _LEAST_SHARE_OF_DEFINITIONS * defined.total(),
                _LEAST_SHARE_OF_USES * self.count(acronym),
            )
            if found := [meaning for meaning, count in defined.most_common(2) if count >= least]:
                return found
        return []

    def acronym(self, phrase: str) -> str | None:
        for lexicon in self._lexicons:
            for meaning in (acronyms.singular(phrase), phrase):
                found = lexicon.abbreviations.get(meaning)
                if found and meaning in self.meanings(found):
                    return found
        return None

    def _starting_with(self, prefix: str, limit: int) -> set[str]:
        return set().union(*(one.commonest_starting_with(prefix, limit) for one in self._lexicons))

    def _known(self, words: Iterable[str]) -> set[str]:
        wanted = set(words)
        return set().union(*(lexicon.counts.keys() & wanted for lexicon in self._lexicons))

    def commonest(self, words: Iterable[str], limit: int) -> list[str]:
        return sorted(words, key=lambda word: (-self.count(word), word))[:limit]


def _typos(word: str, latest: int) -> set[str]:
    if len(word) > LONGEST_WORD:
        return set()
    letters = _alphabet_of(word)
    cuts = [(word[:cut], word[cut:]) for cut in range(latest + 1)]
    return {
        *(start + end[1:] for start, end in cuts),
        *(start + end[1:2] + end[:1] + end[2:] for start, end in cuts),
        *[start + letter + end[1:] for start, end in cuts for letter in letters],
        *[start + letter + end for start, end in cuts for letter in letters],
    } - {word, ""}


def _alphabet_of(word: str) -> Sequence[str]:
    """An alphabet's letters lie side by side in Unicode."""
    if word.isascii():
        return string.ascii_lowercase
    middle = ord(max(word))
    return [chr(code) for code in range(middle - 32, middle + 32) if chr(code).isalpha()]
