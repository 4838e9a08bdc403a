"""One score from a candidate's words and its meaning. The weights were set on SciFact."""

import math
from collections.abc import Sequence
from statistics import median

from postil_search.ranking import Match
from postil_search.terms import Term

_MEANING, _WORDS, _TOGETHER = 0.55, 0.45, 0.25
# Below this cosine, a paper is not about the question.
ON_TOPIC = 0.3
_LEAST_COSINE = 0.03  # so that the words still order those papers among themselves
_SENTENCE = 25  # words


class Scorer:
    def __init__(
        self, terms: Sequence[Term], matches: Sequence[Match], cosines: dict[str, float]
    ) -> None:
        self._cosines = cosines
        # A paper that the model has yet to read is neither favoured nor held back.
        self._usual = median(cosines.values())
        needed = [variants for term in terms if not term.optional and (variants := term.sought())]
        self._rarities = [min(variant.rarity for variant in variants) for variants in needed]
        self._places = {
            variant.text: place for place, variants in enumerate(needed) for variant in variants
        }
        # Where even the best match holds few of the words, they count for less.
        possible = sum(max(variant.weight for variant in variants) for variants in needed)
        self._scale = math.sqrt(possible * max(0, *(match.score for match in matches))) or 1

    def score(self, match: Match) -> float:
        cosine = self._cosines.get(match.entry.id, self._usual)
        together = self._together(match.entry.body.text())
        words = _WORDS * match.score / self._scale + _TOGETHER * together
        # Some of the words in a paper on another topic are a coincidence.
        trust = min(1, max(cosine, _LEAST_COSINE) / ON_TOPIC) if match.missing > 1 else 1
        return _MEANING * cosine + trust * words

    def _together(self, body: str) -> float:
        """The largest share of the question that stands within one sentence's length."""
        last_seen: dict[int, int] = {}
        most = 0.0
        for at, word in enumerate(body.split()):
            if word in self._places:
                last_seen[self._places[word]] = at
                near = (place for place, seen in last_seen.items() if at - seen < _SENTENCE)
                most = max(most, sum(self._rarities[place] for place in near))
        return most and most / sum(self._rarities)
