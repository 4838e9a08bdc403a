import itertools

import pytest

from postil.records.record import PaperRecord
from tests.support.papers import catalogue
from tests.support.server import Server


@pytest.fixture(scope="session")
def sync_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sync")) as server:
        yield server


@pytest.fixture(scope="session")
def paper_id(sync_server):
    record = PaperRecord(
        "Moss Growth on Quiet Stones", ["Ada Okafor"], "We watch moss.", links=["arxiv:2401.90001"]
    )
    with sync_server.database():
        return catalogue(record)[0].id


@pytest.fixture(scope="session")
def new_writer(sync_server):
    numbers = itertools.count(1)

    def make():
        name = f"writer{next(numbers)}"
        caller = sync_server.add_account(name)
        caller.name = name
        return caller

    return make


@pytest.fixture
def writer(new_writer):
    return new_writer()
