"""Asks Meilisearch what a misspelt word or name may be, where the lexicon has no near word."""

from dataclasses import replace

from postil_search import fields
from postil_search.constraints import name_words
from postil_search.index_view import IndexView
from postil_search.query import Filter, Query
from postil_search.request import ONE_TYPO, Matching, Request, Word
from postil_search.terms import Kind, Term
from postil_search.text import STOP_WORDS

_MOST_WORDS = 3
_HITS = 5


def add_corrections(query: Query, terms: list[Term], view: IndexView) -> None:
    """For words with two typos, and half-typed words with one."""
    unknown = [
        (term, Word(typed, Matching.PREFIX if term.prefix_weight else Matching.TYPOS))
        for term in terms
        if len(typed := term.token.word) >= ONE_TYPO and typed.isalpha()
        if term.token not in query.quoted and all(" " in item.text for item in term.sought())
    ][:_MOST_WORDS]
    replies = view.candidates([Request((word,), _HITS) for _, word in unknown])
    for (term, word), reply in zip(unknown, replies, strict=True):
        seen = {other for entry in reply.entries for other in entry.text().split()}
        found = view.vocabulary.commonest(filter(word.matches, seen - STOP_WORDS), _HITS)
        for spelling in found:
            term.offer(spelling, Kind.CORRECTION, view.vocabulary.rarity(*found), 1.0)


def corrected_authors(query: Query, view: IndexView) -> dict[Filter, Filter]:
    """For each `author:` filter with a word that is in nobody's name, one with the nearest name."""
    names = {item: name_words(item.value) for item in query.named("author")}
    # One word in quotes is meant as it stands. A whole name needs its quotes in any case.
    names = {it: name for it, name in names.items() if len(name) > 1 or not query.is_quoted(it)}
    words = sorted({word for name in names.values() for word in name if len(word) > 2})
    counts = view.candidates([Request((), 0, fields.with_names([word])) for word in words])
    unknown = [word for word, reply in zip(words, counts, strict=True) if not reply.total]
    nearest = {word: found for word in unknown[:_MOST_WORDS] if (found := _nearest(word, view))}
    return {
        item: replace(item, value=" ".join(nearest.get(word, word) for word in name))
        for item, name in names.items()
        if not nearest.keys().isdisjoint(name)
    }


def _nearest(name: str, view: IndexView) -> str | None:
    # Meilisearch allows no typo in a short name, or in a first letter.
    neighbours = view.vocabulary.neighbours(name, 10)
    word = Word(name, Matching.TYPOS)
    tolerant, *counts = view.candidates(
        [
            Request((word,), _HITS, fields=fields.AUTHORS),
            *(Request((), 0, fields.with_names([other])) for other in neighbours),
        ]
    )
    totals = {other: reply.total for other, reply in zip(neighbours, counts, strict=True)}
    if any(totals.values()):
        return max(totals, key=totals.__getitem__)
    seen = (other for entry in tolerant.entries for other in " ".join(entry.authors).split())
    return next(filter(word.matches, seen), None)
