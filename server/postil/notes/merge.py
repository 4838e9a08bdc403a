"""Three-way merges: of text by word, and of sets. Pure functions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from rapidfuzz.distance import Indel

T = TypeVar("T")

# Scripts written without spaces, in which each character counts as a word: Thai and Lao,
# Myanmar, Khmer, kana, and Han.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
)
# `\w` leaves out combining accents and the vowel signs of Indic scripts.
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
_TOKEN = re.compile(rf"{_LETTER}+(?:['’]{_LETTER}+)*|.", re.DOTALL)
_LINE = re.compile(r"[^\n]+\n+")
_FUSED = re.compile(f"{_LETTER}{{2}}")

# Comparing two texts costs the product of their lengths in tokens. A bound on that, unlike a
# time-out, gives the same result on every machine. It also holds the table to about 12 MB.
MAX_COMPARISONS = 100_000_000
# Texts too long to compare token by token are first matched by larger pieces.
_COARSE_PIECES = (
    re.compile(r"[^\n.!?。！？]*[\n.!?。！？]+|.+", re.DOTALL),
    re.compile(r"\S*\s+|.+", re.DOTALL),
)


@dataclass(frozen=True, slots=True)
class Merged:
    text: str
    # After a true overlap, `text` has the incoming wording there, and this has the other.
    other: str | None = None


@dataclass(frozen=True, slots=True)
class _Edit:
    """Replaces base[start:end], counted in characters."""

    start: int
    end: int
    text: str


def merge(base: str, current: str, incoming: str) -> Merged:
    """Applies to `current` what was done to `base` to make `incoming`."""
    if current in (base, incoming):
        return Merged(incoming)
    if incoming == base:
        return Merged(current)
    text: list[str] = []
    other: list[str] = []
    done = 0
    for start, end, theirs, ours in _regions(_edits(base, current), _edits(base, incoming)):
        kept = _apply(base, start, end, theirs), _apply(base, start, end, ours)
        agreed = _agree(base, start, end, *kept)
        text += base[done:start], kept[1] if agreed is None else agreed
        other += base[done:start], kept[0] if agreed is None else agreed
        done = end
    versions = "".join(text) + base[done:], "".join(other) + base[done:]
    return Merged(versions[0], None if versions[0] == versions[1] else versions[1])


def merge_keeping_both(base: str, current: str, incoming: str) -> str:
    """For a text with no place for a second version: after an overlap, both are in it."""
    merged = merge(base, current, incoming)
    return merged.text if merged.other is None else _both(merged.other, merged.text)


def _both(first: str, second: str) -> str:
    """The lines that two versions share, once. Where they differ, one follows the other."""
    lines = [_LINE.findall(f"{text.rstrip()}\n\n") for text in (first, second)]
    if len(lines[0]) * len(lines[1]) > MAX_COMPARISONS:
        return f"{first}\n\n{second}"
    kept: list[str] = []
    ours = theirs = 0
    edits = Indel.editops(*([line.rstrip() for line in each] for each in lines))
    for same in edits.as_matching_blocks():
        kept += lines[0][ours : same.a] + lines[1][theirs : same.b]
        ours, theirs = same.a + same.size, same.b + same.size
        kept += lines[0][same.a : ours]
    return "".join(kept).strip()


def merge_sets(base: list[T], current: list[T], incoming: list[T]) -> list[T]:
    kept = [item for item in current if item in incoming or item not in base]
    return kept + [item for item in incoming if item not in base and item not in current]


def includes(text: str, part: str) -> bool:
    """Whether all the words of `part` stand in `text`, in their order."""
    words = iter(_TOKEN.findall(text))
    return all(word in words for word in _TOKEN.findall(part) if not word.isspace())


def _edits(base: str, changed: str) -> list[_Edit]:
    edits: list[_Edit] = []
    for edit in _Differ().edits(base, changed, 0, _COARSE_PIECES):
        between = base[edits[-1].end : edit.start] if edits else "."
        # A space that two rewritten words happen to share does not make them two edits.
        if not between.strip(" "):
            last = edits.pop()
            edits.append(_Edit(last.start, edit.end, last.text + between + edit.text))
        else:
            edits.append(edit)
    return edits


class _Differ:
    def __init__(self) -> None:
        self.budget = MAX_COMPARISONS

    def edits(
        self, old: str, new: str, offset: int, coarser: tuple[re.Pattern[str], ...]
    ) -> Iterator[_Edit]:
        before, after, skipped = _trim(_TOKEN.findall(old), _TOKEN.findall(new))
        offset += skipped
        old, new = "".join(before), "".join(after)
        # The fine comparison is preferred, but must leave some of the budget to others.
        if len(before) * len(after) <= self.budget // 2:
            yield from self._compare(before, after, offset)
        elif not coarser:
            yield _Edit(offset, offset + len(old), new)
        else:
            for edit in self._compare(coarser[0].findall(old), coarser[0].findall(new), offset):
                piece = old[edit.start - offset : edit.end - offset]
                yield from self.edits(piece, edit.text, edit.start, coarser[1:])

    def _compare(self, before: list[str], after: list[str], offset: int) -> Iterator[_Edit]:
        cost = len(before) * len(after)
        blocks = [(len(before), len(after), 0)]
        if 0 < cost <= self.budget:
            self.budget -= cost
            numbers: dict[str, int] = {}
            old, new = (
                [numbers.setdefault(piece, len(numbers)) for piece in pieces]
                for pieces in (before, after)
            )
            blocks = [(m.a, m.b, m.size) for m in Indel.editops(old, new).as_matching_blocks()]
        old_at = new_at = 0
        for old_start, new_start, size in blocks:
            end = offset + sum(map(len, before[old_at:old_start]))
            if old_start > old_at or new_start > new_at:
                yield _Edit(offset, end, "".join(after[new_at:new_start]))
            old_at, new_at = old_start + size, new_start + size
            offset = end + sum(map(len, before[old_start:old_at]))


def _trim(before: list[str], after: list[str]) -> tuple[list[str], list[str], int]:
    """Drops what both begin and end with, and counts the characters dropped from the start."""
    shortest = min(len(before), len(after))
    head = next((at for at in range(shortest) if before[at] != after[at]), shortest)
    room = shortest - head
    tail = next((at for at in range(room) if before[-1 - at] != after[-1 - at]), room)
    skipped = sum(map(len, before[:head]))
    return before[head : len(before) - tail], after[head : len(after) - tail], skipped


def _regions(
    theirs: list[_Edit], ours: list[_Edit]
) -> Iterator[tuple[int, int, list[_Edit], list[_Edit]]]:
    """Groups the edits of both sides that overlap or touch."""
    tagged = [(edit, side) for side, edits in enumerate((theirs, ours)) for edit in edits]
    tagged.sort(key=lambda pair: (pair[0].start, pair[0].end))
    start = end = 0
    sides: tuple[list[_Edit], list[_Edit]] = [], []
    last: _Edit | None = None
    for edit, side in tagged:
        if last is None or edit.start > end or (edit.start == end and _apart(last, edit)):
            if last is not None:
                yield start, end, *sides
            start, sides = edit.start, ([], [])
        sides[side].append(edit)
        if last is None or edit.end >= end:
            end, last = edit.end, edit
    if last is not None:
        yield start, end, *sides


def _apart(first: _Edit, second: _Edit) -> bool:
    """Whether two edits that meet at a point can simply follow each other."""
    if first.start == second.end:
        return False
    if not first.text and not second.text:
        return True
    seam = first.text[-1:] + second.text[:1]
    # Beside a deletion, new text could fuse with a word, unless it brings its own separators.
    if len(seam) == 1:
        return not _FUSED.match(seam * 2)
    return not _FUSED.match(seam)


def _apply(base: str, start: int, end: int, edits: list[_Edit]) -> str:
    pieces: list[str] = []
    for edit in edits:
        pieces += base[start : edit.start], edit.text
        start = edit.end
    return "".join(pieces) + base[start:end]


def _agree(base: str, start: int, end: int, theirs: str, ours: str) -> str | None:
    """One wording for a region that keeps the intent of both, or None for a true overlap."""
    original = base[start:end]
    if theirs in (original, ours):
        return ours
    if ours == original:
        return theirs
    return _both_insertions(base, start, theirs, ours) if start == end else None


def _both_insertions(base: str, at: int, theirs: str, ours: str) -> str | None:
    """Two additions between sentences or lines both stay. Within a sentence they are rivals."""
    shorter, longer = sorted((_TOKEN.findall(theirs), _TOKEN.findall(ours)), key=len)
    if longer[: len(shorter)] == shorter or longer[-len(shorter) :] == shorter:
        return "".join(longer)
    before = base[max(at - 8, 0) : at].rstrip(" ")[-1:]
    after = base[at : at + 8].lstrip(" ")[:1]
    if before not in "\n.!?。！？" and after not in "\n":
        return None
    if theirs[-1].isspace() or ours[0].isspace():
        return theirs + ours
    if not base:
        return f"{theirs}\n\n{ours}"
    return (
        f"{theirs} {ours}"
        if theirs[-1].isascii() or _FUSED.match(theirs[-1] + ours[0])
        else theirs + ours
    )
