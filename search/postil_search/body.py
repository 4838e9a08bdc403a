"""A long text as the index holds it: its distinct words, and their order at a character each.

A candidate is ranked in this form, since spelling its text out again takes longer than the ranking.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import repeat

from postil_search.stems import extra_words
from postil_search.text import STOP_WORDS

# Stands between two titles, names or bodies, so that no phrase runs from one into the next.
BREAK = " | "
MOST_DISTINCT_WORDS = 16_000

_UNSEARCHED = [BREAK.strip(), *sorted(STOP_WORDS)]
# JSON would escape lower characters.
_FIRST_CODE = ord("#")
_FIRST_OWN_CODE = _FIRST_CODE + len(_UNSEARCHED)
_CODES = "".join(map(chr, range(_FIRST_CODE, _FIRST_OWN_CODE + MOST_DISTINCT_WORDS)))
_UNSEARCHED_CODES = dict(zip(_UNSEARCHED, _CODES, strict=False))
_NO_CODE = " "


@dataclass(slots=True)
class Body:
    words: list[str]  # those that are searched, followed by their stems
    order: str
    _text: str | None = field(default=None, compare=False)

    @classmethod
    def of(cls, text: str) -> "Body":
        """Takes normalised text. A word that there is no room for is read back as a break."""
        words = text.split()
        # Sorted, a word is at about the same place in every body, so its positions take less room.
        distinct = sorted(set(words).difference(_UNSEARCHED))[:MOST_DISTINCT_WORDS]
        codes = dict(zip([*_UNSEARCHED, *distinct], _CODES, strict=False))
        order = "".join(map(codes.get, words, repeat(_CODES[0])))
        return cls(distinct + sorted(extra_words(words)), order, text)

    def text(self) -> str:
        if self._text is None:
            by_code = [*repeat("", _FIRST_CODE), *_UNSEARCHED, *self.words]
            self._text = " ".join(map(by_code.__getitem__, map(ord, self.order)))
        return self._text


class PhraseCounter:
    """Counts the same words and phrases in many texts. Those that a text lacks are left out."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._singles: set[str] = set()
        self._longer: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)  # by first word
        self._words: set[str] = set()
        for phrase in set(phrases):
            words = phrase.split()
            self._words.update(words)
            if len(words) == 1:
                self._singles.add(phrase)
            else:
                self._longer[words[0]].append((phrase, words))
        self._unsearched = {
            word: _UNSEARCHED_CODES[word] for word in self._words.intersection(_UNSEARCHED)
        }

    def in_text(self, text: str) -> dict[str, int]:
        """Takes normalised text with a space at each end."""
        counts = {}
        for word in self._words.intersection(text.split()):
            if word in self._singles:
                counts[word] = text.count(f" {word} ")
            for phrase, _ in self._longer.get(word, ()):
                if count := text.count(f" {phrase} "):
                    counts[phrase] = count
        return counts

    def in_body(self, body: Body) -> dict[str, int]:
        codes, counts = self._unsearched.copy(), {}
        for word in self._words.intersection(body.words):
            codes[word] = chr(_FIRST_OWN_CODE + body.words.index(word))
        for word, code in codes.items():
            if word in self._singles and (count := body.order.count(code)):
                counts[word] = count
            for phrase, words in self._longer.get(word, ()):
                if words[1] in codes:
                    coded = "".join(map(codes.get, words, repeat(_NO_CODE)))
                    if count := body.order.count(coded):
                        counts[phrase] = count
        return counts
