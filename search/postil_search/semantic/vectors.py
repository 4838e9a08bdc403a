"""Vectors in memory: a byte a dimension to compare by, and a bit a dimension to shortlist by."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]  # of length one, or a matrix of such rows

# So many rows are compared exactly. In a larger table they are those whose bits agree best.
SHORTLIST = 2000
# Where a vector is closest to zero, its sign is mostly chance and is left out.
_FAINT_SHARE = 0.4
_ROWS_AT_ONCE = 2048
_ROWS_IN_CACHE = 8192


def pack(vector: Vector) -> bytes:
    """Signed bytes that point the same way. This is the stored format."""
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8))


class Vectors(Protocol):
    """A `VectorTable`, in this process or another."""

    def __len__(self) -> int: ...
    def vectors(self, ids: Iterable[str]) -> tuple[list[str], Vector]: ...
    def similarities(self, vector: Vector, ids: Iterable[str]) -> dict[str, float]: ...
    def nearest(self, vector: Vector, count: int, floor: float) -> dict[str, float]: ...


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
            self.signs[:, some] = _as_bits(self.unit(some) > self.centre).T

    def unit(self, rows: NDArray[np.intp]) -> Vector:
        return self.values[rows] * self.scales[rows, None]

    def shortlist(self, vector: Vector, size: int, wanted: int) -> NDArray[np.intp]:
        """Of the first `size` rows, about so many whose bits agree best with the vector."""
        # The bits say little about what all papers share, so that part counts for half.
        shared = self.centre * (vector @ self.centre) / (self.centre @ self.centre or 1)
        own = vector - shared / 2
        strengths = np.abs(own)
        is_telling = strengths >= np.sort(strengths)[int(_FAINT_SHARE * len(own))]
        asked, telling = _as_bits(np.array([own > 0, is_telling]))[:, :, None]
        differing = np.empty(size, np.uint16)
        for start in range(0, size, _ROWS_IN_CACHE):
            some = slice(start, min(start + _ROWS_IN_CACHE, size))
            bits = self.signs[:, some] ^ asked
            bits &= telling
            np.bitwise_count(bits).sum(axis=0, dtype=np.uint16, out=differing[some])
        farthest = np.searchsorted(np.bincount(differing).cumsum(), wanted)
        return np.flatnonzero(differing <= farthest)


def _as_bits(rows: NDArray[np.bool_]) -> NDArray[np.uint64]:
    packed = np.packbits(rows, axis=1)
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)


class VectorTable:
    """One thread may add to it while others read."""

    def __init__(self, dimensions: int, shortlist: int = SHORTLIST) -> None:
        self._dimensions, self._shortlist = dimensions, shortlist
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
        wanted = max(self._shortlist, 2 * count)
        rows = columns.shortlist(vector, size, wanted) if size > wanted else np.arange(size)
        # einsum keeps to this thread, where BLAS would wake one for each core.
        cosines = np.einsum("ij,j->i", columns.values.take(rows, 0).astype(np.float32), vector)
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
