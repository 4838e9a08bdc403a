"""Blends a search's ranking by words with likeness in meaning."""

import re
from itertools import pairwise

from postil_search.query import Query
from postil_search.ranking import Match
from postil_search.search import Search
from postil_search.semantic.scoring import ON_TOPIC, Scorer
from postil_search.semantic.vectors import Vector, Vectors, widening
from postil_search.text import STOP_WORDS

_NEIGHBOURS = 20
_MOST_TRIED = 2000
# A few bare words, nearly all in one paper, are a memory of that paper rather than a topic.
_MOST_REMEMBERED, _LEAST_RECOGNISED = 5, 4
# With this lead over the next, a remembered paper is not in doubt, and the model is not asked.
_CLEAR_LEAD = 1.05
# A title of so many words does not stand in a query by chance.
_LEAST_CITED = 4
_QUESTION_WORDS = frozenset(["how", "what", "why", "can", "do", "does", "without"])
_PUNCTUATION = re.compile(r"[\s\-–'’.,:;/()%+]*")


def question_in(search: Search, query: Query) -> str | None:
    """The text for the model, unless the words have already found what was meant."""
    if sum(not term.optional for term in search.terms) < 2:
        return None
    if search.head:
        best, *others = search.head[:2]
        leads = all(best.score >= _CLEAR_LEAD * other.score for other in others)
        if best.all_in_heading or _is_cited(search, best) or (leads and _is_remembered(search)):
            return None
    return _without_syntax(query)


def blend(search: Search, question: Vector, table: Vectors) -> set[str]:
    """Reorders the search's head and adds to it. Returns the ids that only their meaning found."""
    by_words = search.head
    added = _neighbours(search, question, table)
    matches = by_words + added
    cosines = table.similarities(question, (match.entry.id for match in matches))
    if not cosines:
        return set()
    score = Scorer(search.terms, matches, cosines).score
    kept = 1 if _is_remembered(search) else 0
    search.head = matches[:kept] + sorted(matches[kept:], key=score, reverse=True)
    return {match.entry.id for match in added if match.missing}


def _neighbours(search: Search, question: Vector, table: Vectors) -> list[Match]:
    """Of the nearest papers that the search allows, those that its head lacks."""
    present = {match.entry.id for match in search.head}
    lacking = [
        name for name in table.nearest(question, _NEIGHBOURS, ON_TOPIC) if name not in present
    ]
    if len(matches := search.matches(lacking)) == len(lacking):
        return matches  # Mostly nothing is filtered out, and then one request is enough.
    for count in widening(4 * _NEIGHBOURS, min(len(table), _MOST_TRIED)):
        near = table.nearest(question, count, ON_TOPIC)
        allowed = present | search.allowed([name for name in near if name not in present])
        nearest = [name for name in near if name in allowed][:_NEIGHBOURS]
        if len(nearest) == _NEIGHBOURS or len(near) < count:
            break
    return search.matches([name for name in nearest if name not in present])


def _is_cited(search: Search, match: Match) -> bool:
    typed = " ".join(term.token.word for term in search.terms)
    return any(
        title in typed and len(title.split()) >= _LEAST_CITED for title in match.entry.titles
    )


def _is_remembered(search: Search) -> bool:
    if not search.head:
        return False
    best = search.head[0]
    # The last word may be the start of a longer one.
    words = {term.token.word for term in search.terms[:-1]}
    is_bare = words.isdisjoint(STOP_WORDS | _QUESTION_WORDS)
    is_recognised = best.missing <= 1 and len(best.variants) >= _LEAST_RECOGNISED
    return is_bare and is_recognised and len(search.terms) <= _MOST_REMEMBERED


def _without_syntax(query: Query) -> str:
    """The words as typed, without the filters and exclusions that stood between them."""
    text = query.text[query.words[0].start : query.words[0].end]
    for before, token in pairwise(query.words):
        gap = query.text[before.end : token.start]
        text += gap if _PUNCTUATION.fullmatch(gap) else " "
        text += query.text[max(before.end, token.start) : token.end]
    return text
