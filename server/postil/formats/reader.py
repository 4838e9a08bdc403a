"""Opens a file and starts the reader that its content calls for."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from postil.formats.archives import open_expanded, size_of
from postil.formats.decoding import Encoding
from postil.formats.detect import recognise
from postil.records.problems import FormatError, Item, Malformed, UnusableError
from postil.records.record import PaperRecord

# A file that starts with this many broken records, and no sound one, is not worth reading on.
MOST_LEADING_FAILURES = 1000


@dataclass(frozen=True)
class ParsedFile:
    format: str
    records: Iterator[Item]
    progress: Callable[[], float]  # from 0 to 1
    name: str = ""
    encoding: Encoding | None = None


def read(path: Path, name: str, encoding: str | None = None) -> ParsedFile:
    """Starts to read a file. `name` is what its owner calls it.

    The file is closed once `records` is used up or dropped. A fault that lies deep in the file,
    such as a line past the limit, raises FormatError from `records`.
    """
    with ExitStack() as cleanup:
        try:
            file = open_expanded(path, cleanup)
            size = size_of(file)
            records, format_name, used = recognise(file, name, encoding, cleanup)
            opening = _until_first_paper(records)
        except UnusableError as error:
            raise _refusal(name, error) from None
        rest = _closing(chain(opening, records), cleanup.pop_all(), name)
    next(rest)  # A generator runs its clean-up only if it has been started.
    return ParsedFile(
        format_name(),
        (item for item in rest if item),
        lambda: 1.0 if file.closed else min(file.tell() / size, 1.0),
        name,
        used,
    )


def _until_first_paper(records: Iterator[Item]) -> list[Item]:
    opening: list[Item] = []
    for item in records:
        opening.append(item)
        if isinstance(item, PaperRecord) or len(opening) == MOST_LEADING_FAILURES:
            break
    broken = next((item for item in opening if isinstance(item, Malformed)), None)
    if broken and not isinstance(opening[-1], PaperRecord):
        raise UnusableError(f"{broken.where}: {broken.reason}")
    return opening


def _closing(records: Iterator[Item], cleanup: ExitStack, name: str) -> Iterator[Item | None]:
    with cleanup:
        yield None
        try:
            yield from records
        except UnusableError as error:
            raise _refusal(name, error) from None


def _refusal(name: str, error: UnusableError) -> FormatError:
    return FormatError(f"Cannot import {name}: {error}.")
