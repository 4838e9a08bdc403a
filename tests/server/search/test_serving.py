"""Search in a real server, which looks after its own Meilisearch."""

import os
from concurrent.futures import ThreadPoolExecutor, wait

import psutil

from postil.search.diagnosis import diagnose
from tests.support.factories import PaperFactory
from tests.support.server import Server
from tests.support.waiting import wait_until


def is_alive(process):
    """In a container, nobody may be there to reap it."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_reindexing_leaves_no_gap_and_kill_9_leaves_no_meilisearch(tmp_path, new_database):
    with Server(tmp_path, own_meilisearch=True, **new_database()) as server:
        reader = server.add_account("reader")
        with server.database():
            PaperFactory(title="Tracking Glaciers")
        server.wait_for_index()
        with ThreadPoolExecutor(1) as pool:
            reindexing = pool.submit(server.run, "reindex")
            while not reindexing.done():
                reply = reader.get("/search", q="glaceirs").json()
                assert (reply["total"], reply["degraded"]) == (1, False)
                wait([reindexing], timeout=0.05)
        assert "Indexed 1 paper." in reindexing.result().stdout

        children = psutil.Process(server.process.pid).children(recursive=True)
        assert "meilisearch" in [child.name() for child in children]
        server.kill()
        wait_until(lambda: not any(map(is_alive, children)), "Meilisearch to end")
        assert "Indexed 1 paper." in server.run("reindex").stdout


def test_a_truncated_index_fails_the_doctor_and_heals_by_itself(tmp_path):
    server = Server(tmp_path, own_meilisearch=True)
    with server:
        reader = server.add_account("reader")
        with server.database():
            PaperFactory(title="Tracking Glaciers")
        server.wait_for_index()
    for file in server.data.glob("search/*/data.ms/indexes/*/data.mdb"):
        os.truncate(file, file.stat().st_size // 2)
    with server.database():
        ((level, text),) = diagnose()
    assert (level, "damaged" in text) == ("problem", True)
    with server:
        server.wait_for_index()
        reply = reader.get("/search", q="glaceirs").json()
        assert (reply["total"], reply["degraded"]) == (1, False)
        with server.database():
            assert {level for level, _ in diagnose()} == {"ok"}


def test_with_no_meilisearch_to_be_had_it_says_how_to_get_one_and_still_searches(tmp_path):
    nowhere = {"PATH": "", "POSTIL_CACHE": str(tmp_path), "POSTIL_MEILI_INSTALL": "off"}
    with Server(tmp_path, own_meilisearch=True, **nowhere) as server:
        reader = server.add_account("reader")
        with server.database():
            PaperFactory(title="Tracking Glaciers")
        reply = reader.get("/search", q="glaciers").json()
        assert (reply["total"], reply["degraded"]) == (1, True)
        assert "Put a meilisearch program on PATH" in server.log.read_text()
