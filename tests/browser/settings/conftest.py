"""One server for the settings pages' tests. Each test has its own people."""

import pytest

from tests.support.mail import Mailbox
from tests.support.server import Server
from tests.support.services import Services
from tests.support.web import open_signed_in


@pytest.fixture(scope="session")
def services():
    with Services() as running:
        yield running


@pytest.fixture(scope="session")
def mailbox():
    with Mailbox() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory, services, mailbox):
    outside = {
        "POSTIL_SOURCES_GATEWAY": services.url,
        "POSTIL_CHAT_HOSTS": services.url.removeprefix("http://"),
    }
    with Server(tmp_path_factory.mktemp("site"), **outside, **mailbox.settings) as server:
        yield server


@pytest.fixture
def visit(site, new_page):
    def open_as(caller, path, **options):
        page = new_page(service_workers="block", **options)
        return open_signed_in(page, site, path, caller.get("/me").json()["name"])

    return open_as
