"""A typed name, such as "swin" or "neural ode", and what one paper's text says of it."""

import math
import re
from collections.abc import Iterable, Iterator

from postil_search import acronyms
from postil_search.documents import IndexedText, squeeze
from postil_search.proposed import MOST_WORDS_A_NAME
from postil_search.terms import Kind, Term, likeliest_word
from postil_search.text import STOP_WORDS
from postil_search.tokenizer import is_character
from postil_search.vocabulary import Vocabulary

_PROPOSING = re.compile(
    r" (?:propose|introduce|present|describe|develop|release|call)s?(?: \w+){0,12}$"
)
_CITING = re.compile(
    r" (?:recent(?:ly)?|popular|existing|standard|original|known|such as|like|e g|including|than"
    r"|outperforms?|based on|compared (?:to|with)|extends?|(?:variant|extension)s? of)"
    r"(?: \w+){0,2}$"
)
_LOOK_BACK = 120  # characters
_OPENING = 120  # characters


class Name:
    def __init__(self, terms: list[Term], vocabulary: Vocabulary) -> None:
        words = [likeliest_word(term) for term in terms]
        typed = " ".join(words)
        spellings = _in_both_numbers(typed) + _in_both_numbers(squeeze(typed))
        if len(words) == 1:
            spellings += (one.text for one in terms[0].sought() if one.kind is Kind.RESPACED)
        self.spellings = _known(spellings, vocabulary)
        meanings = (
            " ".join([*words[:place], meaning, *words[place + 1 :]])
            for place, word in enumerate(words)
            for meaning in vocabulary.meanings(word)
        )
        self.meanings = _known((one for it in meanings for one in _in_both_numbers(it)), vocabulary)
        self._acronym = vocabulary.acronym(typed)
        self._letters = {squeeze(spelling) for spelling in self.spellings}

    @staticmethod
    def is_possible(terms: list[Term]) -> bool:
        if not 0 < len(terms) < MOST_WORDS_A_NAME or terms[0].optional:
            return False
        kinds = {variant.kind for variant in terms[-1].variants.values()}
        is_half_typed = Kind.COMPLETION in kinds and Kind.EXACT not in kinds
        words = [term.token.word for term in terms]
        return not (is_half_typed or words[-1] in STOP_WORDS or any(map(is_character, words)))

    def is_in_title(self, entry: IndexedText) -> bool:
        return any(_has(title, self.spellings) for title in entry.titles)

    def concerns(self, entry: IndexedText) -> bool:
        """Whether it holds the name, or what the name stands for, or proposes its acronym."""
        text = " | ".join((*entry.titles, entry.body.text()))
        return _has(text, self.spellings + self.meanings) or self._acronym in entry.proposed

    def is_proposed_in(self, entry: IndexedText) -> bool:
        return not self._letters.isdisjoint(map(squeeze, entry.proposed))

    def evidence(self, entry: IndexedText) -> dict[str, float]:
        body = f" {entry.body.text()} "
        places = sorted(_places(body, self.spellings))
        before = body[max(0, places[0] - _LOOK_BACK) : places[0]] if places else ""
        titles = [title.removeprefix("the ") for title in entry.titles]
        is_proposed = self.is_proposed_in(entry)
        longer = [one for one in entry.proposed if not is_proposed and _has(one, self.spellings)]
        is_titled = self.is_in_title(entry)
        starts = any(_starts(title, self.spellings) for title in titles)
        spelt = [title for title in titles if _has(title, self.meanings)]
        proposes_meaning = any(one in self.meanings for one in entry.proposed)
        return {
            "proposes it": is_proposed,
            "is its title": any(squeeze(one) in self._letters for one in titles),
            "proposes its meaning": proposes_meaning,
            "proposes a name that starts so": any(_starts(one, self.spellings) for one in longer),
            "proposes a name that holds it": any(
                not _starts(one, self.spellings) for one in longer
            ),
            "proposes another name": bool(entry.proposed)
            and not (is_proposed or longer or proposes_meaning),
            "in title": is_titled,
            "starts title": starts,
            "ends title": any(
                title.endswith(f" {one}") for title in titles for one in self.spellings
            ),
            "meaning in title": bool(spelt),
            "meaning starts title": any(_starts(title, self.meanings) for title in spelt),
            "meaning is title": any(title in self.meanings for title in spelt),
            "meaning in abstract": _has(body, self.meanings),
            "after a proposal": bool(_PROPOSING.search(before)),
            "cited": bool(_CITING.search(before)),
            "repeats": math.log1p(len(places)),
            "in opening": bool(places) and places[0] < _OPENING,
            "absent": not places and not is_titled,
            "title length": math.log1p(min((one.count(" ") for one in titles), default=8)),
        }


def _in_both_numbers(phrase: str) -> list[str]:
    if not phrase[-1].isalpha():
        return [phrase]
    return [phrase, acronyms.singular(phrase) if phrase.endswith("s") else acronyms.plural(phrase)]


def _known(phrases: Iterable[str], vocabulary: Vocabulary) -> list[str]:
    return [one for one in dict.fromkeys(phrases) if all(map(vocabulary.count, one.split()))]


def _has(text: str, phrases: list[str]) -> bool:
    # Few texts pass the first test, which copies nothing.
    return any(phrase in text and f" {phrase} " in f" {text} " for phrase in phrases)


def _starts(text: str, phrases: list[str]) -> bool:
    return any(f"{text} ".startswith(f"{phrase} ") for phrase in phrases)


def _places(text: str, phrases: list[str]) -> Iterator[int]:
    for phrase in phrases:
        place = -1
        while (place := text.find(f" {phrase} ", place + 1)) >= 0:
            yield place
