"""Decides what a query's single letters are, by asking the index.

The "P" of "μP" may be the start of a word, and the "Y" of "Y Bengio" may be a word of its own.
"""

from itertools import pairwise

from postil_search import fields
from postil_search.conditions import Condition
from postil_search.index_view import IndexView
from postil_search.planning import Plan
from postil_search.query import Query
from postil_search.request import Request
from postil_search.spelling import add_corrections
from postil_search.terms import Term, interpret, likeliest_word
from postil_search.text import STOP_WORDS

# A longer query is a title or a citation, whose other words find the paper.
_MOST_WORDS = 5
# A word is a name if it is an author's in this share of the documents that have it.
_NAME_SHARE = 0.5


def read_terms(query: Query, view: IndexView, scope: Condition) -> list[Term]:
    terms = interpret(query, view.vocabulary)
    if len(terms) <= _MOST_WORDS and _ends_in_known_compound(query, terms, view, scope):
        terms = interpret(query, view.vocabulary, finished=True)
    add_corrections(query, terms, view)
    if len(terms) <= _MOST_WORDS:
        _mark_initials(query, terms, view)
    return terms


def _ends_in_known_compound(
    query: Query, terms: list[Term], view: IndexView, scope: Condition
) -> bool:
    """Whether a match has what was typed last, such as "top-p", whose "p" looks half typed."""
    last = terms[-1] if terms and query.is_unfinished else None
    if not last or not last.optional or last.token.word in STOP_WORDS:
        return False
    start = len(query.text) - len(query.text.split()[-1])
    parts = [token.word for token in query.words if token.start >= start]
    if sum(part not in STOP_WORDS for part in parts) < 2:
        return False
    plan = Plan(query, interpret(query, view.vocabulary, finished=True))
    wordings = filter(None, (plan.words, *plan.alternatives(with_unlikely=False)))
    requests = [Request(words, 10, scope) for words in wordings]
    texts = (entry.text() for reply in view.candidates(requests) for entry in reply.entries)
    return any(f" {gap.join(parts)} " in text for text in texts for gap in ("", " "))


def _mark_initials(query: Query, terms: list[Term], view: IndexView) -> None:
    beside = [
        (letter, likeliest_word(other))
        for pair in pairwise(terms)
        for letter, other in (pair, pair[::-1])
        if _stands_alone(query, letter) and len(other.token.word) > 1
    ]
    named = view.candidates([Request((), 0, fields.with_names([word])) for _, word in beside])
    for (letter, word), reply in zip(beside, named, strict=True):
        if reply.total and reply.total >= _NAME_SHARE * view.vocabulary.count(word):
            letter.optional, letter.initial_of = True, word
            letter.variants.clear()


def _stands_alone(query: Query, term: Term) -> bool:
    word, start, end = term.token
    around = query.text[max(0, start - 1) : start] + query.text[end : end + 1]
    is_letter = len(word) == 1 and word.isascii() and word.isalpha() and word not in STOP_WORDS
    return is_letter and term.token not in query.quoted and not around.strip(" .,")
