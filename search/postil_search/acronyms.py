"""Learns acronyms from the way that papers define them: "large language models (LLMs)"."""

import re
from collections.abc import Iterator

from postil_search.text import STOP_WORDS, words

_BRACKETED = re.compile(r"\([*\s]*([A-Za-z]{2,9})[*\s]*\)")
_LOOK_BACK = 120  # characters


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym that the text defines, and what it stands for, both in the singular."""
    for found in _BRACKETED.finditer(text):
        acronym = found[1].removesuffix("s")
        if sum(map(str.isupper, acronym)) < 2:
            continue
        before = words(text[max(0, found.start() - _LOOK_BACK) : found.start()])
        if meaning := _spelling_out(acronym.lower(), before):
            phrase = " ".join(meaning)
            yield acronym.lower(), singular(phrase) if acronym != found[1] else phrase


def singular(phrase: str) -> str:
    if phrase.endswith("sses"):
        return phrase[:-2]
    if phrase.endswith("ies"):
        return phrase if phrase.endswith("series") else phrase[:-3] + "y"
    return phrase if phrase.endswith(("ss", "is", "us")) else phrase.removesuffix("s")


def plural(phrase: str) -> str:
    if phrase.endswith("ss"):
        return phrase + "es"
    return phrase[:-1] + "ies" if re.search("[^aeiou]y$", phrase) else phrase + "s"


def _spelling_out(acronym: str, before: list[str]) -> list[str] | None:
    """The fewest last words that give the acronym, each lending its first letter and maybe more."""
    for length in range(2, min(len(acronym) + 2, len(before)) + 1):
        meaning = before[-length:]
        if (
            meaning[0][0] == acronym[0]
            and meaning[0] not in STOP_WORDS
            and _gives(acronym, meaning)
        ):
            return meaning
    return None


def _gives(letters: str, meaning: list[str]) -> bool:
    if not letters or not meaning:
        return not letters and not meaning
    word, rest = meaning[0], meaning[1:]
    if word in STOP_WORDS and _gives(letters, rest):
        return True
    position = 0
    for taken, letter in enumerate(letters, 1):
        position = word.find(letter, position, 1 if taken == 1 else None) + 1
        if not position:
            return False
        if _gives(letters[taken:], rest):
            return True
    return False
