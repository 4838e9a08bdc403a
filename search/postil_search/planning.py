"""Decides what to ask Meilisearch for, so that the best documents are among a few candidates."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from postil_search import fields
from postil_search.conditions import Condition, all_of
from postil_search.query import Query
from postil_search.request import (
    BY_TITLE,
    MOST_WORDS,
    Matching,
    Request,
    Word,
    Words,
    exactly,
    telling,
    tolerantly,
)
from postil_search.stems import character_key, stem, stop_words_key
from postil_search.terms import Kind, Term, likeliest_word
from postil_search.text import STOP_WORDS
from postil_search.tokenizer import is_character

# Each of these is a request of its own, which takes about a millisecond.
_MOST_ALTERNATIVES = 5
_MOST_RELAXED_WORDS = 8


class Plan:
    """`words` asks for every term. Its alternatives each ask for one of them in another way."""

    def __init__(
        self, query: Query, terms: list[Term], corrections: dict[int, str] | None = None
    ) -> None:
        """`corrections` are final, by the term's place. Those words are sought with no typos."""
        self._query = query
        self._terms = terms
        self._corrections = corrections or {}
        needed = [place for place, term in enumerate(terms) if not term.optional]
        # A word that is nowhere in the library is the wrong word, and is left out.
        known = sorted(
            (place for place in needed if terms[place].sought()),
            key=lambda place: -_rarity(terms[place]),
        )
        self._by_place = {place: self._words_for(place) for place in known}
        self.words = _joined(self._by_place.values()) if needed else self._last_word()
        if key := stop_words_key([term.token.word for term in terms]):
            self.words = (Word(key, Matching.PREFIX),)

    def title_start_request(self, condition: Condition) -> Request | None:
        """For titles that begin as typed, the shortest first. The index has no word order."""
        words = [likeliest_word(term) for term in self._terms]
        last = self._terms[-1]
        is_open = last.prefix_weight > 0 and (last.optional or Kind.CORRECTION not in _kinds(last))
        if is_open:
            words[-1] = last.token.word
        letters = "".join(words)
        if len(words) < 2 or not letters.isascii():
            return None
        whole = words[:-1] if is_open and (last.optional or not last.is_real) else words
        rest = telling(whole) if len(letters) > fields.TITLE_LETTERS else ()
        condition = all_of([condition, fields.with_title_start(letters)])
        return Request(rest, 8, condition, fields.TITLES[:1], order=BY_TITLE)

    def literal_requests(self, condition: Condition) -> Iterator[Request]:
        """Where many documents have forms of the words, those that have them as typed."""
        words = _joined(map(self._as_typed, self._by_place))
        if words and words != _joined(map(self._resolved, self._by_place)):
            yield Request(words, 15, condition)

    def near_requests(self, condition: Condition) -> Iterator[Request]:
        """For a query with one wrong word."""
        places = list(self._by_place)[:_MOST_RELAXED_WORDS]
        if len(places) > 2:
            for kept in combinations(places, len(places) - 1):
                yield Request(_joined(map(self._as_typed, kept)), 8, condition)

    def loose_requests(self, condition: Condition) -> Iterator[Request]:
        """For a topic or a question, whose words no one document has.

        Meilisearch drops words from the end, so the rarest go first. Each request leaves out some
        of the three rarest, since a good match may lack any of them.
        """
        texts = [word.text for word in self.words[:_MOST_RELAXED_WORDS]]
        for count in range(min(3, len(texts)) if len(texts) > 1 else 0):
            for left_out in combinations(texts[:3], count):
                words = tolerantly(text for text in texts if text not in left_out)
                yield Request(words, 15, condition, strategy="last")

    def _words_for(self, place: int) -> Words:
        term = self._terms[place]
        word, kinds = term.token.word, _kinds(term)
        if word in STOP_WORDS:
            return ()
        if is_character(word):
            return self._character_pair(place)
        if term.token in self._query.quoted:
            return exactly([word])
        if place in self._corrections:
            return _stems(self._corrections[place])
        if Kind.COMPLETION in kinds and not term.is_real:
            return (Word(word, Matching.PREFIX),)
        if corrections := [item.text for item in term.sought() if item.kind is Kind.CORRECTION]:
            tolerant = Word(word, Matching.PREFIX if term.prefix_weight else Matching.TYPOS)
            if tolerant.matches(corrections[0]):
                return (tolerant,)
        return _stems(word if term.is_real else corrections[0] if corrections else _best(term))

    def _resolved(self, place: int) -> Words:
        """For the further requests. A typo or a prefix takes Meilisearch longer than all the rest
        of a request, so where one reading of it is far the likeliest, they ask for that."""
        term, words = self._terms[place], self._by_place[place]
        if not words or words[0].matching is Matching.EXACT:
            return words
        likely = (variant.text for variant in term.sought() if variant.text not in term.unlikely)
        stems = set(map(stem, [likeliest_word(term), *likely]))
        return exactly(stems) if len(stems) == 1 and stems.isdisjoint(STOP_WORDS) else words

    def _as_typed(self, place: int) -> Words:
        term, words = self._terms[place], self._resolved(place)
        is_stemmed = term.is_real and words == _stems(term.token.word) and term.token.word.isascii()
        return exactly([term.token.word]) if is_stemmed else words

    def _character_pair(self, place: int) -> Words:
        """A character is sought together with the next, as one alone is in too many documents."""
        token = self._terms[place].token
        around = [term.token for term in self._terms[max(0, place - 1) : place + 2]]
        around = [other for other in around if is_character(other.word)]
        if following := [other.word for other in around if other.start == token.end]:
            return exactly([character_key(token.word + following[0])])
        return () if any(other.end == token.start for other in around) else _stems(token.word)

    def _last_word(self) -> Words:
        return tuple(Word(term.token.word, Matching.PREFIX) for term in self._terms[-1:])

    def alternatives(self, *, with_unlikely: bool) -> list[Words]:
        """Meilisearch has no OR, so each variant that `words` would miss needs its own request."""
        found: dict[frozenset[Word], Words] = {frozenset(self.words): self.words}
        for text, words in self._missed_variants(with_unlikely):
            rest = (
                planned if with_unlikely else self._resolved(place)
                for place, planned in self._by_place.items()
                if text not in self._terms[place].variants
            )
            alternative = _joined([words, *rest])
            found.setdefault(frozenset(alternative), alternative)
        return list(filter(None, found.values()))[bool(self.words) :][:_MOST_ALTERNATIVES]

    def _missed_variants(self, with_unlikely: bool) -> Iterator[tuple[str, Words]]:
        variants = (
            (variant, self._terms[place], planned)
            for place, planned in self._by_place.items()
            for variant in self._terms[place].sought()
            if with_unlikely or variant.text not in self._terms[place].unlikely
        )
        for variant, term, planned in sorted(variants, key=lambda item: -item[0].weight):
            text = variant.text
            if is_character(text) or term.token in self._query.quoted:
                continue
            if any(word.matches(text) or word.text == stem(text) for word in planned):
                continue
            is_completion = variant.kind is Kind.COMPLETION
            yield text, (Word(term.token.word, Matching.PREFIX),) if is_completion else _stems(text)


def _joined(groups: Iterable[Words]) -> Words:
    return tuple(dict.fromkeys(word for words in groups for word in words))[:MOST_WORDS]


def _stems(text: str) -> Words:
    return exactly(stem(word) for word in text.split() if word not in STOP_WORDS)


def _kinds(term: Term) -> set[Kind]:
    return {variant.kind for variant in term.variants.values()}


def _best(term: Term) -> str:
    return max(term.sought(), key=lambda variant: variant.weight).text


def _rarity(term: Term) -> float:
    return min(variant.rarity for variant in term.sought())
