"""How a document is laid out in Meilisearch, and the filters on that layout.

Most of an index's size and indexing time goes to pairs of neighbouring words. Meilisearch records
none across a semicolon, so those stand between all words but an author's, and a phrase is checked
on the candidates.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeGuard

from postil_search.body import BREAK, MOST_DISTINCT_WORDS, Body
from postil_search.conditions import (
    Between,
    Condition,
    Not,
    OneOf,
    all_of,
    filter_value,
    filter_values,
)
from postil_search.documents import Document, IndexedText, squeeze
from postil_search.stems import extra_words, stop_words_key
from postil_search.tokenizer import search_text

# In order of importance to Meilisearch's ranking.
TITLES = ("titles", "title_stems")
AUTHORS = ("authors",)
HEADING = (*TITLES, *AUTHORS, "labels", "label_stems")
# Each name that a paper proposes, as one word.
PROPOSED = ("proposed_keys",)
SEARCHABLE = (*HEADING, *PROPOSED, "body_words", "more_body_words")

ROW = "row"
FACETS = ("venues", "years")
# A title's first twenty letters, as two numbers. Strings would slow every write.
TITLE_ORDER = ("title_start", "title_rest")
FILTERABLE = (
    ROW,
    "scopes",
    "earlier",
    "names",
    "appearances",
    "tags",
    "stamp",
    *FACETS,
    *TITLE_ORDER,
)
_AS_GIVEN = tuple(name for name in IndexedText.__slots__ if name != "body")
DISPLAYED = (*_AS_GIVEN, "body_words", "more_body_words", "body_order")
SORTABLE = ("recency", "citations", "years", *TITLE_ORDER)

# Meilisearch reads 65,535 positions of a field, and a semicolon takes eight.
_WORDS_A_FIELD = MOST_DISTINCT_WORDS // 2
_LETTERS_A_NUMBER = 10  # 38 ** 10 fits a double
TITLE_LETTERS = 2 * _LETTERS_A_NUMBER
_DIGITS = {letter: place + 1 for place, letter in enumerate("0123456789abcdefghijklmnopqrstuvwxyz")}
_BASE = len(_DIGITS) + 2


def to_fields(document: Document, entry: IndexedText) -> dict[str, Any]:
    body_words = entry.body.words
    title_stems = extra_words(BREAK.join(entry.titles).split())
    title_stems.update(filter(None, (stop_words_key(title.split()) for title in entry.titles)))
    start = squeeze(entry.titles[0] if entry.titles else entry.body.text()[:60])
    names = " ".join(entry.authors)
    return {
        **{name: getattr(entry, name) for name in _AS_GIVEN},
        "titles": [title.replace(" ", ";") for title in entry.titles],
        "labels": entry.labels.replace(" ", ";"),
        "proposed_keys": ";".join(map(squeeze, entry.proposed)),
        "key": f"{document.id}__{document.variant}" if document.variant else document.id,
        "title_stems": ";".join(title_stems),
        "label_stems": ";".join(extra_words(f"{names}{BREAK}{entry.labels}".split())),
        "body_words": ";".join(body_words[:_WORDS_A_FIELD]),
        "more_body_words": ";".join(body_words[_WORDS_A_FIELD:]),
        "body_order": entry.body.order,
        ROW: [filter_value(document.id)],
        "scopes": [filter_value(scope) for scope in document.scopes],
        "earlier": [filter_value(scope) for scope in document.earlier_scopes],
        "names": list(set(names.split())),
        "tags": [_tag(tag) for tag in document.tags],
        "appearances": [
            _appearance(venue, when)
            for venue, year in document.appearances
            if venue
            for when in (None, year)
        ],
        "title_start": [_as_number(start)],
        "title_rest": [_as_number(start[_LETTERS_A_NUMBER:])],
    }


def from_fields(stored: dict[str, Any]) -> IndexedText:
    """Takes the fields in DISPLAYED."""
    body_words = stored["body_words"].split(";") if stored["body_words"] else []
    if stored["more_body_words"]:
        body_words += stored["more_body_words"].split(";")
    return IndexedText(
        id=stored["id"],
        titles=[title.replace(";", " ") for title in stored["titles"]],
        authors=stored["authors"],
        body=Body(body_words, stored["body_order"]),
        proposed=stored["proposed"],
        labels=stored["labels"].replace(";", " "),
        venues=stored["venues"],
        years=stored["years"],
        recency=stored["recency"],
        citations=stored["citations"],
    )


def with_ids(ids: Iterable[str]) -> Condition:
    return OneOf(ROW, filter_values(ids))


def is_id_list(condition: Condition) -> TypeGuard[OneOf]:
    return isinstance(condition, OneOf) and condition.field == ROW


def in_scopes(scopes: Iterable[str]) -> Condition:
    return OneOf("scopes", filter_values(scopes))


def once_each(scopes: Iterable[str]) -> Condition:
    """Of each row's documents in these scopes, only the first."""
    return Not(OneOf("earlier", filter_values(scopes)))


def with_title_start(letters: str) -> Condition:
    """Only the first TITLE_LETTERS count, and all outside ASCII count as one."""
    parts = (letters[:_LETTERS_A_NUMBER], letters[_LETTERS_A_NUMBER:TITLE_LETTERS])
    return all_of(
        Between(field, low, low + _BASE ** (_LETTERS_A_NUMBER - len(part)) - 1)
        for field, part in zip(TITLE_ORDER, parts, strict=True)
        if (low := _as_number(part))
    )


def with_stamp(stamp: str) -> Condition:
    return OneOf("stamp", frozenset([filter_value(stamp)]))


def with_names(words: Sequence[str]) -> Condition:
    """Each word is in some author's name."""
    return all_of(with_any_name([word]) for word in words)


def with_any_name(words: Iterable[str]) -> Condition:
    return OneOf("names", filter_values(words))


def at_venue(venue: str, years: Iterable[int | None] = (None,)) -> Condition:
    return OneOf("appearances", frozenset(_appearance(venue, year) for year in years))


def in_years(first: int, last: int) -> Condition:
    return Between("years", first, last)


def tagged(tag: str) -> Condition:
    return OneOf("tags", frozenset([_tag(tag)]))


def _appearance(venue: str, year: int | None) -> str:
    return filter_value(f"{year or ''}|{search_text(venue)}")


def _tag(tag: str) -> str:
    return filter_value(tag.casefold().removeprefix("#"))


def _as_number(letters: str) -> int:
    number = 0
    for letter in letters[:_LETTERS_A_NUMBER].ljust(_LETTERS_A_NUMBER):
        number = number * _BASE + (0 if letter == " " else _DIGITS.get(letter, _BASE - 1))
    return number
