"""Keeps a title's italics, bold, subscripts and superscripts, in the markup that CSL has."""

import re

from postil.formats.markup import plain_line
from postil.records.csl import plain_title
from postil.records.record import PaperRecord
from postil.records.values import line_of

TAGS = {"i": "i", "em": "i", "italic": "i", "b": "b", "strong": "b", "bold": "b"}
TAGS |= {"sub": "sub", "inf": "sub", "sup": "sup"}
ELEMENT = re.compile(rf"<((?:jats:)?({'|'.join(TAGS)}))>(.{{1,500}}?)</\1>", re.I | re.DOTALL)
# Private-use characters carry the kept tags past the removal of all others.
BRACKETS = str.maketrans("\ue000\ue001", "<>")
DEEPEST = 3


def set_title(record: PaperRecord, html: str) -> None:
    """From a title that may hold HTML or JATS."""
    record.title = plain_line(html) if "<" in html or "&" in html else line_of(html)
    if "</" not in html:
        return
    for _ in range(DEEPEST):
        html = ELEMENT.sub(_hidden, html)
    rich = plain_line(html).translate(BRACKETS)
    if rich != record.title and plain_title(rich) == record.title:
        record.csl["title"] = rich


def _hidden(element: re.Match[str]) -> str:
    tag, text = TAGS[element[2].lower()], element[3]
    if not text.strip():
        return text
    # Spaces go outside, where they merge with their neighbours.
    before, after = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
    return f"{before}\ue000{tag}\ue001{text.strip()}\ue000/{tag}\ue001{after}"
