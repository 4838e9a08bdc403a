"""How often papers used a name, year by year."""

import math
from collections import Counter

# A year with few papers says little, so each is taken to have this many more.
_SMOOTHING = 300


class Uptake:
    def __init__(self, uses: Counter[int], library: Counter[int]) -> None:
        """Both count papers by year."""
        self._uses = uses
        self._library = library
        self._rates = {year: count / (library[year] + _SMOOTHING) for year, count in uses.items()}

    def between(self, first: int, last: int) -> float:
        return math.log1p(_sum(self._uses, first, last))

    def rise_after(self, year: int) -> float:
        """The log of the uses in the next three years, over those that the last five foretold."""
        rate = _sum(self._uses, year - 5, year - 1) / (_sum(self._library, year - 5, year - 1) + 1)
        expected = rate * _sum(self._library, year + 1, year + 3)
        return math.log((_sum(self._uses, year + 1, year + 3) + 1) / (expected + 1))

    def share_before(self, year: int) -> float:
        earlier = sum(rate for when, rate in self._rates.items() if when < year)
        return earlier / (sum(self._rates.values()) or 1)


def _sum(counts: Counter[int], first: int, last: int) -> int:
    return sum(counts.get(year, 0) for year in range(first, last + 1))
