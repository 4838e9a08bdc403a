"""Remarks and descriptions, which any editor may change while another does."""

import re

from postil.core.errors import TooLargeError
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
    if _says(first, second):
        return first
    return second if _says(second, first) else f"{first}\n\n{second}"


def check_joinable(first: str, second: str) -> None:
    """A longer remark could be neither edited, nor imported, nor sent back after a restore."""
    if first and second and len(joined(first, second)) > TEXT_CHARACTERS:
        raise TooLargeError(
            f"A paper is on both lists, and its two remarks are over {TEXT_CHARACTERS:,} "
            "characters together. Shorten one first."
        )


def _says(text: str, part: str) -> bool:
    """In whole words, since "unclear" does not say "clear"."""
    return not part or re.search(rf"(?<!\w){re.escape(part)}(?!\w)", text) is not None
