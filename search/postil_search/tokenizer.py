"""The words that search uses: those of `text`, with two additions.

Scripts that attach words to each other are split into characters, and the signs of "C#" and
"C++" become words. `text` itself must not change, since stored match keys are made from it.
"""

import re
from collections.abc import Collection, Iterator

from postil_search import text as base
from postil_search.text import TextToken

# Thai and Lao, Myanmar, Khmer, and Hangul, in which particles are attached to their nouns.
_SCRIPTS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\uac00-\ud7a3"
_MARKS = (
    "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc\u0ec8-\u0ecd\u102b-\u103e\u17b4-\u17d3"
)
_SCRIPT = re.compile(f"[{_SCRIPTS}]")
_SPECIAL = re.compile(
    rf"(?P<character>(?=\w)[{_SCRIPTS}][{_MARKS}]*)"
    r"|(?P<sharp>#(?:(?<=\b[A-Za-z]#)|(?<=\b[A-Za-z]\\#)))"
    r"|(?P<plusplus>\+\+)"
)


def search_text(text: str) -> str:
    return " ".join(search_words(text))


def search_words(text: str) -> list[str]:
    return [token.word for token in search_tokens(text)] if _is_special(text) else base.words(text)


def search_tokens(text: str) -> list[TextToken]:
    return list(_split(text)) if _is_special(text) else base.tokens(text)


def located_words(text: str, wanted: Collection[str]) -> dict[int, TextToken]:
    """The wanted words, in order. Only neighbours have consecutive numbers."""
    if not _is_special(text):
        return base.wanted_tokens(text, wanted)
    return {place: token for place, token in enumerate(_split(text)) if token.word in wanted}


def is_character(word: str) -> bool:
    """Whether it is one character of a script that is searched character by character."""
    return not word.isascii() and (base.is_ideograph(word) or bool(_SCRIPT.match(word)))


def _is_special(text: str) -> bool:
    return "#" in text or "++" in text or (not text.isascii() and bool(_SCRIPT.search(text)))


def _split(text: str) -> Iterator[TextToken]:
    # Spaces of the same length keep every other word in its place.
    found = base.tokens(_SPECIAL.sub(lambda special: " " * len(special[0]), text))
    found += (
        TextToken(special["character"] or str(special.lastgroup), *special.span())
        for special in _SPECIAL.finditer(text)
    )
    return iter(sorted(found, key=lambda token: token.start))
