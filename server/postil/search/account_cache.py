"""Keeps what searches read of an account's library, for as long as none of its spaces changes."""

import threading
from collections.abc import Callable, Mapping, Sized
from typing import Any, TypeVar

from cachetools import TTLCache
from flask import current_app

T = TypeVar("T", bound=Sized)
# The account's id, and each of its spaces with its version.
LibraryVersion = tuple[str, frozenset[tuple[str, int]]]

_MOST_IDS = 300_000  # for all accounts, at about 100 bytes each
# A restored database can reach the same versions by other changes, so nothing is kept for long.
_SECONDS = 120
_lock = threading.Lock()


def cached(version: LibraryVersion, name: str, load: Callable[[], T]) -> T:
    """What `load` gives for this version. It is shared, so it must not be changed."""
    key, cache = (version[0], name), _cache()
    with _lock:
        kept: tuple[LibraryVersion, T] | None = cache.get(key)
    if kept and kept[0] == version:
        return kept[1]
    entry = version, load()
    if _size(entry) <= _MOST_IDS:
        with _lock:
            cache[key] = entry
    return entry[1]


def _cache() -> "TTLCache[tuple[str, str], Any]":
    if "postil.libraries" not in current_app.extensions:
        current_app.extensions["postil.libraries"] = TTLCache(_MOST_IDS, _SECONDS, getsizeof=_size)
    cache: TTLCache[tuple[str, str], Any] = current_app.extensions["postil.libraries"]
    return cache


def _size(entry: tuple[LibraryVersion, Sized]) -> int:
    (_, spaces), value = entry
    groups = value.values() if isinstance(value, Mapping) else ()
    return len(spaces) + len(value) + sum(len(one) for one in groups if isinstance(one, set))
