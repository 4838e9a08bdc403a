"""Searches the pages of files. Each page is a document, and its file is the row.

Meilisearch finds the pages that have the rarest words. They are ranked here, by how many of the
words they have and how much of the query stands there in order.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from postil_search.documents import Document, IndexedText
from postil_search.index_view import IndexView
from postil_search.query import Query, parse
from postil_search.request import MOST_WORDS, ONE_TYPO, TWO_TYPOS, Matching, Request, Word
from postil_search.stems import stem
from postil_search.text import STOP_WORDS
from postil_search.tokenizer import search_tokens
from postil_search.vocabulary import Vocabulary

_CANDIDATES, _CANDIDATES_OF_A_PART = 150, 20
# From this many words besides stop words, a query is a sentence, and a page may lack some.
_SENTENCE, _LEAST_SHARE_OF_SENTENCE = 4, 0.6
_OTHER_FORM, _MISSPELT = 0.8, 0.7  # what such a word counts for, against one as it was typed
_LEAST_WEIGHT = 0.5  # Common words still tell two sentences apart.
_REPEATS = 0.05
_SHORTEST_PREFIX = 3
_PASTED, _MOST_PASTED = 8, 40  # words


def page_document(
    file_id: str, scopes: Sequence[str], number: int, text: str, *, is_first: bool
) -> Document:
    """Earlier pages come first when nothing else decides, so `recency` carries the number."""
    earlier = () if is_first else scopes
    return Document(
        file_id, scopes, bodies=[text], recency=-number, variant=str(number), earlier_scopes=earlier
    )


@dataclass(frozen=True)
class PageMatch:
    file_id: str
    page: int
    score: float
    words: set[str]  # those of the page that matched
    # The place among the page's words of the first and the last that matched in the query's order.
    first: int
    last: int


def parse_for_pages(text: str) -> Query:
    """In a pasted sentence, quotation marks and a minus, as in "ϵ -net", are only punctuation."""
    query = parse(text, ())
    if len(query.words) - len(query.quoted) < _PASTED:
        return query
    return Query(text, search_tokens(text)[:_MOST_PASTED])


def search_pages(view: IndexView, query: Query) -> list[PageMatch]:
    """The best first."""
    terms = _Terms(query, view.vocabulary)
    replies = view.candidates(list(terms.requests()))
    pages = {(one.id, one.recency): one for reply in replies for one in reply.entries}
    allowed = [page for page in pages.values() if _is_allowed(page, query)]
    terms.learn_spellings({word for page in allowed for word in page.body.text().split()})
    matches = filter(None, map(terms.match, allowed))
    return sorted(matches, key=lambda match: (-match.score, match.page, match.file_id))


def _is_allowed(page: IndexedText, query: Query) -> bool:
    def has(words: list[str]) -> bool:
        return f" {' '.join(words)} " in f" {page.body.text()} "

    return all(map(has, query.phrases)) and not any(map(has, query.exclusions))


class _Terms:
    def __init__(self, query: Query, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words = [token.word for token in query.words]
        self._telling = set(self._words) - STOP_WORDS
        is_open = query.is_unfinished and len(self._words[-1]) >= _SHORTEST_PREFIX
        self._prefix = self._words[-1] if is_open else None
        self._unknown = {
            word
            for word in self._telling
            if not (vocabulary.count(word) or vocabulary.forms(word, 1))
        }
        # For each word of a page, the places in the query that it fills, and how well.
        self._fills: dict[str, dict[int, float]] = defaultdict(dict)
        self._weights: list[float] = []

    def requests(self) -> Iterator[Request]:
        vocabulary = self._vocabulary
        rarest = sorted(
            self._telling - self._unknown, key=lambda word: (vocabulary.count(word), word)
        )
        known = [Word(stem(word)) for word in rarest]
        unknown = sorted(self._unknown)[:2]
        tolerant = [
            Word(word, Matching.PREFIX if word == self._prefix else Matching.TYPOS)
            for word in unknown
        ]
        is_sentence = len(self._telling) >= _SENTENCE
        if words := known if is_sentence and known else tolerant + known:
            yield Request(tuple(words[:MOST_WORDS]), _CANDIDATES)
        # Meilisearch forgives no typo in a short word or in a first letter.
        nearest = [Word(near) for word in unknown for near in vocabulary.neighbours(word, 1)]
        parts = [nearest + known] if nearest else []
        if is_sentence:
            # A typo may make another word, and a sentence may run on to the next page.
            in_order = [Word(stem(word)) for word in self._words if word in rarest]
            half = len(in_order) // 2
            parts += [
                tolerant + known,
                known[1:],
                known[::2],
                known[1::2],
                in_order[:half],
                in_order[half:],
            ]
        elif self._prefix in rarest:
            others = [word for word in tolerant + known if word.text != stem(self._prefix)]
            parts.append([Word(self._prefix, Matching.PREFIX), *others])
        for part in dict.fromkeys(tuple(part[:MOST_WORDS]) for part in parts if part):
            yield Request(part, _CANDIDATES_OF_A_PART)

    def learn_spellings(self, seen: set[str]) -> None:
        choices = list(seen)
        by_opening = defaultdict(list)
        for other in choices:
            by_opening[other[:2]].append(other)
        for place, word in enumerate(self._words):
            spellings: dict[str, float] = {}
            if (word in self._unknown and word.isalpha()) or (
                len(self._telling) >= _SENTENCE and len(word) >= ONE_TYPO
            ):
                typos = 1 + (word in self._unknown and len(word) >= TWO_TYPOS)
                near = process.extract(
                    word, choices, scorer=OSA.distance, score_cutoff=typos, limit=None
                )
                spellings = {other: _MISSPELT**distance for other, distance, _ in near}
            for other in by_opening[word[:2]] if word in self._telling else ():
                if word == self._prefix and other.startswith(word):
                    spellings[other] = _MISSPELT
                if stem(other) == stem(word):
                    spellings[other] = _OTHER_FORM
            spellings[word] = 1.0
            for other, quality in spellings.items():
                self._fills[other][place] = quality
            self._weights.append(_LEAST_WEIGHT + self._vocabulary.rarity(*spellings))

    def match(self, page: IndexedText) -> PageMatch | None:
        words, weights = page.body.text().split(), self._weights
        found = {at: self._fills[word] for at, word in enumerate(words) if word in self._fills}
        best: dict[int, float] = {}
        pairs: dict[int, float] = {}
        # Words that stand as they do in the query are all at one offset from their places in it.
        aligned: dict[int, float] = defaultdict(float)
        counts = Counter[int]()
        for at, fills in found.items():
            for place, quality in fills.items():
                worth = quality * weights[place]
                best[place] = max(best.get(place, 0), worth)
                aligned[at - place] += worth
                counts[place] += 1
                if place - 1 in found.get(at - 1, ()):
                    pairs[place] = min(weights[place - 1], weights[place])
        held = self._telling.intersection(self._words[place] for place in best)
        share = _LEAST_SHARE_OF_SENTENCE if len(self._telling) >= _SENTENCE else 1
        if not held or len(held) < share * len(self._telling):
            return None
        offset = max(aligned, key=aligned.__getitem__)
        run = [at for at, fills in found.items() if at - offset in fills]
        repeats = sum(weights[place] * math.log(count) for place, count in counts.items())
        # A sentence is looked for where it stands. A topic is where its words recur.
        score = sum(best.values()) + sum(pairs.values()) + aligned[offset]
        score += _REPEATS * repeats / len(self._words)
        return PageMatch(
            page.id, -page.recency, score, {words[at] for at in found}, run[0], run[-1]
        )
