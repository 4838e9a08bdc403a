"""What a release wrote must open whole in every later one."""

import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from postil.accounts.service import find_by_name
from postil.core import migrations
from postil.core.db import Model
from postil.operations.copying import sqlite_file
from postil.operations.restore import restore
from tests.support.account_export import data_in, export
from tests.support.data import ROOT
from tests.support.papers import import_file

RELEASES = sorted((ROOT / "tests" / "fixtures" / "released").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def backup(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as connection:
        connection.executescript((release / "backup.sql").read_text(encoding="utf-8"))
    return tmp_path / "backup.db"


def assert_holds_all_of(exported, released):
    """A later release may add fields and lines."""
    present = [json.loads(line) for line in data_in(exported)]
    for line in map(json.loads, data_in(released)):
        assert any(other | line == other for other in present), line


def test_its_database_migrates_to_the_present_models(app, backup):
    engine = sqlite_file(backup)
    migrations.migrate(engine)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Model.metadata) == []


def test_its_backup_restores(release, backup, api_for):
    released = (release / "account.jsonl").read_bytes()
    restore(backup)
    account = find_by_name(json.loads(released.splitlines()[0])["account"])
    assert_holds_all_of(export(api_for(account)), released)


def test_its_account_export_imports(release, api):
    released = (release / "account.jsonl").read_bytes()
    import_file(api, released)
    assert_holds_all_of(export(api), released)
