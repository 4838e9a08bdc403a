"""A backup is one SQLite file, whichever database it was taken from, with its PDFs beside it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from postil.core import migrations
from postil.core.db import db, is_sqlite, now
from postil.core.errors import SetupError, UnavailableError
from postil.core.settings import current_settings
from postil.files.cleanup import backup_lock
from postil.operations.backup_files import back_up_files, delete_unused_beside
from postil.operations.copying import replace_rows, snapshot, sqlite_file

Occasion = Literal["manual", "daily", "before-migration", "before-restore"]


def backups(occasion: Occasion | Literal["*"] = "*") -> list[Path]:
    """Oldest first."""
    return sorted(
        current_settings().backup_folder.glob(f"postil-????????-??????-???-{occasion}.db")
    )


def last_backup_time(occasion: Occasion | Literal["*"] = "*") -> datetime | None:
    made = backups(occasion)
    return datetime.fromtimestamp(made[-1].stat().st_mtime, UTC) if made else None


def back_up(occasion: Occasion, destination: Path | None = None) -> Path:
    """`destination` is a folder or a new file."""
    with backup_lock():
        # The notes come first, so that a fault in the storage for PDFs cannot cost their backup.
        backup = back_up_database(occasion, destination)
        try:
            back_up_files(backup)
        except (UnavailableError, OSError) as error:
            raise SetupError(f"{backup} was written, but not all its PDFs. {error}") from error
        if occasion == "daily":
            delete_unused_beside(backup)
    return backup


def back_up_database(occasion: Occasion, destination: Path | None = None) -> Path:
    """The file appears whole or not at all."""
    if destination is None:
        destination = current_settings().backup_folder
        destination.mkdir(mode=0o700, parents=True, exist_ok=True)
    if destination.is_dir():
        destination /= f"postil-{now().strftime('%Y%m%d-%H%M%S-%f')[:-3]}-{occasion}.db"
    if destination.exists():
        raise SetupError(f"{destination} exists already. Choose another name.")
    if not destination.parent.is_dir():
        raise SetupError(f"The folder {destination.parent} does not exist.")
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=destination.parent) as scratch:
        partial = Path(scratch) / "backup.db"
        partial.touch(mode=0o600)
        _write(partial)
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(destination)
    if occasion == "daily":
        for old in backups("daily")[: -current_settings().daily_backups]:
            old.unlink(missing_ok=True)
    return destination


def _write(path: Path) -> None:
    if is_sqlite():
        with closing(sqlite3.connect(db.engine.url.database or "")) as live:
            live.execute("VACUUM INTO ?", [str(path)])
        return
    copy = sqlite_file(path)
    with snapshot(db.engine) as source:
        migrations.migrate(copy, migrations.revision_of(source))
        with snapshot(copy) as target:
            replace_rows(source, target)
            target.commit()
