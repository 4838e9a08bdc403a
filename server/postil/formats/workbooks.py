"""Reads the sheets of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from itertools import chain, islice
from typing import IO, Any

from postil.formats.archives import check_expansion, size_of
from postil.formats.tables import NO_HEADER, ROWS_ABOVE_HEADER, Row, header_score, read_table
from postil.records.problems import MEGABYTE, Item, UnusableError
from postil.records.record import Skipped

ZIP_MAGIC = b"PK\x03\x04"
# A workbook's strings are held in memory, so it may expand less than an archive may.
MAX_WORKBOOK_BYTES = 256 * MEGABYTE
MOST_ROWS = 1_048_576
MOST_COLUMNS = 256


def read_workbook(file: IO[bytes]) -> Iterator[Item]:
    try:
        yield from _read_sheets(file)
    except UnusableError:
        raise
    # openpyxl has no error of its own: a damaged part raises whatever its parser trips over.
    except Exception as error:
        raise UnusableError("the workbook is damaged or cut short") from error


def _read_sheets(file: IO[bytes]) -> Iterator[Item]:
    import openpyxl  # It takes a quarter of a second to load, which every command would pay.

    _check_archive(file)
    with warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    without_header = []
    found = False
    for sheet in workbook.worksheets:
        rows = _rows(sheet)
        top = list(islice(rows, ROWS_ABOVE_HEADER))
        scores = [header_score(row.cells) for row in top]
        if any(scores):
            found = True
            yield from read_table(chain(top[scores.index(max(scores)) :], rows))
        elif top:
            without_header.append(Skipped(f"sheet “{sheet.title}”", NO_HEADER))
    if not found:
        raise UnusableError(NO_HEADER if without_header else "it is empty")
    yield from without_header


def _check_archive(file: IO[bytes]) -> None:
    size = size_of(file)
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise UnusableError(
                "it is a zip archive but not an xlsx workbook or a Zotero RDF export,"
                " so expand it first"
            )
        # zipfile never yields more than the size that a member declares.
        expanded = sum(member.file_size for member in archive.infolist())
        check_expansion(size, expanded, MAX_WORKBOOK_BYTES)


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs declare a sheet to be one cell.
    rows = sheet.iter_rows(values_only=True, max_col=MOST_COLUMNS)
    for number, cells in enumerate(islice(rows, MOST_ROWS), 1):
        if any(cells):
            texts = [cell.isoformat() if isinstance(cell, date) else cell for cell in cells]
            yield Row(f"sheet “{sheet.title}”, row {number}", texts)
