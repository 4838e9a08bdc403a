"""Yields the values in JSON Lines, or in a JSON document of any size, one at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

import orjson

from postil.formats.decoding import bounded_lines
from postil.records.problems import MAX_DEPTH, MAX_RECORD_CHARACTERS, TOO_DEEP, TOO_LONG, Malformed

# The keys under which services and exports keep their records.
WRAPPERS = (
    "results", "notes", "items", "rows", "annotations", "papers", "records", "references",
    "entries", "data", "message", "first", "@graph",
)  # fmt: skip

# Unlike orjson, this takes NaN, raw line breaks in strings and halves of surrogate pairs.
LENIENT = json.JSONDecoder(strict=False)
# People add comments, and paste JSON together with its Markdown fence.
SPACE = re.compile(r"(?:[\s\ufeff\x1a]|(?://|```)[^\n]*)*+")
STRING = r'"(?:[^"\\\n]|\\.)*+"?'
TOKEN = re.compile(rf"{STRING}|//[^\n]*|[\[\]{{}},]")
STRING_OR_SLIP = re.compile(rf"({STRING})|//[^\n]*|,(?={SPACE.pattern}[\]}}])")


class Value(NamedTuple):
    value: Any
    where: str


def looks_like_lines(head: str) -> bool:
    """Whether whole objects stand one to a line, with no brackets or commas around them."""
    lines = [line.strip() for line in head.split("\n", 50)[:50] if not SPACE.fullmatch(line)]
    if len(lines) < 2 or lines[0].startswith("[") or lines[0].endswith(("{", "[")):
        return False
    return 2 * sum(map(_is_whole_object, lines)) >= len(lines)


def _is_whole_object(line: str) -> bool:
    try:
        return isinstance(orjson.loads(line), dict)
    except orjson.JSONDecodeError:
        return False


def read_lines(
    text: TextIO, first_line: int = 1, longest: int = MAX_RECORD_CHARACTERS
) -> Iterator[Value | Malformed]:
    for number, line in enumerate(bounded_lines(text, longest), first_line):
        if SPACE.fullmatch(line):
            continue
        where = f"line {number}"
        try:
            value = _parse_line(line)
        except (ValueError, RecursionError) as error:
            yield Malformed(where, _reason(error))
            continue
        yield Malformed(where, TOO_DEEP) if _too_deep(value) else Value(value, where)


def _parse_line(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return _parse_leniently(line)


def _parse_leniently(text: str) -> Any:
    """Forgives comments and trailing commas."""
    mended = STRING_OR_SLIP.sub(lambda found: found[1] or "", text)
    return LENIENT.decode(mended.strip().removesuffix(","))


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    problem = error.msg if isinstance(error, json.JSONDecodeError) else "a number is too long"
    return f"it is not valid JSON ({problem.removesuffix(' at').lower()})"


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [
            child
            for item in containers
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    return True


class _GiveUpError(Exception):
    """The document is broken in a way after which no record can be found."""


class JsonDocument:
    """Walks through a JSON document, holding little more than one record's worth of it."""

    def __init__(self, text: TextIO, first_line: int = 1) -> None:
        self._text = text
        self._buffer = ""
        self._at = 0
        self._ended = False
        self._line = first_line
        self._counted = 0

    def __iter__(self) -> Iterator[Value | Malformed]:
        try:
            while self._next_character():
                yield from self._container(depth=0)
                self._take(",")
        except _GiveUpError as error:
            yield Malformed(self._where(), str(error))

    def _container(self, depth: int) -> Iterator[Value | Malformed]:
        if depth > MAX_DEPTH:
            raise _GiveUpError(TOO_DEEP)
        if self._take("["):
            while not self._take("]"):
                yield self._record()
                self._take(",")
            return
        where = self._where()
        try:
            whole = self._decode(where)
        except (ValueError, RecursionError) as error:
            if not self._take("{"):
                raise _GiveUpError(_reason(error)) from None
            yield from self._members(depth, Malformed(where, self._explain(error)))
        else:
            yield whole

    def _members(self, depth: int, failure: Malformed) -> Iterator[Value | Malformed]:
        """Looks for records inside an object that is too long, or too broken, to read whole."""
        found, all_are_records = False, True
        while not self._take("}"):
            key = self._record()
            if isinstance(key, Malformed) or not self._take(":"):
                raise _GiveUpError(failure.reason)
            if key.value in WRAPPERS and self._next_character() in ("[", "{"):
                found = True
                yield from self._container(depth + 1)
            else:
                member = self._record()
                all_are_records &= isinstance(member, Malformed) or is_keyed_record(member.value)
                if all_are_records:
                    found = True
                    yield member
            self._take(",")
        if not found:
            yield failure

    def _record(self) -> Value | Malformed:
        if not self._next_character():
            raise _GiveUpError("the JSON is cut short")
        where = self._where()
        try:
            return self._decode(where)
        except (ValueError, RecursionError) as error:
            if (end := self._end_of_value()) is None:
                raise _GiveUpError(self._explain(error)) from None
            self._at = end
            return Malformed(where, _reason(error))

    def _decode(self, where: str) -> Value | Malformed:
        try:
            value, end = LENIENT.raw_decode(self._buffer, self._at)
        except json.JSONDecodeError:
            if (found := self._end_of_value()) is None:
                raise
            value, end = _parse_leniently(self._buffer[self._at : found]), found
        self._at = end
        return Malformed(where, TOO_DEEP) if _too_deep(value) else Value(value, where)

    def _explain(self, error: Exception) -> str:
        ran_out = isinstance(error, json.JSONDecodeError) and (
            error.msg.startswith("Unterminated") or error.pos >= len(self._buffer) - 8
        )
        return TOO_LONG if ran_out and not self._ended else _reason(error)

    def _end_of_value(self) -> int | None:
        """Judged by brackets alone, so that it works on a value that does not parse."""
        depth = 0
        for token in TOKEN.finditer(self._buffer, self._at):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth < 0:
                break
            if depth == 0 and token[0] in "]},":
                return token.end()
        return None

    def _take(self, character: str) -> bool:
        if self._next_character() != character:
            return False
        self._at += 1
        return True

    def _next_character(self) -> str:
        """Skips white space, and makes sure that the longest record allowed lies ahead."""
        while True:
            space = SPACE.match(self._buffer, self._at)
            self._at = space.end() if space else self._at
            if self._ended or len(self._buffer) - self._at > MAX_RECORD_CHARACTERS:
                return self._buffer[self._at : self._at + 1]
            self._where()
            more = self._text.read(MAX_RECORD_CHARACTERS // 4)
            self._ended = not more
            self._buffer = self._buffer[self._at :] + more
            self._at = self._counted = 0

    def _where(self) -> str:
        self._line += self._buffer.count("\n", self._counted, self._at)
        self._counted = self._at
        return f"line {self._line}"


def is_keyed_record(value: object) -> bool:
    """Whether this could be one record of an object that maps ids to records."""
    return isinstance(value, dict) and ("title" in value or "content" in value)
