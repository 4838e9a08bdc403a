"""A record reduced to what identity is judged on, and the keys that find its look-alikes."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple
from zlib import crc32

from postil.papers.version import Version, venue_key
from postil.records.names import display_names, given_first
from postil_search.text import normalise, words

# Anything shorter is a placeholder, such as "No abstract is available for this article".
MIN_ABSTRACT_WORDS = 15
# Stock openings ("Large language models have shown remarkable ...") run to about ten words.
_WINDOW = 12
_TITLE_OPENING = 28
_AUTHORS_COMPARED = 100  # each with each, and some papers have thousands
_NAME_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
_NOBODY = {"anonymous", "anonymous authors", "anonymous author s", "others", "et al", "unknown"}
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_SPELT = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMERALS = {name: n for names in (_ROMAN, _SPELT) for n, name in enumerate(names, 1)}
_PART = re.compile(
    rf"\b(?:part|vol|volume|chapter)[ .~-]+(\d{{1,3}}(?:\.\d{{1,3}})*|{'|'.join(_NUMERALS)})\b",
    re.I | re.A,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_ABOUT_ANOTHER = re.compile(
    r"(?:errata|erratum|corrigendum|addendum|rejoinder|(?:author |publisher )correction"
    r"|(?:correction|reply|response) to|comments? on|discussion of)\b"
)
# What many works are called, and what programs call a document that has no title.
_GENERIC_TITLE = re.compile(
    r"(?:(?:the|an?|guest|general|editors?|editor s|authors?|author s|series) )*"
    r"(?:introduction|preface|foreword|afterword|prologue|epilogue|conclusions?|editorial"
    r"|concluding remarks|discussion|overview|summary|abstracts?|index|references|bibliography"
    r"|(?:table of )?contents|(?:front|back) ?matter|acknowledge?ments|appendix|glossary|notes?"
    r"|(?:book )?reviews?|letters?(?: (?:to|from) the editors?)?|reply|response|commentary"
    r"|errat(?:a|um)|correction|corrigendum|obituary|in memoriam|news|in this issue"
    r"|from the editors?|chapter"
    r"|annual report|einleitung|vorwort|introduccion|introduction to the special (?:issue|section)"
    r"|untitled(?: document)?|no title|document|paper|main|draft|manuscript|snapshot"
    r"|full text(?: pdf)?"
    r"|pdf(?: js)?(?: viewer)?|just a moment|access denied|page not found|sign in|log ?in|home)"
    r"(?: \d+)?"
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_BARE_PART = re.compile(r"(?<=[\w:,.] )(I{1,3}|IV|VI{0,3})\s*(?:$|[:.–—]|- )")


class AuthorName(NamedTuple):
    given: str
    family: str

    def matches(self, other: "AuthorName") -> bool:
        """Allows for initials, short forms, and a family name that was written first."""
        if self.family == other.family:
            return self.given.startswith(other.given) or other.given.startswith(self.given)
        return self.given == other.family and self.family == other.given


@lru_cache(maxsize=20_000)
def _name(author: str) -> AuthorName | None:
    parts = words(given_first(author))
    if len(parts) > 2 and parts[-1] in _NAME_SUFFIXES:
        parts.pop()
    if not parts or " ".join(parts) in _NOBODY:
        return None
    return AuthorName(parts[0] if len(parts) > 1 else "", parts[-1])


def _key(text: str) -> int:
    """A signed 32-bit number. A collision only costs one needless comparison."""
    return crc32(text.encode()) - 2**31


def _site(identifier: str) -> str:
    """Who issued an identifier. A site gives a paper one id, so two ids mean two papers."""
    scheme, _, value = identifier.partition(":")
    if scheme == "doi":
        return value.partition("/")[0]
    if scheme == "url":
        # A site has several addresses for one paper (page, PDF), but of different shapes.
        host, *path = value.split("/")
        return f"{host} {path[:1]} {len(path)} {value.endswith('.pdf')}"
    return scheme


class Fingerprint:
    """Each part is worked out when first asked for: most comparisons end early."""

    def __init__(self, record: Version, identifiers: Iterable[str] | None = None) -> None:
        self.record = record
        self.venue = venue_key(record.venue)
        self.year = record.year
        self.identifiers = frozenset(record.identifiers if identifiers is None else identifiers)

    @cached_property
    def title(self) -> str:
        return normalise(self.record.title or "")

    @cached_property
    def solid_title(self) -> str:
        """Without spaces, so that "Pre-training" equals "Pretraining"."""
        return self.title.replace(" ", "")

    @cached_property
    def names(self) -> list[AuthorName]:
        """Its authors, or else its editors."""
        authors = self.record.authors or display_names(self.record.csl.get("editor", []))
        return [name for author in authors[:_AUTHORS_COMPARED] if (name := _name(author))]

    @cached_property
    def generic(self) -> bool:
        return _GENERIC_TITLE.fullmatch(self.title) is not None

    @property
    def stub(self) -> bool:
        """A link that was saved with no more than a working title."""
        return not (self.names or self.record.abstract or self.venue)

    @property
    def kind(self) -> str | None:
        """Its CSL type, if its source states one."""
        kind = self.record.csl.get("type")
        return None if kind == "document" else kind

    @cached_property
    def isbns(self) -> set[str]:
        """The nine digits that the short and the long form have in common."""
        text = re.sub(r"(?<=\d)[- ](?=[\dxX])", "", self.record.csl.get("ISBN", ""))
        return {isbn[-10:-1] for isbn in re.findall(r"97[89]\d{10}|\d{9}[\dxX]", text)}

    @cached_property
    def edition(self) -> str:
        """The same for "2nd ed." and for "Second"."""
        said = words(self.record.csl.get("edition", ""))
        spelt = (str(_ORDINALS.index(word) + 1) for word in said if word in _ORDINALS)
        text = " ".join([*spelt, *said])
        return found[0] if (found := re.search(r"\d+", text)) else text

    @cached_property
    def abstract(self) -> list[str]:
        found = words(self.record.abstract or "")
        return found if len(found) >= MIN_ABSTRACT_WORDS else []

    @cached_property
    def part(self) -> tuple[int, ...]:
        """(2,) for "Part II" and (3, 1) for "Part 3.1". A title without a number is a Part I."""
        title = self.record.title or ""
        found = _PART.search(title) or _BARE_PART.search(title)
        numbers = found[1].lower().split(".") if found else ["1"]
        return tuple(_NUMERALS.get(number) or int(number) for number in numbers)

    @cached_property
    def title_years(self) -> set[str]:
        return set(_YEAR.findall(self.title))

    @cached_property
    def about_another(self) -> bool:
        """An erratum or a reply repeats the title of the paper that it is about."""
        return _ABOUT_ANOTHER.match(self.title) is not None

    @cached_property
    def sites(self) -> dict[str, set[str]]:
        sites: dict[str, set[str]] = {}
        for identifier in self.identifiers:
            if not identifier.startswith("pdf:"):  # a paper has many files
                sites.setdefault(_site(identifier), set()).add(identifier)
        return sites

    @cached_property
    def keys(self) -> set[int]:
        """Two records that could be one paper very likely share one of these, or an identifier.

        They are stored, so a change to them needs a migration that works them out again.
        """
        texts = [*self._abstract_windows(), *self._author_groups()]
        if self.solid_title:
            texts += [self.solid_title, f"{self.year} {self.solid_title[:_TITLE_OPENING]}"]
        if not texts:
            texts.append(f"{self.record.title} {self.record.abstract} {self.record.identifiers}")
        return {_key(text) for text in texts}

    @cached_property
    def handles(self) -> tuple[int | str, ...]:
        return (*self.keys, *self.identifiers)

    def _abstract_windows(self) -> Iterable[str]:
        """The opening, and the words around the longest word of each half.

        An edit elsewhere moves none of them, and it takes three edits to spoil all three.
        """
        if not self.abstract:
            return
        yield " ".join(self.abstract[:_WINDOW])
        middle = len(self.abstract) // 2
        for start, end in ((0, middle), (middle, len(self.abstract))):
            place = self.abstract.index(max(self.abstract[start:end], key=len), start)
            first = max(0, min(place - _WINDOW // 2, len(self.abstract) - _WINDOW))
            yield " ".join(self.abstract[first : first + _WINDOW])

    def _author_groups(self) -> Iterable[str]:
        """Pairs among the first, second and last authors, which survive a change of title."""
        if not self.year or not self.names:
            return
        leads = {" ".join(sorted(name)) for name in (*self.names[:2], self.names[-1])}
        for group in combinations(sorted(leads), min(2, len(leads))):
            yield f"{self.year} {group}"


def fingerprints(versions: Sequence[Version]) -> list[Fingerprint]:
    """Of one paper's versions, without the identifiers that somebody struck out."""
    withdrawn = {one for version in versions for one in version.withdrawn}
    return [Fingerprint(one, set(one.identifiers) - withdrawn) for one in versions]
