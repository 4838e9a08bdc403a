"""One real Meilisearch for all the tests of a process.

Each database names its indexes after itself, so any number of test servers can share it.
"""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest

from postil.models.search import INDEX_KINDS
from postil.search import indexer
from postil_search.meili.process import Process
from tests.support.provision import require


@cache
def shared_meilisearch():
    """Its address, with `url` and `key`. It starts on first use and ends with this process."""
    program = require("meilisearch")
    folder = Path(tempfile.mkdtemp(prefix="postil-meilisearch-"))
    process = Process(program, folder)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(process.stop)
    assert process.wait_until_up(), (folder / "meilisearch.log").read_text()
    return process.address


def meilisearch_environment():
    """The variables that point a Postil process at the shared Meilisearch."""
    address = shared_meilisearch()
    return {"POSTIL_MEILI_URL": address.url, "POSTIL_MEILI_KEY": address.key}


@pytest.fixture
def index(app, configure):
    """Gives the in-process app the shared Meilisearch. Call `index()` to empty the queue.

    Without this fixture the app searches its database, and says that it is degraded.
    """
    configure(**meilisearch_environment())
    app.extensions.pop("postil.search", None)

    def catch_up():
        while sum(map(indexer.advance, INDEX_KINDS)):
            pass

    catch_up()
    yield catch_up
    for kind in INDEX_KINDS:
        if found := indexer.usable_index(kind):
            found.drop()
