"""Scores a candidate against the terms. The weights are in the units of a variant's weight."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse, pairwise, repeat

from postil_search.body import PhraseCounter
from postil_search.documents import IndexedText, squeeze
from postil_search.terms import Kind, Term, Variant, likeliest_word
from postil_search.text import STOP_WORDS

# For each word in the heading. It is small, so that three words in a title do not beat four in
# an abstract, and grows once the whole query, or all but a word of it, is there.
_IN_HEADING = 0.5
_ALL_IN_HEADING = 2.0
_NEARLY_ALL_IN_HEADING = 0.6
# The share that is left of a title's and an author's bonuses if the query is not about them.
_STRAY_HEADING = 0.3
# The share that is left of another form of a word, unless the query is long or names the heading.
_RELATIVE = 0.3
_RELATED_KINDS = (Kind.FORM, Kind.COMPLETION, Kind.ACRONYM)
_LONG_QUERY_PENALTY = 2.5
# For two words that follow each other in the query and in the text.
_PAIR_IN_TITLE = 1.2
_PAIR_IN_BODY = 0.5
# Times the share of the title that the query covers, so the shorter of two titles wins.
_TITLE_COVERED = 3.0
_TITLE_BEGUN = 6.0
_TITLE_TYPED_IN_FULL = 4.0
# For each word of a title that stands whole within a long query, as in a pasted citation.
_TITLE_CITED = 4.0
# People remember surnames, and the first author's above all.
_SURNAME = 0.7
_FIRST_SURNAME = 2.0
_INITIAL = 2.0
# Times the log of its citations, so that 1,000 of them weigh about as much as a common word.
_CITED = 0.5
# BM25's saturation and length normalisation. Repeats say what a text is about, which matters
# for a long, topical query. A short one is more often a memory of one paper.
_SATURATION, _LENGTH_EFFECT, _USUAL_LENGTH = 1.2, 0.75, 180  # words
_REPEATS_IN_SHORT_QUERY, _REPEATS_IN_LONG_QUERY, _LONG_QUERY = 0.15, 1.0, 6


@dataclass(slots=True)
class Match:
    entry: IndexedText
    score: float
    # For each term that was found, by its place in the query, the best variant that was.
    variants: dict[int, Variant]
    missing: int
    all_in_heading: bool
    held: Collection[str] = ()  # the text of every variant that it has


class Ranker:
    def __init__(self, terms: list[Term], boosts: Mapping[str, float]) -> None:
        """`boosts` are added to the scores of the documents with those ids."""
        self._boosts = boosts
        self._terms = terms
        self._needed = {place for place, term in enumerate(terms) if not term.optional}
        self._real_words = {place for place, term in enumerate(terms) if term.is_real}
        self._by_text: dict[str, list[tuple[int, Variant]]] = defaultdict(list)
        for place, term in enumerate(terms):
            for variant in term.variants.values():
                self._by_text[variant.text].append((place, variant))
        self._places = {text: [at for at, _ in found] for text, found in self._by_text.items()}
        self._initials = [(term.token.word, term.initial_of) for term in terms if term.initial_of]
        self._letters = "".join(term.token.word for term in terms)
        self._pairs = list(map(" ".join, pairwise(map(likeliest_word, terms))))
        self._in_headings = PhraseCounter(self._by_text)
        self._in_bodies = PhraseCounter([*self._by_text, *self._pairs])
        telling = [place for place, term in enumerate(terms) if term.token.word not in STOP_WORDS]
        self._next = dict(pairwise(telling))
        self.is_long = len(self._needed) >= _LONG_QUERY
        self._repeats = _REPEATS_IN_LONG_QUERY if self.is_long else _REPEATS_IN_SHORT_QUERY

    def rank(self, entries: Iterable[IndexedText], scored: Iterable[Match] = ()) -> list[Match]:
        matches = [*scored, *map(self.match, entries)]
        return sorted(
            matches, key=lambda match: (-match.score, -match.entry.recency, match.entry.id)
        )

    def match(self, entry: IndexedText) -> Match:
        if not self._terms:
            return Match(entry, 0.0, {}, 0, all_in_heading=False)
        heading = f" {entry.heading()} "
        headed_texts = self._in_headings.in_text(heading)
        in_heading, _ = self._best_variants(headed_texts)
        self._find_prefix(heading, in_heading)
        headed = len(self._needed & in_heading.keys())
        absent = len(self._needed) - headed
        names_heading = absent == 0 or (absent == 1 and headed > 1)

        counts = self._in_bodies.in_body(entry.body)
        variants, repeats = self._best_variants(counts)
        weights = {place: self._body_weight(place, variant) for place, variant in variants.items()}
        for place, variant in in_heading.items():
            repeats[place] += 2
            weight = variant.weight if names_heading else self._body_weight(place, variant)
            if names_heading or weight >= weights.get(place, 0):
                variants[place], weights[place] = variant, weight
        variants = {place: variant for place, variant in variants.items() if weights[place]}

        score = sum(weights.values())
        score += self._repeats_score(variants, repeats, len(entry.body.order))
        score += _PAIR_IN_BODY * sum(map(counts.__contains__, self._pairs))
        score += _IN_HEADING * headed
        if names_heading:
            score += headed * (_NEARLY_ALL_IN_HEADING if absent else _ALL_IN_HEADING)
        if in_heading:
            named = self._author_score(entry, in_heading)
            named += self._initials_score(entry) if self._initials else 0
            named += max(map(self._title_score, entry.titles), default=0)
            score += self._cited_score(entry) if self.is_long else 0
            score += named if names_heading else named * _STRAY_HEADING
        score += _CITED * math.log1p(entry.citations) + self._boosts.get(entry.id, 0)
        missing = len(self._needed - variants.keys())
        return Match(entry, score, variants, missing, not absent, headed_texts | counts)

    def _body_weight(self, place: int, variant: Variant) -> float:
        """Any abstract holds a relative of some typed word by chance, so that proves little."""
        if variant.kind is Kind.GUESS:
            return 0.0
        is_relative = variant.kind in _RELATED_KINDS and place in self._real_words
        if self.is_long:  # A topic is put in any words, so only their rarity counts.
            return max(variant.weight - _LONG_QUERY_PENALTY, variant.rarity * is_relative, 0.2)
        return variant.weight * (_RELATIVE if is_relative else 1)

    def _best_variants(self, counts: dict[str, int]) -> tuple[dict[int, Variant], dict[int, int]]:
        best: dict[int, Variant] = {}
        repeats: dict[int, int] = defaultdict(int)
        for text in sorted(counts):
            for place, variant in self._by_text.get(text, ()):
                repeats[place] += counts[text] if variant.kind is not Kind.GUESS else 0
                if place not in best or variant.weight > best[place].weight:
                    best[place] = variant
        return best, repeats

    def _find_prefix(self, heading: str, found: dict[int, Variant]) -> None:
        """A half-typed word has more completions than could be listed as its variants."""
        place, last = len(self._terms) - 1, self._terms[-1]
        is_better = last.prefix_weight > (found[place].weight if place in found else 0)
        if is_better and (start := heading.find(f" {last.token.word}") + 1):
            word = heading[start : heading.index(" ", start)]
            found[place] = Variant(word, Kind.COMPLETION, 0.0, last.prefix_weight)

    def _repeats_score(
        self, found: dict[int, Variant], repeats: dict[int, int], length: int
    ) -> float:
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length / _USUAL_LENGTH)
        score = 0.0
        for place, variant in found.items():
            if place in self._needed and (count := repeats[place]):
                score += variant.rarity * (count * (_SATURATION + 1) / (count + damping) - 1)
        return self._repeats * score

    def _title_score(self, title: str) -> float:
        places = self._places_in(title)
        in_order = {
            place
            for here, following in pairwise(places)
            for place in here
            if self._next.get(place) in following or self._next.get(place) in here
        }
        score = _PAIR_IN_TITLE * len(in_order)
        score += _TITLE_COVERED * sum(map(bool, places)) / max(len(places), 1)
        letters = squeeze(title)
        if letters.startswith(self._letters):
            score += _TITLE_BEGUN + _TITLE_TYPED_IN_FULL * (letters == self._letters)
        return score

    def _cited_score(self, entry: IndexedText) -> float:
        cited = (title for title in entry.titles if squeeze(title) in self._letters)
        length = max((title.count(" ") + 1 for title in cited), default=0)
        return _TITLE_CITED * length if length > 2 else 0.0

    def _places_in(self, title: str) -> list[Sequence[int]]:
        """For each of its words, those of the query that it stands for."""
        words = list(filterfalse(STOP_WORDS.__contains__, title.split()))
        places: list[Sequence[int]] = list(map(self._places.get, words, repeat(())))
        last = self._terms[-1]
        if last.prefix_weight and last.token.word in title:
            for at, word in enumerate(words):
                if word.startswith(last.token.word):
                    places[at] = [*places[at], len(self._terms) - 1]
        return places

    def _initials_score(self, entry: IndexedText) -> float:
        return _INITIAL * sum(
            any(name[0] == letter and name.endswith(f" {surname}") for name in entry.authors)
            for letter, surname in self._initials
        )

    @staticmethod
    def _author_score(entry: IndexedText, found: dict[int, Variant]) -> float:
        named = {variant.text for variant in found.values() if variant.kind is not Kind.GUESS}
        surnames = [author.rpartition(" ")[2] for author in entry.authors]
        if surnames and surnames[0] in named:
            return _FIRST_SURNAME
        return 0.0 if named.isdisjoint(surnames) else _SURNAME
