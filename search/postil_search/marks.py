"""Marks the words that matched in raw text, and cuts a snippet around them."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from postil_search.terms import Reading
from postil_search.text import STOP_WORDS, tokens

Span = tuple[int, int]

_SNIPPET_LENGTH = 220
_LEAD_IN = 50
# No formula holds its own opening, so a text full of unclosed ones is still read in one pass.
_FORMULA = re.compile(
    r"""\\\$ | \$\$.+?\$\$ | \$(?:\\.|[^$\\])+\$
    | \\\( (?:(?!\\\().)+? \\\)
    | \\\[ (?:(?!\\\[).)+? \\\]
    | \\begin\{((?:equation|align|gather|multline|eqnarray|displaymath)\*?)\}
      (?:(?!\\begin\{\1\}).)+? \\end\{\1\}""",
    re.DOTALL | re.VERBOSE,
)
# Cutting through these would leave their markup showing.
_EMPHASIS = re.compile(
    r"\*\*[^*]{1,200}\*\*|\*[^*\s][^*]{0,200}\*|`[^`]{1,200}`|\[[^\]]{1,200}\]\([^)]{1,300}\)"
    r"|(?:\\[A-Za-z]+)?\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}"
)


@dataclass(frozen=True)
class Snippet:
    text: str
    marks: list[Span]


class Marker:
    """Spans count UTF-16 units, as JavaScript does. A formula is marked whole or not at all."""

    def __init__(self, readings: Iterable[Reading] = ()) -> None:
        self._phrases: dict[str, set[tuple[str, ...]]] = {}
        for reading in readings:
            words = tuple(reading.text.split())
            self._phrases.setdefault(words[0], set()).add(words)

    def marks(self, text: str) -> list[Span]:
        return _in_utf16(text, self._spans(text))

    def snippet(self, text: str) -> Snippet:
        spans = self._spans(text)
        start, end = _window(text, spans)
        opening, closing = "… " * (start > 0), " …" * (end < len(text))
        shift = len(opening) - start
        cut = opening + text[start:end].rstrip() + closing
        inside = [(a + shift, b + shift) for a, b in spans if start <= a and b <= end]
        return Snippet(cut, _in_utf16(cut, inside))

    def _spans(self, text: str) -> list[Span]:
        if not self._phrases:
            return []
        read = tokens(text)
        words = [token.word for token in read]
        marked = {
            place + step
            for place, word in enumerate(words)
            for phrase in self._phrases.get(word, ())
            if tuple(words[place : place + len(phrase)]) == phrase
            for step in range(len(phrase))
        }
        telling = {place for place in marked if words[place] not in STOP_WORDS}
        # A stop word is marked only between two other marks, as in "mixture of experts".
        joining = {place for place in marked if {place - 1, place + 1} <= marked}
        formulas = _spans_of(_FORMULA, text) if marked else []
        spans = (_widened(read[place][1:], formulas) for place in sorted(telling | joining))
        return _merged(spans, text)


def _window(text: str, spans: list[Span]) -> Span:
    """The stretch with the most different marked words, moved outward to safe places to cut."""

    def variety(span: Span) -> int:
        reach = span[0] + _SNIPPET_LENGTH - _LEAD_IN
        return len({text[a:b].lower() for a, b in spans if span[0] <= a and b <= reach})

    anchor = max(spans[:100], key=variety)[0] if spans else 0
    start = max(0, min(anchor - _LEAD_IN, len(text) - _SNIPPET_LENGTH))
    if (sentence := text.rfind(". ", start, anchor)) >= 0 and anchor < len(text) - _SNIPPET_LENGTH:
        start = sentence + 2
    elif start:
        # Chinese has no spaces, and may be cut anywhere.
        start = text.rfind(" ", max(0, start - 20), start) + 1 or (start if start > 20 else 0)
    end = min(start + _SNIPPET_LENGTH, len(text))
    end = len(text) if len(text) - end < 20 else max(end, text.find(" ", end, end + 20))
    whole = _merged(sorted(_spans_of(_FORMULA, text) + _spans_of(_EMPHASIS, text) + spans), "")
    return _widened((start, end), whole)


def _spans_of(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [found.span() for found in pattern.finditer(text)]


def _widened(span: Span, whole: list[Span]) -> Span:
    """The span, grown so that neither of its ends lies within one of the others."""

    def around(position: int) -> Span:
        place = bisect_right(whole, (position, 0)) - 1
        return whole[place] if place >= 0 and position < whole[place][1] else (position, position)

    return around(span[0])[0], around(span[1])[1]


def _merged(spans: Iterable[Span], text: str) -> list[Span]:
    """Join the spans that overlap, or that only a space or a hyphen of the text keeps apart."""
    merged: list[Span] = []
    for start, end in spans:
        if merged and (start <= merged[-1][1] or text[merged[-1][1] : start] in (" ", "-")):
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _in_utf16(text: str, spans: list[Span]) -> list[Span]:
    if not spans or text.isascii():
        return spans
    wide = [place for place, character in enumerate(text) if ord(character) > 0xFFFF]
    return [(a + bisect_right(wide, a - 1), b + bisect_right(wide, b - 1)) for a, b in spans]
