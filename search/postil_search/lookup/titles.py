"""Finds a paper's title in a citation, whatever its style.

No style is parsed. Every style sets the title off with punctuation, so a title counts only if it
fills a whole stretch between two such marks, and the rest of the text must then fit the paper.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import OSA, Indel

from postil_search import fields
from postil_search.documents import IndexedText, squeeze
from postil_search.request import BY_TITLE, Request, exactly, telling, tolerantly
from postil_search.stems import stem, stop_words_key
from postil_search.text import STOP_WORDS, TextToken
from postil_search.tokenizer import is_character
from postil_search.vocabulary import Vocabulary

_SETS_OFF = re.compile(r"""[.,;=?!"“”„«»()\[\]\n\t|。，]|\s['‘*_]|['’*_]\s|\s[-–—]\s|//""")
# These end a sentence or a quotation, where a comma may well be part of a title.
_ENDS = re.compile(r"""[.?!]\s|["“”«»\t|。]""")
_SEQUEL = re.compile(r"(?:[Pp]art \w+|I{2,3}|[Rr]evisited|and|but|with|or|for|via)\b")
YEAR = re.compile(r"(19|20)\d\d[a-z]?")
_MOST_PHRASES = 6
# Fewer words are in too many titles, and are sought only as the start of one.
_DISTINCTIVE = 4
_REFERENCE_WORDS = (
    "et al eds ed proceedings proc conference conf international int annual journal transactions "
    "advances workshop symposium preprint arxiv corr abs pdf html pp pages vol volume no doi url "
    "http https www org openreview poster oral spotlight title paper"
)
_ROUTINE = STOP_WORDS.union(_REFERENCE_WORDS.split())
_NAME_SUFFIXES = ("jr", "sr", "ii", "iii")
_ROMAN = re.compile("[ivx]+")


@dataclass(frozen=True)
class TitleMatch:
    """A paper's title, seen in the text."""

    entry: IndexedText
    letters: int
    exact: bool
    # The share of its authors that the text names, or None if the text names nobody.
    authors: float | None
    same_year: bool


class Citation:
    def __init__(self, text: str, tokens: list[TextToken], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words = [token.word for token in tokens]
        self._letters = "".join(self._words)
        gaps = {place: text[a.end : b.start] for place, (a, b) in enumerate(pairwise(tokens), 1)}
        edges = {0, len(tokens)}
        self._ends = sorted(edges | {place for place, gap in gaps.items() if _ENDS.search(gap)})
        marks = {place for place, gap in gaps.items() if _SETS_OFF.search(gap)}
        for place, word in enumerate(self._words):
            # "Vaswani 2017 Attention is ..." and "Vaswani, A.: Attention is ..."
            if YEAR.fullmatch(word):
                marks.update((place, place + 1))
            elif ":" in gaps.get(place + 1, "") and word in ("title", "al"):
                marks.add(place + 1)
        self._marks = sorted(edges | marks)
        self._colons = {place for place, gap in gaps.items() if ":" in gap}
        self._commas = {place for place, gap in gaps.items() if gap == ", "}
        # In "Counting Pebbles, Part II" the title has not ended at the comma.
        self._unfinished = {
            place
            for place, gap in gaps.items()
            if not re.search(r"[\"”’'»\t|]", gap)
            and _SEQUEL.match(text, tokens[place].start)
            and (place not in self._ends or self._words[place] == "part")
        }

    def exact_requests(self) -> Iterator[Request]:
        """Any stretch between two marks may be a title, or part of one. The longest are tried."""
        stretches = (self._words[a:b] for a, b in pairwise(self._marks))
        longest = sorted(stretches, key=_telling_length, reverse=True)[:_MOST_PHRASES]
        for words in longest:
            if key := len(words) > 1 and stop_words_key(words):
                yield Request(exactly([key]), 6, fields=fields.TITLES)
            elif any(map(is_character, words)):
                yield Request(exactly(map(stem, self._rarest(words))), 6, fields=fields.TITLES)
            elif _telling_length(words) and all(map(self._vocabulary.count, words)):
                if len(sought := telling(words)) >= _DISTINCTIVE:
                    yield Request(sought, 6, fields=fields.TITLES[:1])
                else:
                    yield Request((), 4, fields.with_title_start("".join(words)), order=BY_TITLE)

    def loose_requests(self) -> Iterator[Request]:
        """For a title with a typo in it, and for candidates when there is no match."""
        for start, end in sorted(pairwise(self._ends), key=self._prose, reverse=True)[:2]:
            rarest = self._rarest(list(map(self._spelt, self._words[start:end])))
            # Meilisearch drops words from the end, so each of the two rarest is left out in turn.
            for words in dict.fromkeys(
                map(tolerantly, (rarest, rarest[1:], rarest[:1] + rarest[2:]))
            ):
                if words:
                    yield Request(words, 5, fields=fields.HEADING, strategy="last")

    def title_match(self, entry: IndexedText) -> TitleMatch | None:
        """Its title, if the text holds it and nothing in the text speaks against the paper."""
        for title in entry.titles:
            words = title.split()
            if 2 * sum(word in self._letters for word in words) < len(words):
                continue
            for start, end, exact in self._places_of(title, entry):
                rest = self._words[:start] + self._words[end:]
                authors = self._authors_named(entry, rest)
                if authors != 0:
                    same_year = any(str(year) in rest for year in entry.years)
                    return TitleMatch(entry, len(squeeze(title)), exact, authors, same_year)
        return None

    def _rarest(self, words: list[str]) -> list[str]:
        unusual = set(words) - _ROUTINE - {""}
        return sorted(unusual, key=lambda word: (self._vocabulary.count(word), word))[:7]

    def _prose(self, span: tuple[int, int]) -> int:
        """Roughly, the longest run of words in it. A list of names is broken up by commas."""
        inside = [mark for mark in self._marks if span[0] <= mark <= span[1]]
        runs = (self._words[a:b] for a, b in pairwise(inside))
        return max((sum(word not in _ROUTINE for word in run) for run in runs), default=0)

    def _spelt(self, word: str) -> str:
        if self._vocabulary.count(word):
            return word
        return next(iter(self._vocabulary.neighbours(word, 1)), "") if len(word) > 3 else ""

    def _places_of(self, title: str, entry: IndexedText) -> Iterator[tuple[int, int, bool]]:
        names = {word for author in entry.authors for word in author.split()}
        # A colon or a comma starts a title only after a name. Otherwise it is within one.
        starts = set(self._marks) - self._commas
        starts.update(
            place
            for place in self._colons | self._commas
            if (before := self._words[place - 1]) in names or len(before) < 3 or before.isdigit()
        )
        ends = [mark for mark in self._marks if mark not in self._unfinished]
        wanted, title_words = squeeze(title), title.split()
        slack = 2 + len(wanted) // 15
        for start in sorted(starts):
            for end in ends:
                if end > start and abs(end - start - len(title_words)) <= 2 + len(title_words) // 3:
                    seen = self._words[start:end]
                    distance = Indel.distance("".join(seen), wanted, score_cutoff=2 * slack)
                    if not distance:
                        yield start, end, True
                    elif distance <= 2 * slack and self._differs_by_typos(seen, title_words):
                        yield start, end, False

    def _differs_by_typos(self, seen: list[str], title: list[str]) -> bool:
        """A typo makes a non-word. Another real word or number makes another paper."""
        seen, title = (
            [word for word in words if word not in STOP_WORDS] for words in (seen, title)
        )
        return len(title) >= 3 and all(self._is_typo(*pair) for pair in _differences(seen, title))

    def _is_typo(self, seen: str, meant: str) -> bool:
        if squeeze(seen) == squeeze(meant) or seen.removesuffix("s") == meant.removesuffix("s"):
            return True
        if seen.count(" ") == meant.count(" ") > 0:
            return all(map(self._is_typo, seen.split(), meant.split()))
        if len(meant) < 4 or not squeeze(seen + meant).isalpha() or _ROMAN.fullmatch(meant):
            return False
        count = self._vocabulary.count
        is_swap = sorted(seen) == sorted(meant) and not count(seen)
        # "VideoNet" and "VideoNeXt" are two papers, so a paper's own coinage must be spelt right.
        is_common = len(meant) > 4 and count(meant) >= max(3, count(seen) * 20)
        is_misspelt = is_swap or is_common
        return is_misspelt and OSA.distance(seen, meant) <= 1 + (len(meant) > 8)

    def _authors_named(self, entry: IndexedText, rest: list[str]) -> float | None:
        """0 if the rest of the text is about other people, or about something else."""
        unexplained = {
            word for word in rest if len(word) > 1 and word.isalpha() and word not in _ROUTINE
        }.difference(entry.labels.split())
        if not unexplained:
            return None
        if not entry.authors:
            return None if len(self._words) - len(rest) >= 6 else 0
        # A list of names may be run together, or split where the record is not.
        spellings = {*rest, *map("".join, pairwise(rest))}
        named = [not spellings.isdisjoint(_surnames(author)) for author in entry.authors]
        share = sum(named) / len(named)
        return share if named[0] or (sum(named) > 1 and share > 0.6) else 0


def _telling_length(words: list[str]) -> int:
    return sum(len(word) for word in words if word not in _ROUTINE and not word.isdigit())


def _surnames(author: str) -> list[str]:
    """The words under which a citation may file this name."""
    words = [word for word in author.split() if word not in _NAME_SUFFIXES and word.isalpha()]
    middle = [word for word in words[1:-1] if len(word) > 3]
    return [author.rpartition(" ")[2], *words[-1:], "".join(words[-2:]), *middle]


def _differences(seen: list[str], title: list[str]) -> Iterator[tuple[str, str]]:
    """The stretches of each that lie between the words that they share."""
    here = there = 0
    for block in Indel.opcodes(seen, title).as_matching_blocks():
        if block.a > here or block.b > there:
            yield " ".join(seen[here : block.a]), " ".join(title[there : block.b])
        here, there = block.a + block.size, block.b + block.size
