"""Alembic migrations, applied whenever the database is opened."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from postil.db import db, writing
from postil.errors import SetupError


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def current_revision() -> str | None:
    return MigrationContext.configure(db.session.connection()).get_current_revision()


def upgrade() -> None:
    known = known_revisions()
    if current_revision() == known[0]:
        return
    # One transaction under the writers' lock: of several starting servers, one migrates.
    with writing():
        if current_revision() not in (None, *known):
            raise SetupError("A newer Postil wrote this database. Upgrade Postil to open it.")
        config = _config()
        config.attributes["connection"] = db.session.connection()
        command.upgrade(config, "head")
