"""Recognises a file's format by its content. Its name is only ever a hint at venue and year."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import IO, NamedTuple, TextIO

from postil.formats import json_values
from postil.formats.decoding import bounded_lines, open_text
from postil.formats.json_records import JsonRecords
from postil.formats.plain_text import read_plain_text
from postil.formats.problems import Item

# "[1] A title" and "[A title](link)" start with a bracket too.
JSON_START = re.compile(r'\s*(?:\{|\[\s*(?:[\[{"]|\]\s*$|$|(?:-?\d+|null|true|false)\s*,))')


class Recognised(NamedTuple):
    records: Iterator[Item]
    format_name: Callable[[], str]  # JSON's is known only once a record has been read


def recognise(file: IO[bytes], name: str, cleanup: ExitStack) -> Recognised:
    text, head = open_text(file)
    cleanup.enter_context(text)
    if JSON_START.match(head):
        return _json(text, head)
    return Recognised(read_plain_text(bounded_lines(text)), lambda: "text")


def _json(text: TextIO, head: str) -> Recognised:
    in_lines = json_values.looks_like_lines(head)
    records = JsonRecords(json_values.read_lines(text) if in_lines else json_values.Document(text))
    return Recognised(
        iter(records), lambda: records.shape or ("JSON Lines" if in_lines else "JSON")
    )
