"""Finds the paper that introduced a name: the one after which other papers began to use it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

from postil_search import fields
from postil_search.documents import IndexedText, squeeze
from postil_search.index_view import IndexView
from postil_search.name_weights import WEIGHTS
from postil_search.names import Name
from postil_search.query import LAST_YEAR
from postil_search.request import Reply, Request, Words, exactly, telling
from postil_search.uptake import Uptake

# The names that the weights were fitted on have neither citations nor use, so these are reasoned:
# a few hundred citations weigh as much as proposing the name, and having saved a paper less.
_CITED, _USED = 0.4, 0.5
_MOST_ORIGINS = 4
# Of the likeliest paper's odds. It keeps the oldest papers of a mere topic from leading.
_LEAST_ODDS = 0.02
_TITLES = fields.TITLES[:1]
_OLDEST_FIRST = ("years:asc",)
_YEARS = ("years",)


class Origins:
    def __init__(self, name: Name, view: IndexView, best: list[IndexedText]) -> None:
        """`best` are the matches that rank highest by their words."""

        def oldest(
            wordings: Iterable[Words], limit: int, within: tuple[str, ...], *, count: bool = False
        ) -> list[Request]:
            facets = _YEARS if count else ()
            return [
                Request(words, limit, fields=within, order=_OLDEST_FIRST, facets=facets)
                for words in dict.fromkeys(wordings)
                if words
            ]

        spellings = [telling(one.split()) for one in name.spellings]
        meanings = [telling(one.split()) for one in name.meanings]
        keys = [exactly([squeeze(one)]) for one in (*name.spellings, *name.meanings)]
        groups = [
            [Request((), 0, facets=_YEARS)],
            oldest(spellings, 8, fields.SEARCHABLE, count=True),
            oldest(spellings, 10, _TITLES, count=True),
            oldest(keys, 10, fields.PROPOSED) + oldest(meanings, 5, _TITLES),
        ]
        replies = view.candidates([request for group in groups for request in group])
        in_turn = iter(replies)
        library, anywhere, titled = (_by_year([next(in_turn) for _ in one]) for one in groups[:3])
        self._name = name
        self._anywhere, self._titled = Uptake(anywhere, library), Uptake(titled, library)
        found = (entry for reply in replies for entry in reply.entries)
        self._found = list({entry.id: entry for entry in (*found, *best)}.values())

    def likeliest(self, boosts: Mapping[str, float]) -> list[IndexedText]:
        scored = [
            (
                sum(WEIGHTS[what] * amount for what, amount in evidence.items())
                + _CITED * math.log1p(entry.citations)
                + _USED * boosts.get(entry.id, 0),
                entry,
            )
            for entry, evidence in self.evidence()
        ]
        scored.sort(key=lambda pair: (-pair[0], pair[1].id))
        least = scored[0][0] + math.log(_LEAST_ODDS) if scored else 0
        return [entry for score, entry in scored[:_MOST_ORIGINS] if score >= least]

    def evidence(self) -> list[tuple[IndexedText, dict[str, float]]]:
        name = self._name
        read = [(entry, name.evidence(entry)) for entry in self._found if name.concerns(entry)]
        holders = [_year(entry) for entry, said in read if not said["absent"]]
        proposers = [_year(entry) for entry, said in read if said["proposes it"]]

        @cache
        def of_year(year: int) -> dict[str, float]:
            return {
                "rise": self._anywhere.rise_after(year),
                "rise in titles": self._titled.rise_after(year),
                "titles just before": self._titled.between(year - 3, year - 1),
                "share before": self._anywhere.share_before(year),
                "uses that year": self._anywhere.between(year, year),
                "uses just after": self._anywhere.between(year + 1, year + 2),
                "earlier users": _earlier(holders, year),
                "earlier proposers": _earlier(proposers, year),
            }

        return [(entry, said | of_year(_year(entry))) for entry, said in read]


def _year(entry: IndexedText) -> int:
    return entry.years[0] if entry.years else LAST_YEAR


def _earlier(years: list[int], year: int) -> float:
    return math.log1p(sum(other < year for other in years))


def _by_year(replies: list[Reply]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for reply in replies:
        counts.update({int(year): count for year, count in reply.facets.get("years", {}).items()})
    return counts
