import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from postil.accounts.service import create_account, find_by_name
from postil.core import migrations
from postil.core.db import Model, db, writing
from postil.core.errors import SetupError
from postil.core.settings import Settings
from postil.operations.backup import backups
from postil.operations.database import open_database
from postil.operations.restore import restore

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = {head!r}

def upgrade():
    op.add_column("accounts", sa.Column("motto", sa.String()))
    {ending}
"""


@pytest.fixture
def settings(tmp_path, new_database):
    return Settings(tmp_path / "data", new_database())


@pytest.fixture
def release(settings, tmp_path, monkeypatch):
    """Makes an account with today's Postil, and then gives Postil one more migration."""

    def add_migration(ending=""):
        with open_database(settings).app_context():
            create_account("Ada")
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        script = NEXT_RELEASE.format(head=migrations.known_revisions()[0], ending=ending)
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(migrations, "FOLDER", folder)

    return add_migration


def has_motto():
    return "motto" in [column["name"] for column in inspect(db.engine).get_columns("accounts")]


def test_the_migrations_build_what_the_models_describe(app):
    context = MigrationContext.configure(db.session.connection())
    assert compare_metadata(context, Model.metadata) == []


def test_servers_that_start_together_migrate_once_after_one_backup(settings, release):
    release()
    with ThreadPoolExecutor() as pool:
        apps = list(pool.map(open_database, [settings] * 3))
    with apps[0].app_context():
        assert has_motto()
        assert len(backups("before-migration")) == 1


def test_a_backup_of_an_older_release_restores(settings, release):
    release()
    with open_database(settings).app_context():
        create_account("Later")
        restore(backups("before-migration")[0])
        assert (bool(find_by_name("Ada")), find_by_name("Later")) == (True, None)


def test_a_failed_migration_changes_nothing(settings, release):
    release(ending="1 / 0")
    with pytest.raises(ZeroDivisionError):
        open_database(settings)
    with open_database(settings, migrate=False).app_context():
        assert not has_motto()


def test_a_database_from_a_newer_release_is_refused(settings):
    with open_database(settings).app_context(), writing():
        db.session.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(SetupError, match="A newer Postil"):
        open_database(settings)
