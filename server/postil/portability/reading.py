"""Reads an account's export, a checked line at a time."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from marshmallow import ValidationError

from postil.errors import PostilError
from postil.formats import FormatError
from postil.formats.archives import open_expanded, size_of
from postil.formats.decoding import open_text
from postil.formats.problems import UnusableError
from postil.json_input import parse_json
from postil.papers.record import Skipped
from postil.portability.lines import FORMAT, SCHEMAS, VERSION
from postil.validation import describe

# A note's line holds its whole history.
MAX_LINE_CHARACTERS = 64_000_000
# In any order, since a tool such as jq may have sorted the keys.
HEADER = re.compile(
    rf'\s*\{{(?=.{{0,1000}}?"format":\s*"{FORMAT}").{{0,1000}}?"version":\s*"?(\d{{1,9}})'
)


class Line(NamedTuple):
    kind: str
    where: str
    fields: dict[str, Any]


@dataclass(frozen=True)
class AccountExport:
    lines: Iterator[Line | Skipped]
    progress: Callable[[], float]
    format: str = "Postil account"


def read_export(path: Path, name: str) -> AccountExport:
    with ExitStack() as cleanup:
        try:
            file = open_expanded(path, cleanup)
            size = size_of(file)
            text, _ = open_text(file)
        except UnusableError as error:
            raise FormatError(f"Cannot import {name}: {error}.") from None
        header = HEADER.match(text.readline(MAX_LINE_CHARACTERS))
        if not header or int(header[1]) > VERSION:
            raise FormatError(f"Cannot import {name}: a newer Postil wrote it, so upgrade first.")
        lines = _lines(text, name, cleanup.pop_all())
    next(lines)  # A generator runs its clean-up only if it has been started.
    return AccountExport(filter(None, lines), lambda: 1.0 if file.closed else file.tell() / size)


def _lines(text: TextIO, name: str, cleanup: ExitStack) -> Iterator[Line | Skipped | None]:
    with cleanup:
        yield None
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), 2):
            if len(line) == MAX_LINE_CHARACTERS:
                limit = f"the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise FormatError(f"Cannot import {name}: line {number} is over {limit}.")
            if line.strip():
                yield _checked(line, f"line {number}")


def _checked(line: str, where: str) -> Line | Skipped:
    try:
        fields = parse_json(line.encode())
    except PostilError:
        return Skipped(where, "it is not valid JSON, or is nested too deeply")
    kind = str(fields.get("kind")) if isinstance(fields, dict) else ""
    if kind not in SCHEMAS:
        return Skipped(where, "it is not a kind of line that this version of Postil knows")
    try:
        return Line(kind, where, SCHEMAS[kind].load(fields))
    except ValidationError as error:
        return Skipped(where, describe(error.messages))
