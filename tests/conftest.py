import gc

import pytest
from hypothesis import HealthCheck, settings

from postil.accounts import tokens
from postil.app import create_app
from postil.core.db import Model, db, writing
from postil.core.settings import Settings
from tests.support.api import AppCaller
from tests.support.factories import AccountFactory
from tests.support.postgres import Postgres
from tests.support.provision import require

pytest_plugins = ["tests.support.browser", "tests.support.extension", "tests.support.meili"]

# These go first, or one worker would still be busy with them when the other had finished.
LONG_RUNNING = (
    "tests/simulation/",
    "tests/packaging/",
    "tests/server/api/test_openapi.py",
    "tests/server/operations/",
    "tests/release/",
)

# What can differ on PostgreSQL: locks, jobs, migrations, and statements that are written for each
# database. With --everything, it runs every test that has a database.
ON_POSTGRES = (
    "tests/release/test_backup_and_export.py",
    "tests/release/test_data_folder.py",
    "tests/release/test_shared_records.py",
    "tests/server/admin/",
    "tests/server/api/test_bad_requests.py",
    "tests/server/files/",
    "tests/server/imports/test_jobs.py",
    "tests/server/jobs/",
    "tests/server/notifications/",
    "tests/server/operations/test_backups.py::test_a_restore_brings_back",
    "tests/server/operations/test_postgres.py",
    "tests/server/papers/",
    "tests/server/search/test_filters.py",
    "tests/server/search/test_indexing.py",
    "tests/server/sources/test_client.py",
    "tests/server/sync/",
    "tests/server/test_migrations.py",
    "tests/server/test_transactions.py",
    "tests/server/zotero/",
    "tests/simulation/test_simulation.py::test_the_same_holds_when_requests_overlap",
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.addoption("--everything", action="store_true", help="on PostgreSQL too")


def pytest_sessionstart():
    from tests.support.server import Server  # It imports a plugin, which pytest must load first.

    Server.may_fork = True


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL repeats only the tests that can differ there."""
    items.sort(key=lambda item: not item.nodeid.startswith(LONG_RUNNING))
    # Last, since their shared servers take CPU time from then on.
    items.sort(key=lambda item: item.nodeid.startswith("tests/browser/"))
    for item in items:
        if item.nodeid.startswith("tests/browser/"):
            # A busy machine can drop a real key or click. The summary names each such test.
            item.add_marker(pytest.mark.flaky(reruns=1))
    if config.getoption("database") == "postgres":
        chosen = "" if config.getoption("everything") else ON_POSTGRES
        items[:] = [
            item
            for item in items
            if "new_database" in item.fixturenames and item.nodeid.startswith(chosen)
        ]


def pytest_collection_finish():
    """What is imported by now lives for ever, so the collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(5000)


@pytest.fixture(scope="session")
def postgres():
    with Postgres(require("postgres")) as running:
        yield running


@pytest.fixture(scope="session")
def new_database(request):
    """Gives the settings for an empty database of the kind under test."""
    if request.config.getoption("database") == "sqlite":
        return dict
    running = request.getfixturevalue("postgres")
    return lambda: {"POSTIL_DATABASE_URL": running.new_database()}


@pytest.fixture(scope="session")
def _shared_app(tmp_path_factory, new_database):
    return create_app(Settings(tmp_path_factory.mktemp("data"), new_database()))


@pytest.fixture
def app(_shared_app):
    """An app with an empty database and no background work, inside its context.

    What a test puts into `app.extensions` or changes with `configure` is undone afterwards.
    """
    extensions = dict(_shared_app.extensions)
    with _shared_app.app_context():
        yield _shared_app
        with writing():
            for table in reversed(Model.metadata.sorted_tables):
                db.session.execute(table.delete())
    _shared_app.extensions.clear()
    _shared_app.extensions.update(extensions)


@pytest.fixture
def configure(app):
    """configure(POSTIL_FETCHING="off") changes the running app's settings."""

    def change(**variables):
        app.extensions["postil.settings"] = app.extensions["postil.settings"].changed(**variables)

    return change


@pytest.fixture
def api_for(app):
    """Gives a caller for an account, or an anonymous one for None."""

    def caller(account):
        if account is None:
            return AppCaller(app)
        return AppCaller(app, account.id, tokens.issue(account, "api", "Tests")[1])

    return caller


@pytest.fixture
def account(app):
    return AccountFactory()


@pytest.fixture
def api(api_for, account):
    return api_for(account)


@pytest.fixture
def admin_api(api_for):
    return api_for(AccountFactory(admin=True))


@pytest.fixture
def anonymous(api_for):
    return api_for(None)


@pytest.fixture(scope="module")
def server(tmp_path_factory, new_database):
    """A real server that one file's tests share."""
    from tests.support.server import Server  # It imports a plugin, which pytest must load first.

    with Server(tmp_path_factory.mktemp("server"), **new_database()) as running:
        yield running
