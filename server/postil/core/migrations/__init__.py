"""Alembic migrations, applied whenever the database is opened."""

from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from postil.core.errors import SetupError
from postil.core.write_locks import lock_writers_out

FOLDER = Path(__file__).parent


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def migrate(
    engine: Engine, to: str | None = None, before: Callable[[], object] = lambda: None
) -> None:
    """All or nothing, under the writers' lock: of several starting servers, one migrates.

    `before` is called if there are tables to change.
    """
    known = known_revisions()
    target = to or known[0]
    with engine.connect() as connection:
        if revision_of(connection) == target:
            return
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by copying and dropping it, which must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()
        lock_writers_out(connection)
        revision = revision_of(connection)
        if revision not in (None, *known):
            raise SetupError("A newer Postil wrote this database. Upgrade Postil to open it.")
        if revision not in (None, target):
            before()
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, target)
        connection.commit()
