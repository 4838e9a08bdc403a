"""Reads an account's export, a checked line at a time."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from marshmallow import ValidationError

from postil.core.errors import PostilError
from postil.core.json_input import parse_json
from postil.core.validation import describe
from postil.exports.account_lines import FORMAT, SCHEMAS, VERSION
from postil.formats import FormatError, json_values
from postil.formats.archives import size_of
from postil.formats.decoding import Encoding, open_text
from postil.formats.json_values import Value
from postil.imports.account_archive import open_export
from postil.records.problems import Malformed, UnusableError
from postil.records.record import Skipped

# A note's line holds its whole history.
MAX_LINE_CHARACTERS = 64_000_000
# The file's first object is the header, whatever stands above or around it, and in whichever
# order a tool such as jq has left its keys.
OPENING = re.compile(
    rf"""(?P<above>[^{{]{{0,2000}}?)
    (?P<wrapper>(?:\{{[^{{\[]{{0,500}})?\[{json_values.SPACE.pattern})?
    (?P<header>\{{[^{{}}]{{0,1000}}?"format"\s*:\s*"{FORMAT}"[^{{}}]{{0,1000}}\}})""",
    re.VERBOSE,
)
_LINE_END = re.compile(r"[ \t,]*\n")


class ExportLine(NamedTuple):
    kind: str
    where: str
    fields: dict[str, Any]


@dataclass(frozen=True)
class AccountExport:
    lines: Iterator[ExportLine | Skipped]
    progress: Callable[[], float]
    name: str
    encoding: Encoding | None
    pdf: Callable[[str], Iterator[bytes]]
    format: str = "Postil account"


def read_export(path: Path, name: str, encoding: str | None = None) -> AccountExport:
    with ExitStack() as cleanup:
        try:
            export = open_export(path)
            file = export.open_lines(cleanup)
            size = size_of(file)
            text, head, used = open_text(file, encoding)
            values = _values(cleanup.enter_context(text), head)
        except UnusableError as error:
            raise FormatError(f"Cannot import {name}: {error}.") from None
        lines = _lines(values, name, cleanup.pop_all())
    next(lines)  # A generator runs its clean-up only if it has been started.
    return AccountExport(
        filter(None, lines),
        lambda: 1.0 if file.closed else file.tell() / size,
        name,
        used,
        export.pdf,
    )


def _values(text: TextIO, head: str) -> Iterator[Value | Malformed]:
    opening = OPENING.match(head)
    if not opening:
        raise UnusableError("its first line is damaged, so export the account again")
    _check_version(opening["header"])
    first_line = text.read(opening.end("above")).count("\n") + 1
    is_a_line = "\n" not in opening["header"] and _LINE_END.match(head, opening.end())
    if is_a_line and not opening["wrapper"]:
        return json_values.read_lines(text, first_line, MAX_LINE_CHARACTERS)
    return _unwrapped(iter(json_values.JsonDocument(text, first_line)))


def _check_version(header: str) -> None:
    version = re.search(r'"version"\s*:\s*"?(\d{1,9})', header)
    if not version:
        raise UnusableError("its first line names no version, so export the account again")
    if int(version[1]) > VERSION:
        raise UnusableError("a newer Postil wrote it, so upgrade first")


def _unwrapped(values: Iterator[Value | Malformed]) -> Iterator[Value | Malformed]:
    """Opens an object such as {"data": [...]}, which a short document gives whole."""
    for entry in values:
        whole = entry.value if isinstance(entry, Value) else None
        members = whole.values() if isinstance(whole, dict) and "kind" not in whole else ()
        lines = next((one for one in members if isinstance(one, list) and one), None)
        if lines:
            yield from (Value(one, f"record {at}") for at, one in enumerate(lines, 1))
        else:
            yield entry


def _lines(
    values: Iterator[Value | Malformed], name: str, cleanup: ExitStack
) -> Iterator[ExportLine | Skipped | None]:
    with cleanup:
        yield None
        try:
            for entry in values:
                yield entry if isinstance(entry, Malformed) else _checked(*entry)
        except UnusableError as error:
            raise FormatError(f"Cannot import {name}: {error}.") from None


def _checked(value: Any, where: str) -> ExportLine | Skipped | None:
    if isinstance(value, dict) and value.get("format") == FORMAT:
        return None
    try:
        fields = parse_json(json.dumps(value).encode())  # for its limits, which a request has too
    except PostilError:
        return Skipped(where, "it holds a number that is not valid, or is nested too deeply")
    kind = str(fields.get("kind")) if isinstance(fields, dict) else ""
    if kind not in SCHEMAS:
        return Skipped(where, "it is not a kind of line that this version of Postil knows")
    try:
        return ExportLine(kind, where, SCHEMAS[kind].load(fields))
    except ValidationError as error:
        return Skipped(where, describe(error.messages))
