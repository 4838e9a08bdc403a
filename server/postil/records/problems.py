"""The ways in which a file can be unusable, and the limits that readers keep to."""

from postil.records.record import PaperRecord, Skipped

MEGABYTE = 1024 * 1024

MAX_EXPANDED_BYTES = 1024 * MEGABYTE
# Bibliographies shrink about fivefold. The ratio stops a bomb long before the absolute limit does.
MAX_EXPANSION_RATIO = 100
ALWAYS_ALLOWED_BYTES = 32 * MEGABYTE
MAX_RECORD_CHARACTERS = 4_000_000
MAX_DEPTH = 64


def too_long(limit: int) -> str:
    return f"it is longer than the limit of {limit:,} characters for one record"


TOO_LONG = too_long(MAX_RECORD_CHARACTERS)
TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"

Item = PaperRecord | Skipped


class FormatError(Exception):
    """The file as a whole is unusable. The message is a sentence fit to show."""


class UnusableError(Exception):
    """Raised by a reader, which does not know the file's name: a clause that says what is wrong."""


class Malformed(Skipped):
    """A record whose syntax is broken. A file that holds nothing else is refused."""

    __slots__ = ()
