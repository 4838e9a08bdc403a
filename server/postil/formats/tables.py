"""Reads CSV and TSV, and the rows of any table with the usual column names."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from postil.formats.columns import (
    IDENTIFYING,
    NAME_FIELDS,
    field_named,
    fields_of,
    flat_record,
    folded,
)
from postil.formats.markup import plain_line, plain_paragraphs, without_tags
from postil.records.problems import MAX_RECORD_CHARACTERS, TOO_LONG, Item, Malformed, UnusableError
from postil.records.record import PaperRecord, Skipped
from postil.records.values import SPREADSHEET_DAYS, checked, line_of, text_of, time_of

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 20
# Each stray quote may cost a second look at the rest of the file.
MOST_LINES_READ_AGAIN = 500_000
NO_HEADER = "no column is named Title, Abstract, DOI, arXiv or URL; add a header row"
# Exports put an apostrophe before text that a spreadsheet would take for a formula.
FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@])")
DECORATION = re.compile(r"[\s:`-]*")  # an empty cell, or a Markdown rule or fence
PLACEHOLDERS = {"n/a", "#n/a", "na", "null", "none", "nan", "-", "—", "[no abstract available]"}
PLACEHOLDERS |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
THOUSANDS = re.compile(r"\d{1,2}(?:[., ]\d{3})+")
TOTALS = {"total", "totals", "grand total", "sum"}
NUMBERS = {"year", "volume", "number", "own_number", "first_page", "last_page", "citation_count"}
NUMBERS |= {"edition", "pmid", "arxiv"}

csv.field_size_limit(MAX_RECORD_CHARACTERS)


class Layout(NamedTuple):
    delimiter: str
    lines_above: int


class Row(NamedTuple):
    where: str
    cells: Sequence[object]


def header_score(cells: Sequence[object]) -> int:
    """How many known columns a row names, or 0 if none of them could identify a paper."""
    fields = {field_named(cell) for cell in cells if isinstance(cell, str) and len(cell) < 50}
    return len(fields - {None}) if fields & IDENTIFYING else 0


def find_layout(head: str) -> Layout | None:
    best, best_score = None, 0
    lines = head.split("\n")[:ROWS_ABOVE_HEADER]
    for above, line in enumerate(lines):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            score = header_score(cells)
            if score > best_score and (score > 1 or _heads_a_table(cells, lines, above)):
                # A single column is saved without quotes, whatever commas its cells hold.
                best, best_score = Layout(delimiter if len(cells) > 1 else "\t", above), score
    return best


def _heads_a_table(cells: list[str], lines: list[str], above: int) -> bool:
    """One known name is weak evidence: prose has "Abstract" on a line, or "…, title, …"."""
    if len(cells) == 1:
        is_label = field_named(cells[0]) == "abstract" or not cells[0].strip()[-1].isalnum()
        return not is_label and not cells[0].startswith("#") and not "".join(lines[:above]).strip()
    is_first = not any(len(line) > 60 for line in lines[:above])
    return is_first and all(len(cell.split()) <= 4 for cell in cells)


def looks_like_table(head: str) -> bool:
    """Whether short cells stand in even rows, as they never do in prose."""
    lines = [line for line in head.split("\n")[:10] if line.strip()]
    for delimiter in ",;\t":
        rows = [next(csv.reader([line], delimiter=delimiter)) for line in lines]
        is_even = len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1
        if is_even and (delimiter == "\t" or not any(cell.startswith(" ") for cell in rows[0])):
            return all(cell.strip() for cell in rows[0][1:])
    return False


def read_delimited(lines: Iterable[str], layout: Layout) -> Iterator[Item]:
    return read_table(_rows(islice(lines, layout.lines_above, None), layout))


def _rows(lines: Iterable[str], layout: Layout) -> Iterator[Row | Malformed]:
    pending: list[tuple[int, str]] = []
    numbered = enumerate(lines, layout.lines_above + 1)
    lines_read_again = 0
    while True:
        taken: list[tuple[int, str]] = []
        try:
            cells = next(_reader(_feed(pending, numbered, taken), layout, strict=True), None)
        except csv.Error as error:
            if (lines_read_again := lines_read_again + len(taken)) > MOST_LINES_READ_AGAIN:
                problem = "too many quotation marks are never closed"
                raise UnusableError(f"line {taken[0][0]}: {problem}") from None
            yield _recover(error, taken, pending, layout)
            continue
        if cells is None:
            return
        if not all(map(DECORATION.fullmatch, cells)):
            yield Row(f"line {taken[0][0]}", cells)


def _reader(lines: Iterable[str], layout: Layout, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True, strict=strict)


def _feed(
    pending: list[tuple[int, str]], rest: Iterator[tuple[int, str]], taken: list[tuple[int, str]]
) -> Iterator[str]:
    size = 0
    while line := pending.pop() if pending else next(rest, None):
        taken.append(line)
        if (size := size + len(line[1])) > MAX_RECORD_CHARACTERS:
            raise csv.Error(TOO_LONG)
        yield line[1]


def _recover(
    error: csv.Error, taken: list[tuple[int, str]], pending: list[tuple[int, str]], layout: Layout
) -> Row | Malformed:
    """Puts back the rows that a stray quote swallowed, and reads its own row alone."""
    number, line = taken[0]
    pending.extend(reversed(taken[1:]))
    if line.count('"') % 2:
        reason = TOO_LONG if "limit" in str(error) else "a quotation mark is never closed"
        return Malformed(f"line {number}", reason)
    if layout.delimiter == "\t":  # Its writer does not quote, so the marks are part of the text.
        return Row(f"line {number}", line.split("\t"))
    return Row(f"line {number}", next(_reader([line], layout, strict=False)))


def read_table(rows: Iterator[Row | Malformed]) -> Iterator[Item]:
    """Reads rows of which the first is the header."""
    first = next(rows)
    if isinstance(first, Malformed):
        yield first
        return
    header = [line_of(cell) for cell in first.cells]
    names = _distinct_names(header)
    spelt = {folded(name): name for name in reversed(header)}
    is_zoteros = "manualtags" in spelt or {"key", "itemtype"} <= spelt.keys()
    for row in rows:
        if isinstance(row, Malformed):
            yield row
            continue
        cells = [_cell(cell) for cell in row.cells]
        if any(cells[len(header) :]):
            reason = f"it has more cells than the header's {len(header)}; quote text that holds"
            yield Skipped(row.where, f"{reason} the separator")
        elif any(cells) and list(map(line_of, cells)) != header:
            named = {name: cell for name, cell in zip(names, cells, strict=False) if cell}
            yield (
                _zotero_record(named, spelt, row.where) if is_zoteros else _record(named, row.where)
            )


def _distinct_names(header: list[str]) -> list[str]:
    """A column with no name, or with that of an earlier one, goes by its number."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        names[f"{name} (column {number})".strip() if not name or name in names else name] = None
    return list(names)


def _cell(cell: object) -> str:
    text = FORMULA_GUARD.sub("", text_of(cell))
    return "" if text.lower() in PLACEHOLDERS else text


def _zotero_record(row: dict[str, Any], spelt: dict[str, str], where: str) -> Item:
    """Zotero puts semicolons between values, so a comma or an "and" lies within one."""
    key = row.pop(spelt.get("key", ""), None)
    if genre := spelt.get("itemtype") in row and row.pop(spelt.get("type", ""), None):
        row["Genre"] = genre
    for name, cell in row.items():
        if (field := field_named(name)) == "tags":
            row[name] = cell.split(";")
        elif field in NAME_FIELDS:
            parts = map(str.strip, without_tags(cell).split(";"))
            row[name] = [one if "," in one else {"literal": one} for one in parts if one]
    record = _record(row, where)
    if key and isinstance(record, PaperRecord):
        record.source_id = f"zotero:{key}"
    return record


def _record(row: dict[str, Any], where: str) -> Item:
    fields = fields_of(row)
    if isinstance(fields.get("authors"), str):
        fields["authors"] = without_tags(fields["authors"])
    fields["title"] = plain_line(fields.get("title"))
    fields["abstract"] = plain_paragraphs(fields.get("abstract"))
    if fields["title"].lower().rstrip(":") in TOTALS and not fields.keys() & {
        "authors",
        "doi",
        "url",
    }:
        return Skipped(where, "it is a row of totals")
    for name in fields.keys() & NUMBERS:
        fields[name] = _as_typed(fields[name], is_whole=name != "arxiv")
    for name in fields.keys() & {"date", "accessed"}:
        if SPREADSHEET_DAYS.fullmatch(fields[name]) and (time := time_of(fields[name])):
            fields[name] = time.date().isoformat()
    # A spreadsheet takes 2501.11120 for a number, and drops its last zero.
    if short := re.fullmatch(r"(\d{3,4})[.,](\d{1,5})", text_of(fields.get("arxiv"))):
        month = short[1].zfill(4)
        fields["arxiv"] = f"{month}.{short[2].ljust(5 if month >= '1501' else 4, '0')}"
    return checked(flat_record(fields), where)


def _as_typed(cell: str, *, is_whole: bool) -> str:
    """Undoes a spreadsheet's format for a number: 76.0, 7.6E+01, 2,009 or full-width digits."""
    text = unicodedata.normalize("NFKC", cell)
    if THOUSANDS.fullmatch(text) if is_whole else re.fullmatch(r"\d[., ]\d{3}[.,]\d+", text):
        return re.sub(r"[., ](?=\d{3}\b)", "", text, count=0 if is_whole else 1)
    if re.fullmatch(r"\d{1,9}(?:[.,]0+|(?:[.,]\d{1,15})?E\+0\d)", text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    return text if re.fullmatch(r"[\d.]+", text) else cell
