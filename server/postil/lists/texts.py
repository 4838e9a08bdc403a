"""Remarks and descriptions, which any editor may change while another does."""

from postil.errors import TooLargeError
from postil.notes.merge import merge_keeping_both

TEXT_CHARACTERS = 20_000


def edited(current: str, incoming: str, base: str | None) -> str:
    """Without the text that the edit started from, the edit simply replaces what is there."""
    merged = incoming if base is None else merge_keeping_both(base, current, incoming)
    if len(merged) > TEXT_CHARACTERS:
        raise TooLargeError(
            f"Together with someone else's edit, the text is over {TEXT_CHARACTERS:,} characters."
        )
    return merged


def joined(first: str, second: str) -> str:
    """The remarks of two entries that have become one."""
    if second in first:
        return first
    return second if first in second else f"{first}\n\n{second}"
