"""Cuts plain text or Markdown into headings, paragraphs, labelled fields and list items."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from postil.formats.headings import group_of
from postil.records.identifiers import identify
from postil.records.problems import MAX_RECORD_CHARACTERS, TOO_LONG, UnusableError
from postil.records.values import line_of, unwrapped

LONGEST_TITLE = 250
BULLET = re.compile(r"(?:[-*+•]|\d{1,5}[.)]|\[\d{1,5}\]) (?:\[[ xX]\] )?")
HASHES = re.compile(r"(#{1,6}) ")
RULE = re.compile(r"(?:[-=*_] ?){3,}|`{3}\w*")
LABEL = re.compile(
    r"[*_]{0,2}(title|authors?|abstract|venue|year|url|link|pdf|tags|keywords)"
    r"[*_]{0,2} ?[:：][*_]{0,2} ?",
    re.IGNORECASE,
)
MARKDOWN_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\((https?://\S+)\)")
SENTENCE_END = re.compile(r"[.。!][\"'”’)*_}$]*$")


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "field", "item"]
    line: int
    text: str
    label: str = ""  # a field's name, a Markdown heading's hashes, or an item's link


class Line(NamedTuple):
    number: int
    text: str


def read_blocks(lines: Iterable[str]) -> Iterator[Block]:
    for run in _runs(lines):
        yield from _blocks_of(run)


def _runs(lines: Iterable[str]) -> Iterator[list[Line]]:
    """Groups the lines that may belong together."""
    run: list[Line] = []
    size = 0
    for number, raw in enumerate(lines, 1):
        text = line_of(raw).removeprefix("> ")
        if RULE.fullmatch(text) or text == ">":
            text = ""
        if run and (not text or _starts_anew(run, text)):
            yield run
            run, size = [], 0
        if text:
            run.append(Line(number, text))
            size += len(text)
        if size > MAX_RECORD_CHARACTERS:
            raise UnusableError(f"line {run[0].number}: {TOO_LONG}")
    if run:
        yield run


def _starts_anew(run: list[Line], text: str) -> bool:
    first, last = run[0].text, run[-1].text
    label = LABEL.match(text)
    # In hard-wrapped prose, "link:" or "2)" can fall at the start of a line by chance.
    if HASHES.match(text) or HASHES.match(last) or (label and not label[1].islower()):
        return True
    if (label and LABEL.match(first)) or (BULLET.match(text) and BULLET.match(first)):
        return True
    if len(run) == 1 and (linked(first) or _is_group_heading(first, text)):
        return True
    if len(run) == 1 and len(first) <= LONGEST_TITLE and not SENTENCE_END.search(first):
        # No wrapping leaves a line this much shorter than the next, so the first is a title.
        return len(text) > len(first) + 100 or bool(BULLET.match(text))
    # A line too long to have been wrapped is a whole abstract.
    return len(last) > 2 * LONGEST_TITLE and bool(SENTENCE_END.search(last))


def _is_group_heading(line: str, following: str) -> bool:
    return len(line) < 80 and not following[0].islower() and group_of(line) is not None


def linked(text: str) -> tuple[str, str] | None:
    """The title, if any, and the link of a line that is just a URL, an id or a Markdown link."""
    if len(text) > 2000:
        return None
    text = _without_bullet(text)
    if link := MARKDOWN_LINK.match(text):
        return link[1].strip("*_ "), link[2].rstrip(",;")
    text = re.sub(r"(?i)^(arxiv|doi|pmid):? ", r"\1:", text).partition(" #")[0].strip('<>",; ')
    return ("", text) if " " not in text and identify(text) else None


def _without_bullet(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _blocks_of(run: list[Line]) -> Iterator[Block]:
    number, first = run[0]
    text = _without_bullet(unwrapped("\n".join(line.text for line in run)))
    if hashes := HASHES.match(first):
        yield Block("heading", number, _title(first[hashes.end() :].rstrip("# ")), hashes[1])
    elif label := LABEL.match(text):
        yield Block("field", number, text[label.end() :], label[1].lower())
    elif _is_list(run):
        for line in run:
            title, link = linked(line.text) or (_title(line.text), "")
            yield Block("item", line.number, title, link)
    elif len(text) > LONGEST_TITLE or SENTENCE_END.search(text):
        yield Block("paragraph", number, text)
    else:
        yield Block("item" if BULLET.match(first) else "heading", number, _title(text))


def _is_list(run: list[Line]) -> bool:
    """Whether each line stands alone as a link or a title, unlike the lines of wrapped prose."""
    links = [bool(linked(line.text)) for line in run]
    if len(run) < 3 and not any(links):
        return False
    return all(
        is_link or not (SENTENCE_END.search(text) or (text[0].islower() and " " in text))
        for is_link, (_, text) in zip(links, run, strict=True)
    )


def _title(text: str) -> str:
    text = _without_bullet(text)
    bold = re.fullmatch(r"(\*\*|__)(.+)\1", text)
    return _without_bullet(bold[2]) if bold else text
