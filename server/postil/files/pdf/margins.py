"""Takes out what a page has besides its text: running heads, page numbers and line numbers."""

import re
from collections import Counter
from itertools import pairwise

from postil.files.pdf.lines import Line

_NUMBER = re.compile(r"\d{1,5}\b")
_FEWEST_NUMBERED_LINES = 15


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    pages = [_without_line_numbers(lines) for lines in pages]
    edges = [_at_the_edges(lines) for lines in pages]
    repeats = Counter(key for lines in edges for key in set(map(_key, lines)))
    # Left and right pages often have different heads, and the first page has none.
    fewest = 2 if len(pages) < 7 else 3
    kept = []
    for lines, outer in zip(pages, edges, strict=True):
        running = {id(line) for line in outer if repeats[_key(line)] >= fewest}
        kept.append([line for line in lines if id(line) not in running])
    return kept


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.baseline / 2)


def _at_the_edges(lines: list[Line]) -> list[Line]:
    """The one or two rows at the top and at the foot that a gap sets off from the rest."""
    ordered = sorted((line for line in lines if line.is_upright), key=lambda line: line.baseline)
    found = []
    for inwards in (ordered[:5], ordered[:-6:-1]):
        for count, (line, following) in enumerate(pairwise(inwards), 1):
            if abs(line.baseline - following.baseline) > 1.5 * line.size:
                found += inwards[:count]
                break
    return found


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """A copy for review counts its lines, in a column of their own or at the start of each."""
    numbered = [(line, found) for line in lines if (found := _NUMBER.match(line.text))]
    counting = {
        id(line): found
        for pair in pairwise(numbered)
        if int(pair[1][1][0]) == int(pair[0][1][0]) + 1
        for line, found in pair
        if line.text[found.end() : found.end() + 1] in ("", " ")
    }
    if len(counting) < max(_FEWEST_NUMBERED_LINES, len(lines) // 3):
        return lines
    for line in lines:  # In place, so that the first page's heading is read without them too.
        if found := counting.get(id(line)):
            line.text = line.text[found.end() :].lstrip()
            line.characters = line.characters[found.end() + 1 :]
    return [line for line in lines if line.text]
