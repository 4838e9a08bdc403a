"""Reads a query whose stray letters are ambiguous, by asking the index which reading it bears out.

The "P" of "μP" may be the start of a word, and the "Y" of "Y Bengio" may be a word of its own.
"""

from itertools import pairwise

from postil_search import features
from postil_search.conditions import Condition, all_of, any_of
from postil_search.features import Place
from postil_search.index import Request
from postil_search.index_view import IndexView
from postil_search.planning import Plan
from postil_search.query import Query
from postil_search.terms import Term, interpret, likeliest_word
from postil_search.text import STOP_WORDS

# A longer query is a title or a citation, whose other words find the paper.
_MOST_WORDS = 5
# A word is a name if it is an author's in this share of the documents that hold it.
_NAME_SHARE = 0.5


def read_terms(query: Query, view: IndexView, scope: Condition) -> list[Term]:
    terms = interpret(query, view.vocabulary)
    if len(terms) > _MOST_WORDS:
        return terms
    if compound := _compound_at_end(query, terms):
        finished = interpret(query, view.vocabulary, finished=True)
        matching = Plan(finished, view.vocabulary, scope).anywhere
        if _counts(view, [all_of([matching, compound])])[0]:
            terms = finished
    _mark_initials(query, terms, view)
    return terms


def _compound_at_end(query: Query, terms: list[Term]) -> Condition | None:
    """Finds what was typed last, as "top-p", if its last part would pass for a mere beginning."""
    last = terms[-1] if terms and query.is_unfinished else None
    if not last or not last.optional or last.token.word in STOP_WORDS:
        return None
    start = len(query.text) - len(query.text.split()[-1])
    parts = [token.word for token in query.words if token.start >= start]
    if sum(part not in STOP_WORDS for part in parts) < 2:
        return None
    joined = features.with_any(Place.ANYWHERE, ["".join(parts)])
    return any_of([features.with_phrase(parts), joined])


def _mark_initials(query: Query, terms: list[Term], view: IndexView) -> None:
    beside = [
        (letter, likeliest_word(other))
        for pair in pairwise(terms)
        for letter, other in (pair, pair[::-1])
        if _stands_alone(query, letter) and len(other.token.word) > 1
    ]
    if not beside:
        return
    named = _counts(view, [features.by_author([word]) for _, word in beside])
    for (letter, word), count in zip(beside, named, strict=True):
        if count and count >= _NAME_SHARE * view.vocabulary.count(word):
            letter.optional, letter.initial_of = True, word
            letter.variants.clear()


def _stands_alone(query: Query, term: Term) -> bool:
    word, start, end = term.token
    around = query.text[max(0, start - 1) : start] + query.text[end : end + 1]
    is_letter = len(word) == 1 and word.isascii() and word.isalpha() and word not in STOP_WORDS
    return is_letter and term.token not in query.quoted and not around.strip(" .,")


def _counts(view: IndexView, conditions: list[Condition]) -> list[int]:
    return [reply.total for reply in view.candidates([Request(one, 0) for one in conditions])]
