"""Marks the words that matched in raw text, and cuts a snippet around them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from postil_search.text import STOP_WORDS, TextToken
from postil_search.tokenizer import located_words, search_words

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
_BRACED = r"\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}"
# Cutting through these would leave their markup showing.
_EMPHASIS = re.compile(
    r"\*\*[^*]{1,200}\*\*|\*[^*\s][^*]{0,200}\*|`[^`]{1,200}`|\[[^\]]{1,200}\]\([^)]{1,300}\)"
    rf"|\\[A-Za-z]+{_BRACED}|{_BRACED}"
)
_FREE_OF_MARKUP = re.compile(r"[\w .'-]*")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


@dataclass(slots=True)
class Snippet:
    text: str
    marks: list[Span]


class Marker:
    """Spans count UTF-16 units, as JavaScript does. A formula is marked whole or not at all."""

    def __init__(self, sought: Iterable[str] = ()) -> None:
        self._singles: set[str] = set()
        self._phrases: list[list[str]] = []
        for text in sought:
            if " " in text:
                self._phrases.append(text.split())
            else:
                self._singles.add(text)
        self._words = self._singles.union(*self._phrases)
        self._marks_every_word = not self._phrases and STOP_WORDS.isdisjoint(self._words)

    def marks(self, text: str) -> list[Span]:
        return _in_utf16(text, self._spans(text))

    def marks_each(self, texts: Sequence[str]) -> list[list[Span]]:
        """For a paper's authors, of whom usually none is sought."""
        joined = " ".join(texts)
        if _FREE_OF_MARKUP.fullmatch(joined) and self._words.isdisjoint(search_words(joined)):
            return [[] for _ in texts]
        return [self.marks(text) for text in texts]

    def snippet(self, text: str) -> Snippet:
        spans = self._spans(text)
        start, end = _window(text, spans)
        opening, closing = "… " * (start > 0), " …" * (end < len(text))
        shift = len(opening) - start
        cut = opening + text[start:end].rstrip() + closing
        inside = [(a + shift, b + shift) for a, b in spans if start <= a and b <= end]
        return Snippet(cut, _in_utf16(cut, inside))

    def _spans(self, text: str) -> list[Span]:
        read = located_words(text, self._words) if self._words else None
        if not read:
            return []
        tokens = read.values() if self._marks_every_word else self._worth_marking(read)
        spans = [token[1:] for token in tokens]
        if spans and (formulas := _formulas(text)):
            spans = [_widened(span, formulas) for span in spans]
        return _merged(spans, text)

    def _worth_marking(self, read: dict[int, TextToken]) -> list[TextToken]:
        found = {place: token.word for place, token in read.items()}
        marked = {place for place, word in found.items() if word in self._singles}
        marked.update(
            place + step
            for phrase in self._phrases
            for place, first in found.items()
            if first == phrase[0]
            and all(found.get(place + step) == word for step, word in enumerate(phrase))
            for step in range(len(phrase))
        )
        telling = {place for place in marked if found[place] not in STOP_WORDS}
        # A stop word is marked only between two other marks, as in "mixture of experts".
        joining = {place for place in marked if place - 1 in marked and place + 1 in marked}
        return [read[place] for place in sorted(telling | joining)]


def _window(text: str, spans: list[Span]) -> Span:
    """The stretch with the most different marked words, moved outward to safe places to cut."""
    found = [text[start:end].lower() for start, end in spans]
    ends = [end for _, end in spans]
    anchor, most = spans[0][0] if spans else 0, 0
    for first, (start, _) in enumerate(spans[:100]):
        reach = bisect_right(ends, start + _SNIPPET_LENGTH - _LEAD_IN)
        if reach - first > most and (variety := len(set(found[first:reach]))) > most:
            anchor, most = start, variety
    start = max(0, min(anchor - _LEAD_IN, len(text) - _SNIPPET_LENGTH))
    if (sentence := text.rfind(". ", start, anchor)) >= 0 and anchor < len(text) - _SNIPPET_LENGTH:
        start = sentence + 2
    elif start:
        # Chinese has no spaces, and may be cut anywhere.
        start = text.rfind(" ", max(0, start - 20), start) + 1 or (start if start > 20 else 0)
    end = min(start + _SNIPPET_LENGTH, len(text))
    end = len(text) if len(text) - end < 20 else max(end, text.find(" ", end, end + 20))
    markup = _formulas(text) + _emphases(text)
    return _widened((start, end), _merged(sorted(markup + spans), "") if markup else spans)


def _formulas(text: str) -> list[Span]:
    has_any = "$" in text or "\\" in text  # Most texts have none, and this is far quicker.
    return [found.span() for found in _FORMULA.finditer(text)] if has_any else []


def _emphases(text: str) -> list[Span]:
    has_any = any(map(text.__contains__, "*`[{"))
    return [found.span() for found in _EMPHASIS.finditer(text)] if has_any else []


def _widened(span: Span, whole: list[Span]) -> Span:
    """The span, grown so that neither of its ends lies within one of the others."""
    start, end = span
    if (place := bisect_right(whole, (start, 0))) and start < whole[place - 1][1]:
        start = whole[place - 1][0]
    if (place := bisect_right(whole, (end, 0))) and end < whole[place - 1][1]:
        end = whole[place - 1][1]
    return start, end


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
    wide = [found.start() for found in _TWO_UNITS.finditer(text)]
    return [(a + bisect_right(wide, a - 1), b + bisect_right(wide, b - 1)) for a, b in spans]
