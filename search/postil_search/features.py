"""How a document is laid out in Meilisearch, and the conditions that find it again.

Every word, pair of words and label is stored as a number in one filterable field. Meilisearch then
keeps a bitmap for each and none of the positions and proximities that make its own indexing slow,
and a query can be any boolean formula. Numbers can collide, so candidates are checked on the text.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from hashlib import blake2b
from itertools import combinations, pairwise
from typing import Any
from zlib import crc32

from postil_search.conditions import Between, Condition, OneOf, all_of
from postil_search.documents import BREAK, Document, IndexedText, squeeze
from postil_search.text import STOP_WORDS, normalise


class Place(IntEnum):
    """Where a word stands. The value seeds its hash."""

    ANYWHERE = 0
    HEADING = 1  # a title, a name or a label
    AUTHOR = 2
    WHOLE_TITLE = 3
    VENUE = 4
    TAG = 5


# Pairs share this many numbers. Millions of distinct ones would slow every write, and a pair is
# nearly always asked for together with its two words.
_PAIR_BUCKETS = 65521
_SKIPPED = frozenset(word.encode() for word in (*STOP_WORDS, BREAK.strip()))

# A title's first twenty letters are two numbers, so a range finds the titles that start alike.
OPENING_FIELDS = ("opening", "continuation")
_OPENING_LETTERS = 10  # 38 ** 10 still fits a double
OPENING_LENGTH = _OPENING_LETTERS * len(OPENING_FIELDS)
_DIGITS = {letter: place + 1 for place, letter in enumerate("0123456789abcdefghijklmnopqrstuvwxyz")}
_OTHER_DIGIT = len(_DIGITS) + 1
_BASE = _OTHER_DIGIT + 1


def fields(document: Document, entry: IndexedText) -> dict[str, Any]:
    opening = squeeze(entry.titles[0] if entry.titles else entry.body[:60])
    return {
        **{name: getattr(entry, name) for name in IndexedText.__slots__},
        **{name: [_number(block, 0)] for name, block in _blocks(opening)},
        "key": [_key(document.id)],
        "shelves": [_key(scope) for scope in document.scopes],
        "features": list(_features(document, entry)),
    }


def with_ids(ids: Iterable[str]) -> Condition:
    return OneOf("key", frozenset(map(_key, ids)))


def in_scopes(scopes: Iterable[str]) -> Condition:
    return OneOf("shelves", frozenset(map(_key, scopes)))


def with_any(place: Place, texts: Iterable[str]) -> Condition:
    return OneOf("features", frozenset(crc32(text.encode(), place) for text in texts))


def with_phrase(words: Sequence[str], place: Place = Place.ANYWHERE) -> Condition:
    """Stop words are passed over, unless there is nothing else: only headings keep them."""
    telling = [word for word in words if word not in STOP_WORDS]
    if not telling:
        return all_of(with_any(Place.HEADING, [word]) for word in words)
    return all_of([*(with_any(place, [word]) for word in telling), *with_pairs(telling)])


def with_pairs(telling_words: Sequence[str]) -> list[Condition]:
    hashes = [crc32(word.encode()) for word in telling_words]
    return [OneOf("features", frozenset([pair])) for pair in _pairs(pairwise(hashes))]


def by_author(name: Sequence[str]) -> Condition:
    """One author has all these words, in any order. Initials count only when they stand alone."""
    parts = [word for word in name if len(word) > 1] or name
    pairs = (OneOf("features", frozenset([pair])) for pair in _name_pairs(parts))
    return all_of([*(with_any(Place.AUTHOR, [word]) for word in parts), *pairs])


def at_venue(venue: str, years: Iterable[int | None] = (None,)) -> Condition:
    return with_any(Place.VENUE, (_venue_label(venue, year) for year in years))


def tagged(tag: str) -> Condition:
    return with_any(Place.TAG, [_tag_label(tag)])


def opening_with(letters: str) -> Condition:
    return all_of(
        Between(name, _number(block, 0), _number(block, _OTHER_DIGIT))
        for name, block in _blocks(letters)
        if block
    )


def _features(document: Document, entry: IndexedText) -> set[int]:
    heading = entry.heading().encode().split()
    running = [
        crc32(word) for word in heading + entry.body.encode().split() if word not in _SKIPPED
    ]
    found = {*running, *_pairs(pairwise(running))}
    found.update(crc32(word, Place.HEADING) for word in heading)
    for author in entry.authors:
        name = author.split()
        found.update(crc32(word.encode(), Place.AUTHOR) for word in name)
        found.update(_name_pairs(name))
    found.update(crc32(squeeze(title).encode(), Place.WHOLE_TITLE) for title in entry.titles)
    found.update(crc32(_tag_label(tag).encode(), Place.TAG) for tag in document.tags)
    for venue, year in document.appearances:
        if venue:
            labels = (_venue_label(venue, None), _venue_label(venue, year))
            found.update(crc32(label.encode(), Place.VENUE) for label in labels)
    return found


def _pairs(hashes: Iterable[tuple[int, int]]) -> list[int]:
    return [(first * 31 + second) % _PAIR_BUCKETS for first, second in hashes]


def _name_pairs(name: Sequence[str]) -> list[int]:
    # A "name" of more than six words is an organisation, and would give too many pairs.
    hashes = sorted({crc32(word.encode(), Place.AUTHOR) for word in name[:6]})
    return _pairs(combinations(hashes, 2))


def _venue_label(venue: str, year: int | None) -> str:
    return f"{normalise(venue)}|{year or ''}"


def _tag_label(tag: str) -> str:
    return tag.casefold().removeprefix("#")  # not normalised: "c++" is not "c"


def _key(identifier: str) -> int:
    return int.from_bytes(blake2b(identifier.encode(), digest_size=6).digest())


def _blocks(letters: str) -> list[tuple[str, str]]:
    return [
        (name, letters[place * _OPENING_LETTERS :][:_OPENING_LETTERS])
        for place, name in enumerate(OPENING_FIELDS)
    ]


def _number(block: str, padding: int) -> int:
    number = 0
    for place in range(_OPENING_LETTERS):
        digit = _DIGITS.get(block[place], _OTHER_DIGIT) if place < len(block) else padding
        number = number * _BASE + digit
    return number
