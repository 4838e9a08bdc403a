"""Joins lines, and tells a hyphen that breaks a word from one that belongs to it."""

import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]{1,40}")
_COMPOUND = re.compile(r"\b(?=([^\W\d_]{1,40}-[^\W\d_]{1,40}))")
_BROKEN = re.compile(r"\b([^\W\d_]{1,40})-\n([^\W\d_]{1,40})")
# An address breaks after its punctuation, and a range after its dash.
_UNSPACED = re.compile(
    r"(?:(?:https?:|www\.|\b10\.\d{4,5}/)\S{0,200}(?<=[/:_=.])|\d[–-]|\w-|arXiv:)\n(?=[a-z\d/])"
)


class Spelling:
    """How one document spells its words where no line ends."""

    def __init__(self, lines: Iterable[str]) -> None:
        text = _BROKEN.sub(" ", "\n".join(lines)).lower()
        self._counts = Counter(_WORD.findall(text)) + Counter(_COMPOUND.findall(text))

    def join(self, lines: Iterable[str]) -> str:
        """Keeps the line breaks that are between words."""
        text = _BROKEN.sub(self._mended, "\n".join(lines))
        return _UNSPACED.sub(lambda found: found[0][:-1], text)

    def in_one_line(self, lines: Iterable[str]) -> str:
        return self.join(lines).replace("\n", " ")

    def _mended(self, broken: re.Match[str]) -> str:
        start, end = broken.groups()
        return f"{start}-{end}" if self._is_compound(start, end) else start + end

    def _is_compound(self, start: str, end: str) -> bool:
        solid, hyphenated = (self._counts[f"{start}{mark}{end}".lower()] for mark in ("", "-"))
        if solid or hyphenated:
            return hyphenated > solid
        if start.isupper() != end.isupper() or end.istitle():
            return True
        # Short words are syllables too, as in "in-stead" and "per-form".
        return all(len(part) > 3 and self._counts[part.lower()] for part in (start, end))
