"""Decides what to ask the index for, so that the best documents are among a few candidates."""

import math
from collections.abc import Collection, Iterator

from postil_search import features, phrases
from postil_search.conditions import (
    EVERYTHING,
    NOTHING,
    Between,
    Condition,
    Not,
    all_of,
    any_of,
    at_least,
    weighing,
)
from postil_search.features import Place
from postil_search.index import BY_TITLE, RECENT, Request
from postil_search.index_view import IndexView
from postil_search.query import Filter, Query
from postil_search.terms import Term, likeliest_word
from postil_search.text import STOP_WORDS, normalise
from postil_search.vocabulary import Vocabulary

# Formulas over "most of the words" grow quickly, so they take only the rarest words.
_MOST_RELAXED_TERMS = 8
# How much rarer than one document in the library the words found must be, in each loose request.
# Words on one topic go together, so chance alone would ask too little.
_LOOSE_MARGINS = (5.0, 1.5, -1.5, -4.0)


class Plan:
    def __init__(self, terms: list[Term], vocabulary: Vocabulary, scope: Condition) -> None:
        self._vocabulary = vocabulary
        self._scope = scope
        self._typed = [term.token.word for term in terms]
        needed = [term for term in terms if not term.optional] or terms
        # A word that is nowhere in the library is the wrong word, and is passed over.
        self._terms = [term for term in needed if term.sought()]
        self._rarest = sorted(self._terms, key=_rarity, reverse=True)[:_MOST_RELAXED_TERMS]
        self.in_heading = self._every(Place.HEADING) if terms else NOTHING
        self.anywhere = self._every(Place.ANYWHERE) if terms else scope

    def full_requests(self) -> list[Request]:
        """Every word anywhere, every word in the heading, and titles that start as typed."""
        finished = [features.with_any(Place.HEADING, [word]) for word in self._typed[2:-1]]
        letters = "".join(self._typed)
        is_decisive = len(letters) <= features.OPENING_LENGTH
        begun = all_of(
            [features.opening_with(letters), *([] if is_decisive else finished), self._scope]
        )
        return [
            Request(self.anywhere, 20, order=RECENT),
            Request(self.in_heading, 30, order=RECENT),
            Request(begun, 6, order=BY_TITLE) if is_decisive else Request(begun, 30),
        ]

    def in_order(self, condition: Condition) -> Request:
        """Where too many documents hold every word, those that hold them side by side."""
        pairs = features.with_pairs([likeliest_word(term) for term in self._terms])
        return Request(all_of([*pairs, condition]) if pairs else NOTHING, 15, order=RECENT)

    def literal(self) -> Request:
        """Where too many documents match, those that hold the very words typed, if they exist."""
        conditions = (_holding(term, Place.HEADING, as_typed=True) for term in self._terms)
        return Request(all_of([*conditions, self._scope]), 15, order=RECENT)

    def near_requests(self) -> Iterator[Request]:
        """For a query with one wrong word."""
        if len(self._terms) > 2:
            yield Request(self._all_but_one(Place.HEADING), 12)
            yield Request(self._all_but_one(Place.ANYWHERE, as_typed=True), 20)
        if len(self._terms) > 3:
            yield Request(self._all_but_one(Place.ANYWHERE), 10)

    def loose_requests(self) -> Iterator[Request]:
        """For a topic or a question, whose words no one document holds."""
        weighted = [(_rarity(term), _holding(term, Place.ANYWHERE)) for term in self._rarest]
        if len(weighted) < 2:
            return
        size = math.log(self._vocabulary.documents + 1)
        total = sum(weight for weight, _ in weighted)
        for needed in sorted({min(size + margin, total - 0.01) for margin in _LOOSE_MARGINS}):
            enough = weighing(max(needed, weighted[-1][0]), weighted)
            yield Request(all_of([enough, self._scope]), 30)

    def _every(self, place: Place) -> Condition:
        if not self._terms:
            return NOTHING
        return all_of([*(_holding(term, place) for term in self._terms), self._scope])

    def _all_but_one(self, place: Place, *, as_typed: bool = False) -> Condition:
        conditions = [_holding(term, place, as_typed=as_typed) for term in self._rarest]
        return all_of([at_least(len(conditions) - 1, conditions), self._scope])


def constraints(query: Query, view: IndexView) -> Condition:
    """The phrases, exclusions and filters that the index can decide by itself."""
    holding = phrases.conditions(map(tuple, query.phrases + query.exclusions), view)
    parts = [holding[tuple(phrase)] for phrase in query.phrases]
    for words in query.exclusions:
        forms = view.vocabulary.forms(words[0], 6) if len(words) == 1 else []
        unwanted = [holding[tuple(words)], *(features.with_phrase([form]) for form in forms)]
        parts.append(Not(any_of(unwanted)))
    for item in query.filters:
        if item.name == "author":
            condition = features.by_author(normalise(item.value).split())
            parts.append(Not(condition) if item.negated else condition)
    parts += [Not(_at_venue(item)) for item in query.named("venue", negated=True)]
    parts += [Not(_in_years(item.years())) for item in query.named("year", negated=True)]
    return all_of([*parts, _appearing(query)])


def _appearing(query: Query) -> Condition:
    """Several venues, or years, are alternatives. A venue and a year mean one appearance."""
    venues = query.named("venue")
    spans = [item.years() for item in query.named("year")]
    in_years = any_of(map(_in_years, spans)) if spans else EVERYTHING
    if not venues:
        return in_years
    years = {year for span in spans for year in span if 1900 <= year <= 2100}
    if years and min(span.start for span in spans) >= 1900:
        return any_of(_at_venue(venue, years) for venue in venues)
    return all_of([any_of(map(_at_venue, venues)), in_years])


def _at_venue(item: Filter, years: Collection[int | None] = (None,)) -> Condition:
    variants = [features.at_venue(item.value, years)]
    if (dated := item.dated_venue()) and (None in years or dated[1] in years):
        variants.append(features.at_venue(dated[0], [dated[1]]))
    return any_of(variants)


def _in_years(years: range) -> Condition:
    return Between("years", years[0], years[-1])


def _holding(term: Term, place: Place, *, as_typed: bool = False) -> Condition:
    variants = term.sought()
    texts = [term.token.word] if as_typed and term.is_real else [item.text for item in variants]
    spelt_out = {text for text in texts if " " in text or text in STOP_WORDS}
    words = features.with_any(place, set(texts) - spelt_out)
    return any_of([words, *(features.with_phrase(text.split(), place) for text in spelt_out)])


def _rarity(term: Term) -> float:
    return min(variant.rarity for variant in term.sought())
