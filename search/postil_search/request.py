"""One search request to Meilisearch, and its reply."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from postil_search.conditions import EVERYTHING, Condition
from postil_search.documents import IndexedText
from postil_search.fields import SEARCHABLE, TITLE_ORDER
from postil_search.text import STOP_WORDS

MOST_WORDS = 10  # Meilisearch ignores any more.
# The lengths from which Meilisearch allows a word one typo, and two. With one from four letters,
# the half-typed "lora" would match "local".
ONE_TYPO, TWO_TYPOS = 5, 8

BY_TITLE = tuple(f"{name}:asc" for name in TITLE_ORDER)
NEWEST_FIRST = ("recency:desc", *BY_TITLE)


class Matching(IntEnum):
    EXACT = auto()
    TYPOS = auto()
    PREFIX = auto()  # with typos too


class Word(NamedTuple):
    """A normalised word."""

    text: str
    matching: Matching = Matching.EXACT

    def matches(self, other: str) -> bool:
        """Whether Meilisearch will find it. It seldom forgives a first letter."""
        text = self.text
        if self.matching is Matching.EXACT:
            return other == text
        if other[0] != text[0]:
            return False
        typos = (len(text) >= ONE_TYPO) + (len(text) >= TWO_TYPOS)
        lengths = range(len(text) - typos, len(text) + typos + 1)
        starts = [other[:end] for end in lengths] if self.matching is Matching.PREFIX else [other]
        return any(OSA.distance(text, start, score_cutoff=typos) <= typos for start in starts)


Words = tuple[Word, ...]


def exactly(texts: Iterable[str]) -> Words:
    return tuple(map(Word, dict.fromkeys(texts)))


def telling(words: Iterable[str]) -> Words:
    """Less the stop words, which Meilisearch does not index."""
    return exactly(word for word in words if word not in STOP_WORDS)


def tolerantly(texts: Iterable[str]) -> Words:
    return tuple(Word(text, Matching.TYPOS) for text in dict.fromkeys(texts))


@dataclass(frozen=True)
class Request:
    words: Words
    limit: int
    condition: Condition = EVERYTHING
    fields: tuple[str, ...] = SEARCHABLE
    # With "last", words that are not exact are dropped from the end until the limit is reached.
    strategy: Literal["all", "last"] = "all"
    offset: int = 0
    order: tuple[str, ...] = ()  # By relevance, if empty.
    facets: tuple[str, ...] = ()
    ids_only: bool = False

    def text(self) -> str:
        """In Meilisearch's syntax: quotes forbid typos, and only an open last word is a prefix."""
        words = sorted(self.words[:MOST_WORDS], key=lambda word: word.matching is Matching.PREFIX)
        parts = (f'"{w.text}"' if w.matching is Matching.EXACT else w.text for w in words)
        is_open = not words or words[-1].matching is Matching.PREFIX
        return " ".join(parts) + ("" if is_open else " ")


@dataclass
class Reply:
    total: int = 0
    ids: list[str] = field(default_factory=list)
    entries: list[IndexedText] = field(default_factory=list)
    facets: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def is_partial(self) -> bool:
        return self.total > len(self.entries)
