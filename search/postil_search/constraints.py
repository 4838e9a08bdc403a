"""A query's filters, phrases and exclusions.

Meilisearch decides the filters. It cannot decide the rest: bodies are indexed without word order,
and release 1.5 cannot exclude a word. Those are checked on the text of each hit.
"""

from collections.abc import Collection, Sequence

from postil_search import fields
from postil_search.conditions import EVERYTHING, Condition, Not, all_of, any_of
from postil_search.documents import IndexedText
from postil_search.index_view import IndexView
from postil_search.query import Filter, Query
from postil_search.request import MOST_WORDS, NEWEST_FIRST, Request, Words, telling
from postil_search.stems import stem
from postil_search.text import STOP_WORDS
from postil_search.tokenizer import search_words

# To keep counts and pages exact, this many matches are read, and this many excluded by their ids.
# Each limit is about 0.1 s of work. Past it, hits are still checked, but a total may be too high.
MOST_READ = 2_000
MOST_EXCLUDED = 20_000


class Constraints:
    def __init__(self, query: Query, view: IndexView, scope: Condition = EVERYTHING) -> None:
        self._view = view
        self._phrases = [f" {' '.join(words)} " for words in query.phrases]
        self._exclusions = [words for words in query.exclusions if len(words) > 1]
        self._excluded_stems = {stem(words[0]) for words in query.exclusions if len(words) == 1}
        names = [name_words(item.value) for item in query.named("author")]
        banned = [name_words(item.value) for item in query.named("author", negated=True)]
        # The index knows the words of a paper's authors, but not which of them are one author's.
        self._names = [name for name in names if len(name) > 1]
        self._banned_names = [name for name in banned if len(name) > 1]
        self.condition = all_of(
            [
                scope,
                EVERYTHING if query.words else view.once_each,
                *map(fields.with_names, names),
                *(Not(fields.with_names(name)) for name in banned if len(name) == 1),
                *(Not(_at_venue(item)) for item in query.named("venue", negated=True)),
                *(Not(_in_years(item.years())) for item in query.named("year", negated=True)),
                _appearing(query),
            ]
        )
        self._narrowed: dict[Words, Condition] = {}

    def accepts(self, entry: IndexedText) -> bool:
        """Whether it passes what `condition` cannot decide."""
        text = entry.text() if self._phrases or self._exclusions or self._excluded_stems else ""
        return (
            all(phrase in text for phrase in self._phrases)
            and not any(f" {' '.join(words)} " in text for words in self._exclusions)
            and (
                not self._excluded_stems or self._excluded_stems.isdisjoint(map(stem, text.split()))
            )
            and all(_has_author(entry, name) for name in self._names)
            and not any(_has_author(entry, name) for name in self._banned_names)
        )

    def condition_for(self, words: Words) -> Condition:
        """`condition`, less those matches of the words that `accepts` would refuse."""
        if words not in self._narrowed:
            refused = self._refused(words)
            others = [Not(fields.with_ids(refused))] if refused else []
            self._narrowed[words] = all_of([self.condition, *others])
        return self._narrowed[words]

    def _refused(self, words: Words) -> set[str]:
        def having(more: Sequence[str]) -> Words:
            return (*telling(more), *words)[:MOST_WORDS]

        to_read = [(words, self.condition)] if self._phrases or self._names else []
        to_read += [(having(list(map(stem, more))), self.condition) for more in self._exclusions]
        to_read += [
            (words, all_of([self.condition, fields.with_names(name)]))
            for name in self._banned_names
        ]
        order = () if words else NEWEST_FIRST  # That of the results, so the first pages are full.
        requests = [
            Request(sought, MOST_READ // len(to_read), condition, order=order)
            for sought, condition in to_read
        ]
        excluded = self._excluded_stems - STOP_WORDS
        most = MOST_EXCLUDED // max(1, len(excluded))
        requests += [
            Request(having([word]), most, self.condition, order=order, ids_only=True)
            for word in excluded
        ]
        replies = self._view.indexed(requests) if requests else []
        read = (entry for reply in replies for entry in reply.entries)
        by_id = (row_id for reply in replies[len(to_read) :] for row_id in reply.ids)
        return {*by_id, *(entry.id for entry in read if not self.accepts(entry))}


def name_words(name: str) -> list[str]:
    """Initials count only when they stand alone."""
    words = search_words(name)
    return [word for word in words if len(word) > 1 or not word.isascii()] or words


def _has_author(entry: IndexedText, name: list[str]) -> bool:
    return any(set(name).issubset(author.split()) for author in entry.authors if name[0] in author)


def _appearing(query: Query) -> Condition:
    """Several venues, or years, are alternatives. A venue and a year mean one appearance."""
    venues = query.named("venue")
    spans = [item.years() for item in query.named("year")]
    in_years = any_of(map(_in_years, spans)) if spans else EVERYTHING
    if not venues:
        return in_years
    years = {year for span in spans for year in span if 1900 <= year <= 2100}
    if years and min(span.start for span in spans) >= 1900:
        return any_of(_at_venue(venue, years) for venue in venues)
    return all_of([any_of(map(_at_venue, venues)), in_years])


def _at_venue(item: Filter, years: Collection[int | None] = (None,)) -> Condition:
    variants = [fields.at_venue(item.value, years)]
    if (dated := item.dated_venue()) and (None in years or dated[1] in years):
        variants.append(fields.at_venue(dated[0], [dated[1]]))
    return any_of(variants)


def _in_years(years: range) -> Condition:
    return fields.in_years(years[0], years[-1])
