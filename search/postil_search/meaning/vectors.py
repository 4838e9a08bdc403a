"""Vectors in memory: a byte a dimension to compare by, and a bit a dimension to shortlist by."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]  # of length one, or a matrix of such rows

# So many rows are compared exactly. In a larger table they are those whose bits agree best.
_SHORTLIST = 2000
_ROWS_AT_ONCE = 2048


def pack(vector: Vector) -> bytes:
    """Signed bytes that point the same way. This is the stored format."""
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8))


@dataclass(frozen=True)
class _Columns:
    values: NDArray[np.int8]
    scales: Vector
    # On which side of the centre each value lies. A document is a column, which scans faster.
    signs: NDArray[np.uint64]
    # A library's papers have much in common, which would waste many of the bits.
    centre: Vector

    def fill(self, rows: NDArray[np.intp]) -> None:
        """Works out the rest of these rows from their values."""
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            self.scales[some] = 1 / np.linalg.norm(self.values[some].astype(np.float32), axis=1)
            self.signs[:, some] = self.signs_of(self.unit(some)).T

    def unit(self, rows: NDArray[np.intp]) -> Vector:
        return self.values[rows] * self.scales[rows, None]

    def signs_of(self, vectors: Vector) -> NDArray[np.uint64]:
        packed = np.packbits(vectors > self.centre, axis=1)
        return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)


class VectorTable:
    """One thread may add to it while others read."""

    def __init__(self, dimensions: int) -> None:
        self._dimensions = dimensions
        self._ids: list[str] = []
        self._rows: dict[str, int] = {}
        self._columns = self._allocate(0, np.zeros(dimensions, np.float32))

    def __len__(self) -> int:
        return len(self._ids)

    def put(self, packed: dict[str, bytes]) -> None:
        new = [name for name in packed if name not in self._rows]
        places = {name: len(self) + place for place, name in enumerate(new)}
        rows = np.array([places.get(name, self._rows.get(name)) for name in packed], np.intp)
        values = np.frombuffer(b"".join(packed.values()), np.int8).reshape(-1, self._dimensions)
        if len(self) + len(new) > len(self._columns.values):
            self._grow(len(self) + len(new), values)
        self._columns.values[rows] = values
        self._columns.fill(rows)
        self._ids += new
        self._rows.update(places)

    def vectors(self, ids: Iterable[str]) -> tuple[list[str], Vector]:
        """Those of the ids that have a vector, and a row for each."""
        known = [name for name in ids if name in self._rows]
        return known, self._columns.unit(np.array([self._rows[name] for name in known], np.intp))

    def similarities(self, vector: Vector, ids: Iterable[str]) -> dict[str, float]:
        known, vectors = self.vectors(ids)
        return dict(zip(known, np.einsum("ij,j->i", vectors, vector).tolist(), strict=True))

    def nearest(self, vector: Vector, count: int, floor: float) -> dict[str, float]:
        """Ids and their cosines, nearest first."""
        size, columns = len(self), self._columns
        rows = np.arange(size)
        if size > (wanted := max(_SHORTLIST, 2 * count)):
            differing = np.zeros(size, np.uint16)
            for stored, asked in zip(columns.signs, columns.signs_of(vector[None])[0], strict=True):
                differing += np.bitwise_count(stored[:size] ^ asked)
            farthest = np.searchsorted(np.bincount(differing).cumsum(), wanted)
            rows = np.flatnonzero(differing <= farthest)
        # einsum keeps to this thread, where BLAS would wake one for each core.
        cosines = np.einsum("ij,j->i", columns.values[rows].astype(np.float32), vector)
        cosines *= columns.scales[rows]
        best = np.argsort(-cosines, kind="stable")[:count]
        return {self._ids[rows[at]]: float(cosines[at]) for at in best if cosines[at] >= floor}

    def _grow(self, needed: int, coming: NDArray[np.int8]) -> None:
        old, size = self._columns, len(self)
        sample = np.concatenate([old.values[: size : size // _ROWS_AT_ONCE + 1], coming])
        vectors = sample.astype(np.float32)
        centre = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).mean(axis=0)
        grown = self._allocate(2 * needed, centre)  # Rows take memory only once they are written.
        grown.values[:size] = old.values[:size]
        grown.fill(np.arange(size))
        self._columns = grown

    def _allocate(self, rows: int, centre: Vector) -> _Columns:
        words = -(-self._dimensions // 64)
        values, scales = np.zeros((rows, self._dimensions), np.int8), np.zeros(rows, np.float32)
        return _Columns(values, scales, np.zeros((words, rows), np.uint64), centre)


def widening(first: int, size: int) -> Sequence[int]:
    """How many of the nearest to try in turn, when most may prove to be hidden or filtered out."""
    counts = [first]
    while counts[-1] < size:
        counts.append(counts[-1] * 8)
    return counts
