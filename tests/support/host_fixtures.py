"""A tab in each browser, with a paired extension and an empty library. A pytest plugin."""

import pytest

from tests.support.extension import Profile
from tests.support.firefox import Firefox
from tests.support.host_pages import ChromiumTab, FirefoxTab


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def shared_tab(request, server, playwright):
    in_firefox = request.param == "firefox"
    with Firefox() if in_firefox else Profile(playwright) as extension:
        extension.pair(server.add_account(request.param, admin=True))
        yield FirefoxTab(extension) if in_firefox else ChromiumTab(extension)


@pytest.fixture
def tab(shared_tab):
    yield shared_tab
    changes = [
        *(("note.delete", {"id": n["id"], "base_body": n["body"]}) for n in shared_tab.notes()),
        *(("reading.set", {"paper_id": p["id"], "status": None}) for p in shared_tab.saved()),
    ]
    if changes:
        shared_tab.extension.call("mutate", [{"name": n, "args": args} for n, args in changes])
