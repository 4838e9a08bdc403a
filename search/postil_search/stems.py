"""The extra words that are indexed beside a text's own, so that one word finds all its forms.

Meilisearch has no stemming and no OR. A query therefore asks for a word's stem.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import Stemmer

from postil_search.text import STOP_WORDS
from postil_search.tokenizer import is_character

# British and American spellings, and what must follow them.
SPELLINGS = (
    ("is", "iz", "(?:e[drs]?|ers|ing|ations?|able)$"),
    ("lys", "lyz", "(?:e[dr]?|ing)$"),
    ("our", "or", "(?:s|al|ed|ing|hoods?)?$"),
    ("ell", "el", "(?:ed|ing)$"),
)
# "The", alone and after "and", "with", "like", "so" and "for".
ARABIC_ARTICLES = ("ال", "وال", "بال", "كال", "فال", "لل")

_ARTICLE = re.compile(f"^(?:{'|'.join(ARABIC_ARTICLES)})(?=..)")
_ACRONYM_PLURAL = re.compile("[^aeiouy]{3,}s|[^aeiouy]{2,}us")  # "llms", "gpus"


def respelling(old: str, ending: str) -> re.Pattern[str]:
    """Three letters must come first, which rules out "prise" and "four"."""
    return re.compile(f"(?<=[a-z]{{3}}){old}(?={ending})")


_TO_AMERICAN = [(old, respelling(old, ending), new) for old, new, ending in SPELLINGS]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    if not word.isascii():
        return character_key(word) if is_character(word) else _ARTICLE.sub("", word)
    if _ACRONYM_PLURAL.fullmatch(word) and word.isalpha():
        return word[:-1]
    american = word
    for british, pattern, new in _TO_AMERICAN:
        if british in american:
            american = pattern.sub(new, american)
    found: str = Stemmer.Stemmer("english", 0).stemWord(american)  # Not safe to share.
    return word if found in STOP_WORDS else found  # Meilisearch would ignore the stem of "ins".


def character_key(characters: str) -> str:
    """In ASCII, since Meilisearch segments these scripts by a guess at each text's language."""
    return "".join(f"u{ord(character):x}" for character in characters)


def extra_words(words: list[str]) -> set[str]:
    """The stems of a normalised text's words, and its pairs of characters, less those words."""
    distinct = set(words)
    found = set(map(stem, distinct))
    if not "".join(distinct).isascii():
        pairs = (pair for pair in pairwise(words) if all(map(is_character, pair)))
        found.update(character_key(first + second) for first, second in pairs)
    return found - distinct


def stop_words_key(words: Sequence[str]) -> str | None:
    """Stop words are not indexed, so a title that has no others is indexed as one word."""
    return "0" + "".join(words) if words and STOP_WORDS.issuperset(words) else None
