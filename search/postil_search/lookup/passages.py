"""Finds the abstract that a passage was copied from.

Texts are compared in runs of three words with the spaces taken out, which hyphenation cannot
upset. Only prose counts against a paper, as rendered maths rarely reads like its source.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from postil_search.documents import IndexedText, squeeze
from postil_search.lookup.titles import YEAR
from postil_search.request import MOST_WORDS, Request, exactly
from postil_search.stems import stem
from postil_search.text import STOP_WORDS
from postil_search.tokenizer import is_character
from postil_search.vocabulary import Vocabulary

_RUN = 3
_WINDOW, _MOST_WINDOWS = 60, 4  # A long text is sought by a few windows of this many words.
_PROBES = 8
_FEWEST_WORDS = 7
# Stock phrases are in many abstracts, most of them not in the library. The words found must be
# rare enough together to be one paper's own. The unit is the rarity of a word in one paper alone.
_LEAST_EVIDENCE = 1.6
# A short passage must be there nearly whole. A long one may come from another version.
_LEAST_SHARE, _LEAST_SHARE_OF_LONG, _LONG = 0.88, 0.7, 60
# Authors reuse their sentences with a word or two changed, so such a word counts several times.
_OTHER_WORDING = 4
# What is left of LaTeX where a site has stripped the backslashes.
_COMMAND = re.compile(
    r"math[bcfrs]|sqrt|widetilde|tilde|cdot|ldots|mbox|text[bit]{2}"
    r"|(?:frac|left|right|times|approx|sim|[lg]eq|sum|hat|bar|text|emph|mid|star|circ)$"
)
# With a page's other text around it, this much of the abstract must be in the passage.
_LEAST_SHARE_OF_ABSTRACT = 0.7


@dataclass(frozen=True)
class Overlap:
    entry: IndexedText
    share: float  # of the passage's prose that the paper holds
    is_convincing: bool


class Passage:
    def __init__(self, words: list[str], vocabulary: Vocabulary) -> None:
        self._words = words
        self._vocabulary = vocabulary
        self._runs = [
            "".join(words[start : start + _RUN]) for start in range(len(words) - _RUN + 1)
        ]
        self._rarity = {word: vocabulary.rarity(word) for word in set(words)}
        self._prose = set(filter(_is_prose, self._rarity))
        self._known = set(filter(vocabulary.count, self._prose)) - STOP_WORDS
        self._plain = STOP_WORDS | {word for word in self._prose if vocabulary.count(word) > 1}

    def exact_requests(self) -> Iterator[Request]:
        for window in self._windows():
            if len(probes := self._probes(window)) > 1:
                yield Request(exactly(probes[:_PROBES]), 4)

    def loose_requests(self) -> Iterator[Request]:
        """Several sets of words, so that one is free of whatever the abstract lacks."""
        for window in self._windows():
            probes = self._probes(window)
            rarest, plain = probes[:_PROBES], probes[_PROBES:]
            pairs = [rarest[start : start + 2] for start in range(0, len(rarest), 2)]
            thirds = [probes[start::3] for start in range(3)]
            # The rarest words may all be debris from formulas.
            for words in (*pairs, *thirds, probes[1:], probes[2:], plain):
                if len(words) > 1:
                    yield Request(exactly(words[:MOST_WORDS]), 3)

    def overlap(self, entry: IndexedText) -> Overlap:
        letters = squeeze(" ".join([*entry.titles, *entry.authors, entry.body.text()]))
        found = [False] * len(self._words)
        for start, run in enumerate(self._runs):
            if run in letters:
                found[start : start + _RUN] = [True] * _RUN
        held = [word for word, is_found in zip(self._words, found, strict=True) if is_found]
        # The first and the last word may have been cut through.
        missed = sum(
            len(word) * self._cost(place, letters)
            for place, word in enumerate(self._words[1:-1], 1)
            if not found[place] and word in self._prose
        )
        length = sum(map(len, held))
        share = length / (length + missed) if length else 0.0
        # A year that is not part of the passage shows a citation, of a paper that this one quotes.
        years = {word for word in self._words if YEAR.fullmatch(word)}
        is_quoted = len(self._words) < _LONG and not years.issubset(entry.body.text().split())
        return Overlap(entry, share, not is_quoted and self._convinces(entry, held, share))

    def _convinces(self, entry: IndexedText, held: list[str], share: float) -> bool:
        if len(held) < max(_FEWEST_WORDS, min(len(self._words) // 2, 30)):
            return False
        # Words of the title and the names are a citation's evidence, and are judged as that.
        in_body = squeeze(entry.body.text())
        if sum(run in in_body for run in self._runs) < max(len(held) // 3, _FEWEST_WORDS - _RUN):
            return False
        evidence = sum(self._rarity[word] for word in set(held) - STOP_WORDS)
        if evidence < _LEAST_EVIDENCE * self._vocabulary.rarity():
            return False
        if share >= (_LEAST_SHARE_OF_LONG if len(self._words) >= _LONG else _LEAST_SHARE):
            return True
        return len(held) >= _LONG and self._holds_most_of(entry.body.text().split())

    def _holds_most_of(self, abstract: list[str]) -> bool:
        letters = "".join(self._words)
        runs = [
            "".join(abstract[start : start + _RUN]) for start in range(len(abstract) - _RUN + 1)
        ]
        return sum(run in letters for run in runs) >= _LEAST_SHARE_OF_ABSTRACT * len(runs)

    def _cost(self, place: int, letters: str) -> float:
        """How much a word counts against a paper that does not hold it among the same words."""
        word, is_short = self._words[place], len(self._words) < _LONG
        if word in letters:
            around = self._words[max(0, place - 2) : place + 3]
            return 1 if is_short and self._plain.issuperset(around) else 0.25  # beside a formula
        return _OTHER_WORDING if is_short and word in self._plain else 1

    def _windows(self) -> Iterator[list[str]]:
        count = min(_MOST_WINDOWS, 1 + len(self._words) // (2 * _WINDOW))
        step = len(self._words) // count
        for number in range(count):
            start = number * step + max(0, (step - _WINDOW) // 2)
            yield self._words[start : start + _WINDOW]

    def _probes(self, window: list[str]) -> list[str]:
        """Rarest first."""
        known = self._known.intersection(window)
        rarest = sorted(known, key=lambda word: (-self._rarity[word], word))
        return [stem(word) if is_character(word) else word for word in rarest]


def _is_prose(word: str) -> bool:
    return (len(word) > 2 and word.isalpha() and not _COMMAND.match(word)) or is_character(word)
