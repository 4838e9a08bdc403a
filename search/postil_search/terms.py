"""Gives each typed word its variants: forms, completions, corrections and acronyms.

A variant's weight is, roughly, the log of how much likelier a document becomes by having it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from postil_search import acronyms
from postil_search.query import Query
from postil_search.stems import stem
from postil_search.text import STOP_WORDS, TextToken
from postil_search.tokenizer import is_character
from postil_search.vocabulary import Vocabulary

# Any word that is found weighs this much, besides its rarity: few typed words are wrong.
FOUND = 3.0
_STOP_WORD_WEIGHT = 0.4
# A known word is still taken for a typo if a neighbour is this many times as common.
_SUSPICIOUS_RATIO = 40
# No spelling is tried for a word that is in this share of all documents.
_SURELY_MEANT = 0.002
_FRAGMENT_SHARE = 0.05
_LONGEST_ACRONYM = 6  # words
# A variant is unlikely if it is in less than this share of as many documents as the typed word.
_LIKELY_SHARE = 0.1
_COMMON = 0.01  # of all documents


class Kind(IntEnum):
    EXACT = auto()
    RESPACED = auto()  # "skip gpt" for "skipgpt", and the reverse
    RESPELT = auto()  # "colour" for "color", and the reverse
    ACRONYM = auto()
    FORM = auto()
    COMPLETION = auto()
    CORRECTION = auto()
    # A neighbour of a word that looks right. It adds to a score, but finds nothing by itself.
    GUESS = auto()


_GUESSED = (Kind.CORRECTION, Kind.COMPLETION)


class Variant(NamedTuple):
    text: str
    kind: Kind
    rarity: float
    weight: float


@dataclass
class Term:
    token: TextToken
    variants: dict[str, Variant] = field(default_factory=dict)
    # A stop word, or the first letters of a word: it helps to rank, but no document needs it.
    optional: bool = False
    # The weight of a title's word that only starts with this one.
    prefix_weight: float = 0.0
    # Whether it is used as it stands, rather than being a fragment or a typo in some paper.
    is_real: bool = False
    # The surname beside it, if it is an author's initial.
    initial_of: str | None = None
    # Variants that would add few matches. They are sought only if no heading has all the words.
    unlikely: set[str] = field(default_factory=set)

    def offer(self, text: str, kind: Kind, rarity: float, penalty: float = 0.0) -> None:
        weight = max(FOUND + rarity - penalty, _STOP_WORD_WEIGHT)
        if self.token.word in STOP_WORDS and kind is not Kind.RESPACED:
            weight = _STOP_WORD_WEIGHT
        if text not in self.variants or weight > self.variants[text].weight:
            self.variants[text] = Variant(text, kind, rarity, weight)

    def sought(self) -> list[Variant]:
        return [variant for variant in self.variants.values() if variant.kind is not Kind.GUESS]


def interpret(
    query: Query, vocabulary: Vocabulary, *, finished: bool = False, correct: bool = True
) -> list[Term]:
    terms = [Term(token, optional=token.word in STOP_WORDS) for token in query.words]
    unquoted = [term for term in terms if term.token not in query.quoted]
    for term in terms:
        word = term.token.word
        if vocabulary.count(word):
            term.offer(word, Kind.EXACT, vocabulary.rarity(word))
            term.is_real = True
    if unquoted and unquoted[-1] is terms[-1] and query.is_unfinished and not finished:
        _complete(terms[-1], vocabulary, alone=all(term.optional for term in terms[:-1]))
    _join(unquoted, vocabulary, guess=correct)
    for term in unquoted:
        if term.token.word not in STOP_WORDS and not is_character(term.token.word):
            _vary(term, vocabulary)
            if correct:
                _correct(term, vocabulary)
    _abbreviate(unquoted, vocabulary)
    for term in unquoted:
        term.unlikely = set(_unlikely(term, vocabulary))
    return terms


def _complete(term: Term, vocabulary: Vocabulary, *, alone: bool) -> None:
    word = term.token.word
    if is_character(word) or (word.isdigit() and len(word) > 3):
        return
    completions = vocabulary.completions(word, 20)
    rarity = vocabulary.rarity(word, *completions)
    # The more often it occurs as a word of its own, the likelier it is to be finished.
    own_share = vocabulary.count(word) / (1 + sum(map(vocabulary.count, [word, *completions])))
    penalty = 1.0 + 4.0 * own_share**0.5
    term.prefix_weight = max(FOUND + rarity - penalty, _STOP_WORD_WEIGHT)
    # No document is indexed under "with", so "wit" must not be required either.
    may_be_stop_word = any(one.startswith(word) for one in STOP_WORDS)
    term.optional = not alone and (may_be_stop_word or len(word) < 3)
    if not term.optional:
        for completion in completions:
            term.offer(completion, Kind.COMPLETION, rarity, penalty)
    if term.is_real and own_share < _FRAGMENT_SHARE:
        # "dis" is rare as a word, which is no reason to put it above "disease".
        del term.variants[word]
        term.offer(word, Kind.EXACT, rarity)
        term.is_real = False


def _join(terms: list[Term], vocabulary: Vocabulary, *, guess: bool) -> None:
    for length in (2, 3):
        for start in range(len(terms) - length + 1):
            run = terms[start : start + length]
            if any(is_character(term.token.word) for term in run):
                continue
            joined = "".join(term.token.word for term in run)
            spellings = [joined] if vocabulary.count(joined) else []
            is_misspelt = not spellings and not all(term.variants for term in run)
            if guess and is_misspelt and len(joined) > 5:
                spellings = vocabulary.neighbours(joined, 1)
            for spelling in spellings:
                kind = Kind.RESPACED if spelling == joined else Kind.GUESS
                for term in run:
                    # No more than the separate words weigh, since it stands for them all.
                    rarity = min(vocabulary.rarity(term.token.word), vocabulary.rarity(spelling))
                    term.offer(spelling, kind, rarity, FOUND if term.optional else 0.5)


def _vary(term: Term, vocabulary: Vocabulary) -> None:
    word = term.token.word
    count = vocabulary.count(word)
    forms = vocabulary.forms(word, 6)
    family_rarity = vocabulary.rarity(word, *forms)
    for form in forms:
        term.offer(form, Kind.FORM, family_rarity, 3.0)
    for spelling in vocabulary.respellings(word) if count else []:
        term.offer(spelling, Kind.RESPELT, vocabulary.rarity(word, spelling), 0.5)
    for split in vocabulary.splits(word, 2):
        parts = split.split()
        # Many words fall into a stop word and a scrap, as "a gent" does.
        if STOP_WORDS.isdisjoint(parts):
            rarity = min(vocabulary.rarity(word), sum(map(vocabulary.rarity, parts)))
            term.offer(split, Kind.RESPACED, rarity, 1.0)
    for meaning in vocabulary.meanings(word) if count or forms else []:
        for phrase in (meaning, acronyms.plural(meaning)):
            term.offer(phrase, Kind.ACRONYM, family_rarity, 1.0)


def _correct(term: Term, vocabulary: Vocabulary) -> None:
    word = term.token.word
    count = vocabulary.count(word)
    if len(word) < 3 or word.isdigit() or count > max(8, vocabulary.documents * _SURELY_MEANT):
        return
    neighbours = vocabulary.neighbours(word, 6)
    is_half_typed = any(variant.kind is Kind.COMPLETION for variant in term.variants.values())
    is_unknown = not count and not is_half_typed
    if is_unknown and neighbours and neighbours[0] in STOP_WORDS:
        term.optional = True
    neighbours = [other for other in neighbours if other not in STOP_WORDS]
    # A rare spelling must not outweigh the common word that was probably meant.
    rarity = vocabulary.rarity(word, *neighbours)
    for place, neighbour in enumerate(neighbours):
        if is_unknown:
            term.offer(neighbour, Kind.CORRECTION, rarity, 0.5 if place else 0.0)
        elif vocabulary.count(neighbour) >= _SUSPICIOUS_RATIO * count:
            term.offer(neighbour, Kind.CORRECTION, rarity, 1.5)
        elif len(word) > 3:
            term.offer(neighbour, Kind.GUESS, rarity, 4.0)
    if is_unknown and neighbours:
        forms = vocabulary.forms(neighbours[0], 3)
        for form in forms:
            term.offer(form, Kind.CORRECTION, vocabulary.rarity(*neighbours, *forms), 3.0)


def _abbreviate(terms: list[Term], vocabulary: Vocabulary) -> None:
    spelt = [likeliest_word(term) for term in terms]
    for start in range(len(terms)):
        for end in range(start + 2, min(start + _LONGEST_ACRONYM, len(terms)) + 1):
            if acronym := vocabulary.acronym(" ".join(spelt[start:end])):
                for term, word in zip(terms[start:end], spelt[start:end], strict=True):
                    for text in filter(vocabulary.count, (acronym, acronym + "s")):
                        term.offer(text, Kind.ACRONYM, vocabulary.rarity(word), 1.0)


def _unlikely(term: Term, vocabulary: Vocabulary) -> Iterator[str]:
    likeliest = likeliest_word(term)
    count = vocabulary.count(likeliest)
    is_common = count > max(8, _COMMON * vocabulary.documents)
    is_guessed = not term.is_real and any(one.kind in _GUESSED for one in term.variants.values())
    for text, kind, _, _ in term.sought():
        if " " not in text:
            is_form = kind is Kind.CORRECTION and stem(text) == stem(likeliest)
            if is_form or vocabulary.count(text) < _LIKELY_SHARE * count:
                yield text
        elif is_guessed:
            yield text
        elif kind is Kind.RESPACED:
            start, end = text.split()
            has_scrap = is_common and min(len(start), len(end)) < 3  # "do main"
            if has_scrap or stem(start) == stem(likeliest):  # "detect ing"
                yield text


def keep_corrections(
    terms: list[Term], chosen: dict[int, Variant], vocabulary: Vocabulary
) -> set[str]:
    """Once the best hit shows what a misspelt word meant, its other corrections are mere guesses.

    Returns those.
    """
    rejected = set()
    for place, choice in chosen.items():
        variants = terms[place].variants
        others = [item for item in variants.values() if item.kind is Kind.CORRECTION]
        kept = {choice.text, *vocabulary.forms(choice.text, 6)} if others else set()
        for other in others:
            if other.text not in kept:
                variants[other.text] = other._replace(kind=Kind.GUESS)
                rejected.add(other.text)
    return rejected


def may_occur(term: Term, vocabulary: Vocabulary) -> bool:
    """Whether a term that was read with another vocabulary may have a variant in this one."""
    word = term.token.word
    if term.optional or vocabulary.count(word) or vocabulary.forms(word, 1):
        return True
    if term.prefix_weight and vocabulary.completions(word, 1):
        return True
    others = (one.text for one in term.sought() if one.kind in (Kind.RESPACED, Kind.ACRONYM))
    return any(all(map(vocabulary.count, text.split())) for text in others)


def likeliest_word(term: Term) -> str:
    """The word as typed, or what it most probably stands for if there is no such word."""
    if term.token.word in term.variants:
        return term.token.word
    return next((r.text for r in term.variants.values() if r.kind in _GUESSED), term.token.word)
