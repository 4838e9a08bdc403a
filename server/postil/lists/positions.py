"""Fractional keys, which order a list so that moving one entry rewrites no other."""

import re

from fractional_indexing import FIError, generate_n_keys_between, validate_order_key

MAX_POSITION_LENGTH = 1000
_KEY_SHAPE = re.compile(r"[A-Za-z][0-9A-Za-z]+")


def is_position(text: str) -> bool:
    """A malformed key would stop every member's client from placing an entry next to it."""
    if len(text) > MAX_POSITION_LENGTH or not _KEY_SHAPE.fullmatch(text):
        return False
    try:
        validate_order_key(text)
    except FIError:
        return False
    return True


def positions_after(last: str | None, count: int) -> list[str]:
    """Ascending keys that follow `last`, which is None for an empty list."""
    positions: list[str] = generate_n_keys_between(last, None, count)
    return positions
