"""Parses BibTeX one entry at a time, so that a broken entry costs only itself.

bibtexparser 2.1 holds the whole file, leaves `#` unresolved, loses an entry with an unbalanced
brace in its abstract, and sets aside 14 of the 706 entries in the real files of the tests.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from postil.records.problems import (
    MAX_DEPTH,
    MAX_RECORD_CHARACTERS,
    TOO_DEEP,
    TOO_LONG,
    Malformed,
    UnusableError,
)

# Macros that are defined by doubling each other would otherwise fill the memory.
LONGEST_MACRO = 2000

ENTRY_START = re.compile(r"@[ \t]*([a-zA-Z]+)\s*([{(])")
LINE_OF_ENTRY = re.compile(r"^[ \t]*" + ENTRY_START.pattern, re.MULTILINE)
KEY = re.compile(r"\s*([^,={}\n]*+)\s*(?:,|(?=\}))")
GAP = re.compile(r"(?:[\s,]|%[^\n]*)*+")
FIELD_NAME = re.compile(r"([^\s=,{}()\"#@%]+)\s*=\s*")
BARE_VALUE = re.compile(r"[^\s,#{}()\"]+")
CONCATENATION = re.compile(r"\s*#\s*")
DELIMITER = re.compile(r'\\.|[{}"]', re.DOTALL)
AFTER_VALUE = re.compile(r"\s*(?:[,%]|[})]\s*(?:\Z|[\n@%,])|[\w-]+\s*=)")
# Where a value seems to end, judging by the layout alone.
LIKELY_END = re.compile(r"""[}"](?=[ \t]*+,?[ \t]*+\n\s*+(?:[\w-]+\s*=|\}\s*(?:\Z|\n)))""")


@dataclass
class BibtexEntry:
    kind: str
    key: str
    where: str
    fields: dict[str, list[str]] = field(default_factory=dict)  # a field may be given twice

    def __getitem__(self, name: str) -> str:
        return next(filter(str.strip, self.fields.get(name, [])), "")


class _BrokenEntryError(Exception):
    pass


def read_entries(lines: Iterable[str]) -> Iterator[BibtexEntry | Malformed]:
    macros: dict[str, str] = {}
    for number, chunk in _chunks(lines):
        parser = _Parser(chunk, macros)
        while start := parser.next_start():
            entry = BibtexEntry(start[1].lower(), "", f"line {number}")
            try:
                parser.fill(entry, closer="}" if start[2] == "{" else ")")
            except _BrokenEntryError as error:
                yield Malformed(entry.where, str(error))
                break
            if entry.kind == "string":
                macros |= {name: values[0] for name, values in entry.fields.items()}
            elif entry.kind != "comment":
                yield entry


def _chunks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Cuts the file before each line that opens an entry."""
    first, size = 1, 0
    chunk: list[str] = []
    for number, line in enumerate(lines, 1):
        if LINE_OF_ENTRY.match(line) or (line.startswith("@") and line[1:].strip().isalpha()):
            yield first, "".join(chunk)
            first, size, chunk = number, 0, []
        chunk.append(line)
        size += len(line)
        if size > MAX_RECORD_CHARACTERS:
            raise UnusableError(f"line {first}: {TOO_LONG}")
    yield first, "".join(chunk)


class _Parser:
    def __init__(self, text: str, macros: dict[str, str]) -> None:
        self.text = text
        self.macros = macros
        self.at = 0

    def next_start(self) -> re.Match[str] | None:
        self._take(GAP)
        return self._take(ENTRY_START)

    def fill(self, entry: BibtexEntry, closer: str) -> None:
        if entry.kind in ("comment", "preamble"):
            end = self._closing(closer, self.at) or len(self.text)
            entry.fields["text"] = [self.text[self.at : end]]
            self.at = end + 1
            return
        if entry.kind != "string" and (key := self._take(KEY)):
            entry.key = key[1].strip()
        size = 0
        while self._take(GAP) and not self.text.startswith(closer, self.at):
            name = self._take(FIELD_NAME)
            if not name:
                raise _BrokenEntryError(self._describe(entry))
            value = self._value(name[1])
            entry.fields.setdefault(name[1].lower(), []).append(value)
            if (size := size + len(value)) > MAX_RECORD_CHARACTERS:
                raise _BrokenEntryError(TOO_LONG)
        self.at += 1

    def _describe(self, entry: BibtexEntry) -> str:
        name = f"the entry “{entry.key[:60]}”" if entry.key else "the entry"
        rest = self.text[self.at : self.at + 30].partition("\n")[0]
        if not rest:
            return f"{name} has no closing brace"
        return f"{name} has “{rest}” where a field was expected"

    def _value(self, name: str) -> str:
        start = self.at
        value = self._concatenation()
        if value is not None and AFTER_VALUE.match(self.text, self.at):
            return value
        end = LIKELY_END.search(self.text, start + 1)
        if end and self.text[start] in '{"':
            self.at = end.end()
            return self.text[start + 1 : end.start()]
        if value is None:
            raise _BrokenEntryError(f"the field “{name[:60]}” is never closed")
        return value

    def _concatenation(self) -> str | None:
        value = ""
        while (piece := self._piece()) is not None:
            value += piece
            if len(value) > MAX_RECORD_CHARACTERS:
                raise _BrokenEntryError(TOO_LONG)
            if not self._take(CONCATENATION):
                return value
        return None

    def _piece(self) -> str | None:
        opener = self.text[self.at : self.at + 1]
        if opener not in ("{", '"'):
            bare = self._take(BARE_VALUE)
            text = self.macros.get(bare[0].lower(), bare[0]) if bare else ""
            if len(text) > LONGEST_MACRO:
                raise _BrokenEntryError(f"a macro is longer than {LONGEST_MACRO:,} characters")
            return text
        start = self.at + 1
        end = self._closing("}" if opener == "{" else '"', start)
        if end is None:
            return None
        self.at = end + 1
        return self.text[start:end]

    def _closing(self, closer: str, start: int) -> int | None:
        depth = 0
        for mark in DELIMITER.finditer(self.text, start):
            if depth == 0 and mark[0] == closer:
                return mark.start()
            depth += (mark[0] == "{") - (mark[0] == "}")
            if depth > MAX_DEPTH:
                raise _BrokenEntryError(TOO_DEEP)
        return None

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found
