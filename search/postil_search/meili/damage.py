"""Tells whether Meilisearch's folder is damaged, without starting Meilisearch.

Its database files never shrink. One that is smaller than it once was has been cut short, as by a
full disk or an interrupted copy, and Meilisearch would die on reading the missing part.
"""

import json
from contextlib import suppress
from pathlib import Path

_SIZES, _MARK = "sizes.json", "damaged"


def is_damaged(folder: Path) -> bool:
    recorded = _recorded(folder)
    return is_marked(folder) or any(
        size < recorded.get(name, 0) for name, size in _sizes(folder).items()
    )


def is_marked(folder: Path) -> bool:
    return (folder / _MARK).exists()


def mark(folder: Path) -> None:
    with suppress(FileNotFoundError):
        (folder / _MARK).touch()


def record_sizes(folder: Path) -> None:
    if is_damaged(folder):
        mark(folder)
    elif (sizes := _sizes(folder)) != _recorded(folder):
        with suppress(OSError):  # A full disk must not stop searches.
            (folder / _SIZES).write_text(json.dumps(sizes))


def _recorded(folder: Path) -> dict[str, int]:
    try:
        return dict(json.loads((folder / _SIZES).read_bytes()))
    except (OSError, ValueError):
        return {}


def _sizes(folder: Path) -> dict[str, int]:
    sizes = {}
    with suppress(FileNotFoundError):  # An index may be deleted meanwhile.
        for file in folder.glob("data.ms/**/data.mdb"):
            sizes[file.parent.name] = file.stat().st_size
    return sizes
