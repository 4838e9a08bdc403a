"""The PDFs of backups. All the backups in one folder share one copy of each."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from postil.files.store import FolderStore, MissingContentError, Store, current_store, hash_of

FOLDER = "postil-files"
_SQLITE_HEADER = b"SQLite format 3\0"


def store_beside(backup: Path) -> FolderStore:
    return FolderStore(backup.parent / FOLDER)


def sizes_in(backup: Path) -> dict[str, int]:
    """Of the PDFs that a backup refers to, by hash."""
    with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?immutable=1", uri=True)) as copy:
        if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'files'").fetchone():
            return {}
        return dict(copy.execute("SELECT sha256, size FROM files WHERE sha256 IS NOT NULL"))


def lacking(store: Store, wanted: dict[str, int]) -> list[str]:
    held = store.sizes() if wanted else {}
    return [sha256 for sha256, size in wanted.items() if held.get(sha256) != size]


def copy_missing(wanted: dict[str, int], source: Store, target: Store) -> list[str]:
    """Returns those that the source lacks too, or has only in a damaged form."""
    return [sha256 for sha256 in lacking(target, wanted) if not _copy(sha256, source, target)]


def _copy(sha256: str, source: Store, target: Store) -> bool:
    with suppress(MissingContentError), source.open(sha256) as content:
        if hash_of(content) == sha256:
            content.seek(0)
            target.put(sha256, content)
            return True
    return False


def back_up_files(backup: Path) -> None:
    copy_missing(sizes_in(backup), current_store(), store_beside(backup))


def delete_unused_beside(backup: Path) -> None:
    """Spares whatever any database in the folder refers to, under whatever name."""
    store = store_beside(backup)
    unused = set(store.sizes())
    try:
        for other in _databases_in(backup.parent) if unused else ():
            unused -= sizes_in(other).keys()
    except (OSError, sqlite3.Error):
        return
    for sha256 in unused:
        store.delete(sha256)


def _databases_in(folder: Path) -> Iterable[Path]:
    for path in filter(Path.is_file, folder.iterdir()):
        with path.open("rb") as file:
            if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
                yield path
