"""Puts a backup in the database's place, in one transaction, so servers may keep running."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, delete, select, update
from sqlalchemy.exc import DatabaseError

from postil.changes.checkpoints import begin_epoch
from postil.changes.log import poke_account
from postil.core import migrations
from postil.core.db import db, is_sqlite, now, writing
from postil.core.errors import InvalidError, SetupError
from postil.core.server_lock import is_serving
from postil.core.settings import current_settings
from postil.files.cleanup import backup_lock, delete_content
from postil.files.store import current_store
from postil.jobs import queue
from postil.models.accounts import Account, Pairing, PasswordLink, Token
from postil.models.lists import ListLink
from postil.models.notifications import EmailSubscription, TeamChat
from postil.models.teams import Invitation
from postil.models.zotero import ZoteroLink
from postil.operations.backup import back_up_database
from postil.operations.backup_files import back_up_files, copy_missing, sizes_in, store_beside
from postil.operations.copying import replace_rows, snapshot, sqlite_file
from postil.operations.integrity import damage
from postil.operations.postgres import check_encoding


def restore(backup: Path) -> Path:
    """Returns the file that keeps what was replaced."""
    check_encoding()
    with _current_copy_of(backup) as engine, snapshot(engine) as source, backup_lock():
        wanted = sizes_in(backup)
        copy_missing(wanted, store_beside(backup), current_store())
        damaged = _set_aside_if_damaged()
        migrations.migrate(db.engine)
        with writing():
            replaced = damaged or back_up_database("before-restore")
            replace_rows(source, db.session.connection())
            _withdraw_access()
        if not damaged:
            back_up_files(replaced)
            queue.add(delete_content.name, sizes_in(replaced).keys() - wanted.keys())
    return replaced


def _withdraw_access() -> None:
    """The backup may hold tokens and links that were revoked after it."""
    for model in (Token, PasswordLink, Pairing):
        db.session.execute(delete(model))
    suspend_links()
    begin_epoch()
    for account_id in db.session.scalars(select(Account.id)).all():
        poke_account(account_id)


@contextmanager
def _current_copy_of(backup: Path) -> Iterator[Engine]:
    """Checks and migrates a copy. The backup itself is never written to."""
    with tempfile.TemporaryDirectory(prefix=".restoring-", dir=current_settings().data) as scratch:
        engine = sqlite_file(Path(shutil.copyfile(backup, Path(scratch) / "backup.db")))
        try:
            with engine.connect() as connection:
                usable = migrations.revision_of(connection) is not None
        except DatabaseError:
            usable = False
        if not usable or damage(engine):
            raise InvalidError(f"{backup} is damaged, or is not a Postil backup.")
        migrations.migrate(engine)
        yield engine


def _set_aside_if_damaged() -> Path | None:
    if not is_sqlite() or not damage(db.engine):
        return None
    if is_serving(current_settings()):
        raise SetupError("The database is damaged. Stop the server, then restore.")
    db.engine.dispose()
    live = db.engine.url.database or ""
    aside = f"{live}.damaged-{now():%Y%m%d-%H%M%S}"
    for suffix in ("", "-wal", "-shm"):
        if Path(live + suffix).exists():
            Path(live + suffix).rename(aside + suffix)
    return Path(aside)


def suspend_links() -> None:
    """After a restore, nobody can tell which links and addresses were withdrawn since."""
    with writing():
        for model in (Invitation, ListLink, EmailSubscription, TeamChat, ZoteroLink):
            db.session.execute(update(model).values(suspended=True))
