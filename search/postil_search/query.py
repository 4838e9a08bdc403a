"""Reads what was typed into words, phrases, exclusions and filters. Anything else stays text."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from postil_search.text import TextToken
from postil_search.tokenizer import search_tokens, search_words

FIRST_YEAR, LAST_YEAR = 1000, 2200
# A pasted paragraph is a job for lookup. Past these, more would only cost time.
_MOST_WORDS = 40
_MOST_CONSTRAINTS = 24

_PART = re.compile(
    r"""(?P<minus>-(?=[\w"“\#]))?
        (?: (?P<name>author|venue|year|tag|list|is|has):
            (?: ["“](?P<quoted>(?:[^"“”]|"")+)["”] | (?P<value>\S+) )
          | \#(?P<hashtag>[^\W\d]\S*)
          | ["“](?P<phrase>[^"“”]*)["”]
          | (?P<plain>\S+) )""",
    re.VERBOSE | re.IGNORECASE,
)
_YEARS = re.compile(r"([0-9]{4})?(?:(\.\.|-|–)([0-9]{4})?)?")
_DATED_VENUE = re.compile(r"(.*[^\W\d])[\s-]?((?:19|20)[0-9]{2})")
_CHOICES = {"is": ("unread", "reading", "read", "saved"), "has": ("notes",)}


@dataclass(frozen=True)
class Filter:
    name: str
    value: str
    negated: bool = False
    span: tuple[int, int] = field(default=(0, 0), compare=False)  # in the query

    def typed(self) -> str:
        """As it would be typed. A quotation mark within a value is doubled."""
        plain = re.fullmatch(r'[^\s"“”]+', self.value)
        value = self.value if plain else '"' + re.sub('["“”]', '""', self.value) + '"'
        return f"{'-' if self.negated else ''}{self.name}:{value}"

    def dated_venue(self) -> tuple[str, int] | None:
        """A venue as people name it, "ICML 2025", taken apart."""
        found = _DATED_VENUE.fullmatch(self.value)
        return (found[1], int(found[2])) if found else None

    def years(self) -> range:
        found = _YEARS.fullmatch(self.value)
        assert found
        first, to, last = found.groups()
        start, end = int(first or FIRST_YEAR), int((last or LAST_YEAR) if to else first)
        return range(min(start, end), max(start, end) + 1)


@dataclass
class Query:
    text: str
    # All the words to rank by, in order, those of phrases included.
    words: list[TextToken] = field(default_factory=list)
    quoted: set[TextToken] = field(default_factory=set)
    phrases: list[list[str]] = field(default_factory=list)
    exclusions: list[list[str]] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)

    @property
    def is_unfinished(self) -> bool:
        """Whether the last word may still be half typed."""
        return bool(self.words) and self.words[-1].end == len(self.text)

    def is_quoted(self, item: Filter) -> bool:
        return self.text[item.span[1] - 1] in '"”'

    def named(self, name: str, *, negated: bool = False) -> list[Filter]:
        return [item for item in self.filters if (item.name, item.negated) == (name, negated)]


def parse(
    text: str,
    filters: Collection[str] | None = None,
    *,
    is_tag: Callable[[str], bool] = lambda _: False,
) -> Query:
    """With `filters`, only those of these names are recognised.

    "#x" means "tag:x" only if there is such a tag, so that "#SAT" can be searched for.
    """
    query = Query(text)
    for part in _PART.finditer(text):
        has_room = len(query.filters + query.phrases + query.exclusions) < _MOST_CONSTRAINTS
        found = _filter(part)
        if part["hashtag"] and is_tag(part["hashtag"]):
            found = Filter("tag", part["hashtag"], bool(part["minus"]), part.span())
        if has_room and found and (filters is None or found.name in filters):
            query.filters.append(found)
        elif has_room and part["minus"]:
            query.exclusions += filter(None, [search_words(part[0])[:_MOST_WORDS]])
        else:
            start = part.start()
            read = [TextToken(word, start + a, start + b) for word, a, b in search_tokens(part[0])]
            query.words += read
            if has_room and part["phrase"] and read:
                query.quoted.update(read)
                query.phrases.append([token.word for token in read[:_MOST_WORDS]])
    del query.words[_MOST_WORDS:]
    return query


def _filter(part: re.Match[str]) -> Filter | None:
    if not part["name"]:
        return None
    name = part["name"].lower()
    # An opening quote with no closing one is a value that is still being typed.
    value = part["quoted"].replace('""', '"') if part["quoted"] else part["value"].lstrip('"“')
    if name in _CHOICES:
        value = value.lower()
        is_valid = value in _CHOICES[name]
    elif name == "year":
        is_valid = bool(_YEARS.fullmatch(value) and re.search("[0-9]", value))
    else:
        is_valid = bool(search_words(value) if name == "author" else value.strip())
    return Filter(name, value, bool(part["minus"]), part.span()) if is_valid else None
