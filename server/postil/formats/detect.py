"""Recognises a file's format by its content. Its name is only ever a hint at venue and year."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import IO, NamedTuple, TextIO

from postil.formats import front_matter, json_values, tables
from postil.formats.archives import peek
from postil.formats.atom import FEED_START, read_atom
from postil.formats.bibtex import read_bibtex
from postil.formats.bibtex_syntax import LINE_OF_ENTRY
from postil.formats.decoding import Encoding, bounded_lines, open_text
from postil.formats.json_records import JsonRecords
from postil.formats.plain_text import read_plain_text
from postil.formats.ris import RECORD_START, read_ris
from postil.formats.ris_relatives import DIALECTS, read_relative
from postil.formats.workbooks import ZIP_MAGIC, read_workbook
from postil.records.problems import Item, UnusableError

SPACE = json_values.SPACE.pattern
# "[1] A title" and "[A title](link)" start with a bracket too.
JSON_START = re.compile(
    rf'{SPACE}(?:\{{|\[{SPACE}(?:[\[{{"]|\]?{SPACE}$|(?:-?\d+|null|true|false)\s*,))'
)
XML_START = re.compile(
    r"\s*<(?:\?xml|!doctype|!--|html|(?:\w+:)?(?:feed|entry|rss|oai-pmh|rdf|xml)\b)", re.I
)
UNREADABLE_KINDS = {
    b"%PDF-": "a PDF; drop it on your library instead",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as xlsx or CSV",
    b"SQLite format 3": "a database; export the library as Zotero RDF, BibTeX, RIS or CSV",
    b"{\\rtf": "rich text; save it as plain text",
    b"BZh9": "a bzip2 archive; expand it, or compress it with gzip or xz",
}


class Recognised(NamedTuple):
    records: Iterator[Item]
    format_name: Callable[[], str]  # JSON's is known only once a record has been read
    encoding: Encoding | None = None


def recognise(file: IO[bytes], name: str, encoding: str | None, cleanup: ExitStack) -> Recognised:
    magic = peek(file, max(map(len, UNREADABLE_KINDS)))
    if magic.startswith(ZIP_MAGIC):
        return Recognised(read_workbook(file), lambda: "xlsx")
    for start, kind in UNREADABLE_KINDS.items():
        if magic.startswith(start):
            raise UnusableError(f"it is {kind}")
    text, head, used = open_text(file, encoding)
    cleanup.enter_context(text)
    return _of_text(text, head, name)._replace(encoding=used)


def _of_text(text: TextIO, head: str, name: str) -> Recognised:
    if JSON_START.match(head):
        return _json(text, head, name)
    if XML_START.match(head):
        return _xml(text, head)
    format_name, records = _by_lines(bounded_lines(text), head)
    return Recognised(records, lambda: format_name)


def _json(text: TextIO, head: str, name: str) -> Recognised:
    in_lines = json_values.looks_like_lines(head)
    values = json_values.read_lines(text) if in_lines else json_values.JsonDocument(text)
    records = JsonRecords(values, name, in_lines=in_lines)
    return Recognised(
        iter(records), lambda: records.shape or ("JSON Lines" if in_lines else "JSON")
    )


def _xml(text: TextIO, head: str) -> Recognised:
    if not FEED_START.search(head):
        raise UnusableError(
            "it is a web page or XML other than arXiv's Atom; export BibTeX, RIS or CSV instead"
        )
    text.read(len(head) - len(head.lstrip()))  # XML allows nothing before its declaration.
    return Recognised(read_atom(text), lambda: "arXiv Atom")


def _by_lines(lines: Iterator[str], head: str) -> tuple[str, Iterator[Item]]:
    """Any of these may quote another inside a field, so the earliest sign decides."""
    if properties := front_matter.paper_properties(head):
        return "Markdown", front_matter.read_page(properties, lines)
    layout = tables.find_layout(head)
    above_table = "\n".join(head.split("\n")[: layout.lines_above]) if layout else head
    bibtex, ris = LINE_OF_ENTRY.search(above_table), RECORD_START.search(above_table)
    for dialect in DIALECTS:
        sign = dialect.sign.search(above_table)
        if sign and all(sign.start() < other.start() for other in (bibtex, ris) if other):
            return dialect.name, read_relative(lines, dialect)
    if ris and not (bibtex and bibtex.start() < ris.start()):
        return "RIS", read_ris(lines)
    if bibtex:
        return "BibTeX", read_bibtex(lines)
    if layout:
        return "TSV" if layout.delimiter == "\t" else "CSV", tables.read_delimited(lines, layout)
    if tables.looks_like_table(head):
        raise UnusableError(f"it looks like a table, but {tables.NO_HEADER}")
    return "text", read_plain_text(front_matter.blanked(lines, head))
