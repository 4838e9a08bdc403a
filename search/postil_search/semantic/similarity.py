"""How much papers resemble a collection, which may well span several topics."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from postil_search.semantic.vectors import Vector, Vectors

# Below this cosine, two abstracts share no more than being abstracts.
RELATED = 0.3
# A paper is as alike as its closest members, so a small topic counts beside a large one.
_CLOSEST_SHARES = np.array([0.5, 0.3, 0.2], np.float32)
# Another member is named only if it is nearly as close as the closest.
_NEARLY_AS_CLOSE = 0.08
# What a paper loses for being closer to a dismissed one than to the collection.
_DISMISSAL_WEIGHT = 1.0
# What a suggestion loses for each better one that is closest to the same member.
_REPETITION = 0.1
_MOST_PROBES = 24
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Alike:
    id: str
    resembles: list[str]


class Collection:
    def __init__(
        self, table: Vectors, members: Sequence[str], dismissed: Sequence[str] = ()
    ) -> None:
        self._table = table
        self._members, self._vectors = table.vectors(members)
        self._dismissed = table.vectors(dismissed)[1]

    def __len__(self) -> int:
        return len(self._members)

    def neighbours(self, count: int) -> tuple[set[str], bool]:
        """So many papers around each of its topics, and whether those are all the related ones."""
        found = [self._table.nearest(probe, count, RELATED) for probe in self._probes()]
        return set().union(*found), all(len(near) < count for near in found)

    def order(self, ids: Sequence[str]) -> list[str]:
        """Most alike first. Those without a vector come last, and ties keep their order."""
        scores = {name: score for name, score, _ in self._judge(ids)}
        return sorted(ids, key=lambda name: -scores.get(name, -np.inf))

    def varied(self, ids: Sequence[str]) -> list[str]:
        """Most alike first, except that no one member's neighbours take all the first places."""
        taken: Counter[int] = Counter()
        scores = {}
        for name, score, member in sorted(self._judge(ids), key=lambda judged: -judged[1]):
            scores[name] = score - _REPETITION * taken[member]
            taken[member] += 1
        return sorted(scores, key=lambda name: -scores[name])

    def explain(self, ids: Sequence[str]) -> list[Alike]:
        known, vectors = self._table.vectors(ids)
        explained = []
        for name, cosines in zip(known, vectors @ self._vectors.T, strict=True):
            closest = np.argsort(-cosines)[: len(_CLOSEST_SHARES)]
            near = closest[cosines[closest] >= cosines.max() - _NEARLY_AS_CLOSE]
            explained.append(Alike(name, [self._members[at] for at in near]))
        return explained

    def _judge(self, ids: Sequence[str]) -> Iterator[tuple[str, float, int]]:
        """Each id that has a vector, its likeness, and the place of its closest member."""
        for start in range(0, len(ids) if self._members else 0, _ROWS_AT_ONCE):
            known, vectors = self._table.vectors(ids[start : start + _ROWS_AT_ONCE])
            cosines = vectors @ self._vectors.T
            closest = -np.sort(-cosines, axis=1)[:, : len(_CLOSEST_SHARES)]
            scores = closest @ _CLOSEST_SHARES[: closest.shape[1]]
            if len(self._dismissed):
                unwanted = (vectors @ self._dismissed.T).max(axis=1)
                scores -= _DISMISSAL_WEIGHT * np.maximum(unwanted - closest[:, 0], 0)
            yield from zip(known, scores.tolist(), cosines.argmax(axis=1).tolist(), strict=True)

    def _probes(self) -> Vector:
        """Its members or, for many, the means of groups of similar ones."""
        if len(self) <= _MOST_PROBES:
            return self._vectors
        leaders = self._vectors[np.linspace(0, len(self) - 1, _MOST_PROBES).astype(int)]
        groups = (self._vectors @ leaders.T).argmax(axis=1)
        sums = np.array([self._vectors[groups == group].sum(axis=0) for group in set(groups)])
        means: Vector = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return means
