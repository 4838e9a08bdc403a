"""Finds a paper's reference lists, and cuts them into entries."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from postil.files.pdf.hyphens import Spelling
from postil.files.pdf.lines import Line

MOST_REFERENCES = 1000
# Characters kept from the ends of a long entry. Its title may come after hundreds of names.
_START, _END = 500, 700

_HEADING = re.compile(
    r"(?:[\dA-Z]{1,4}\.? )?(?:(?:supplementary|additional|appendix) )?"
    r"(?:r ?eferences?(?: and notes| cited| list)?|b ?ibliograph(?:y|ie)|(?:literature|works) cited"
    r"|literatur(?:verzeichnis)?|références|referencias|bibliografía|参考文献)[:.]?",
    re.IGNORECASE,
)
_NEXT_PART = re.compile(
    r"(?:[A-Z]\.? )?(?:Appendi(?:x|ces)|APPENDI(?:X|CES)|Supplementa(?:ry|l) [MmIi]\w+|SUPPLEMENTA"
    r"|Acknowledge?ments?$|(?:Table of )?Contents$|(?:NeurIPS Paper )?Checklist$)"
)
_LETTERED_SECTION = re.compile(r"A\.? [A-Z][A-Za-z -]{3,70}")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Algorithm) [A-Z]?\d+[:. ]", re.IGNORECASE)
_LABELS = (
    re.compile(r"\[(\d{1,4})\] ?"),
    re.compile(r"\[([^\W\d][^\[\]]{1,40}?\d\d[a-z]?)\] ?"),
    re.compile(r"\(?(\d{1,4})[.)] ?(?=\D)"),
    re.compile(r"(\d{1,4}) ?(?=[A-Z])"),
)
_DATED = re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?\b|\b(?:n\.d\.|in press|to appear|forthcoming)|http")
_ENDS_WITH_YEAR = re.compile(r", (?:19|20)\d\d[a-z]?\.$")
_ALIGNED = 2.5  # points. A typesetter may let a letter stick out into the margin.
# A list goes on after a figure or a table of up to this many lines.
_LONGEST_INTERRUPTION = 150


@dataclass
class Reference:
    label: str | None
    page: int
    text: str


def find_references(lines: list[Line], spelling: Spelling) -> list[Reference]:
    lines = [line for line in lines if line.is_upright]
    starts = [place + 1 for place, line in enumerate(lines) if _HEADING.fullmatch(line.text)]
    found = [
        reference
        for start, end in pairwise([*starts, len(lines) + 1])
        for reference in _read_list(lines[start : end - 1], spelling)
    ]
    if not found:  # Some journals print no heading.
        firsts = [place for place, line in enumerate(lines) if re.match(r"\[1\] |1\. ", line.text)]
        lists = (_read_list(lines[start:], spelling) for start in firsts[:-6:-1])
        found = next((one for one in lists if len(one) > 2), [])
    return found[:MOST_REFERENCES]


def _read_list(lines: list[Line], spelling: Spelling) -> list[Reference]:
    if not lines:
        return []
    label = next((pattern for pattern in _LABELS if pattern.match(lines[0].text)), None)
    size = median(line.size for line in lines[:3])
    if label is not _LABELS[0]:  # Only "[12]" is unmistakable further on.
        lines = _up_to_next_part(lines, size)
    lines = [line for line in _without_captions(lines) if abs(line.size - size) < 0.07 * size]
    entries = _labelled(lines, label) if label else _unlabelled(lines)
    found = []
    for entry in entries:
        text = spelling.in_one_line(line.text for line in entry)
        marked = label.match(text) if label else None
        text = text[marked.end() if marked else 0 :]
        if len(text) > _START + _END:
            text = f"{text[:_START].rpartition(' ')[0]} … {text[-_END:].partition(' ')[2]}"
        found.append(Reference(marked[1] if marked else None, entry[0].page, text))
    dated = [reference for reference in found if _DATED.search(reference.text)]
    if 2 * len(dated) < len(found):  # The word stood in a table or a table of contents.
        return []
    return found if label else [one for one in found if one in dated or one.text.endswith(".")]


def _up_to_next_part(lines: list[Line], size: float) -> list[Line]:
    for place, (before, line) in enumerate(pairwise(lines), 1):
        if before.is_above(line) and before.baseline - line.baseline < 1.5 * size:
            continue
        is_large = line.size > 1.08 * size and re.search(r"[^\W\d]{4}", line.text)
        if _NEXT_PART.match(line.text) or (
            (is_large or _LETTERED_SECTION.fullmatch(line.text)) and not _goes_on(lines, place)
        ):
            return lines[:place]
    return lines


def _goes_on(lines: list[Line], place: int) -> bool:
    """Whether what looks like a heading is part of an entry or of a figure within the list."""
    page = lines[place].page
    rest = [line.text for line in lines[place : place + _LONGEST_INTERRUPTION] if line.page == page]
    return sum(bool(_ENDS_WITH_YEAR.search(text)) for text in rest) > 1


def _without_captions(lines: list[Line]) -> Iterator[Line]:
    caption: Line | None = None
    for line in lines:
        if _CAPTION.match(line.text) or (caption and _is_next_line(caption, line)):
            caption = line
        else:
            caption = None
            yield line


def _is_next_line(line: Line, following: Line) -> bool:
    return line.is_above(following) and line.baseline - following.baseline < 1.45 * line.size


def _labelled(lines: list[Line], label: re.Pattern[str]) -> list[list[Line]]:
    entries: list[list[Line]] = []
    number, skipped = 0, 0
    for line in lines:
        found = label.match(line.text)
        # A year or a page number may start a line too, so numbers must count up.
        if found and (not entries or not found[1].isdecimal() or 0 < int(found[1]) - number <= 2):
            number, skipped = int(found[1]) if found[1].isdecimal() else 0, 0
            entries.append([line])
        elif entries and _carries_on(entries[-1], line, skipped):
            entries[-1].append(line)
            skipped = 0
        elif (skipped := skipped + 1) > _LONGEST_INTERRUPTION:
            break
    return entries


def _carries_on(entry: list[Line], line: Line, skipped: int) -> bool:
    last = entry[-1]
    if last.page == line.page and abs(last.baseline - line.baseline) < 0.5 * line.size:
        return 0 < line.left - last.right < 6 * line.size  # The label stood apart.
    if last.is_above(line):
        return not skipped and last.baseline - line.baseline < 2.1 * line.size
    # In a new column, only if the entry is unfinished or the line is like a reference's end.
    is_whole = last.text.endswith(".") and any(_DATED.search(one.text) for one in entry)
    is_near = line.page - last.page <= 1
    return is_near and (not is_whole or bool(re.match(r"URL|doi|ISBN|ISSN|http", line.text)))


def _unlabelled(lines: list[Line]) -> list[list[Line]]:
    margins, indent = _hanging_indent(lines)
    if not margins:
        return _paragraphs(lines)
    entries: list[list[Line]] = []
    for line in lines:
        if any(abs(line.left - margin) < _ALIGNED for margin in margins):
            entries.append([line])
        elif entries and (
            any(abs(line.left - margin - indent) < _ALIGNED for margin in margins)
            or (_is_next_line(entries[-1][-1], line) and line.left > entries[-1][0].left)
        ):
            entries[-1].append(line)
    return entries


def _hanging_indent(lines: list[Line]) -> tuple[set[float], float]:
    """Where entries start, in each column, and how far in their other lines do."""
    steps = [
        (line.left, round(following.left - line.left))
        for line, following in pairwise(lines)
        if line.is_above(following) and _ALIGNED < following.left - line.left < 5 * line.size
    ]
    if not steps or len(steps) < len(lines) / 20:
        return set(), 0
    indent = Counter(step for _, step in steps).most_common(1)[0][0]
    return {round(left) for left, step in steps if abs(step - indent) <= 1}, indent


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """With no indent, an entry ends before a gap, or with a line that stops short."""
    gaps = [a.baseline - b.baseline for a, b in pairwise(lines) if a.is_above(b)]
    leading, width = (
        min(gaps, default=0),
        max((line.right - line.left for line in lines), default=0),
    )
    is_spaced = any(gap > 1.2 * leading for gap in gaps)
    entries = [lines[:1]] if lines else []
    for last, line in pairwise(lines):
        if is_spaced and last.is_above(line):
            is_new = last.baseline - line.baseline > 1.2 * leading
        else:
            is_short = last.right - last.left < width - 2 * last.size
            is_new = is_short and not last.text.endswith((",", "-")) and not line.text[0].islower()
        if is_new:
            entries.append([])
        entries[-1].append(line)
    return entries
