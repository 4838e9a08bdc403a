"""Whatever fails, no acknowledged write is lost, the database is sound and the index catches up."""

import contextlib
import json
import os
import random
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from tests.support.api import HttpCaller
from tests.support.factories import PaperFactory
from tests.support.server import Server
from tests.support.waiting import wait_until


class Writer:
    """Writes notes, and remembers those that the server acknowledged."""

    def __init__(self, server):
        self.server = server
        self.api = server.add_account("Ada")
        with server.database():
            self.paper_id = PaperFactory(title="Marginalia in Medieval Herbals").id
        self.acknowledged = []

    def write(self, body):
        api = HttpCaller(self.server.url)
        headers = {"Authorization": f"Bearer {self.api.token}"}
        reply = api.post("/notes", {"paper_id": self.paper_id, "body": body}, headers=headers)
        if reply.status_code == 201:
            self.acknowledged.append(reply.json()["id"])
        return reply

    @contextlib.contextmanager
    def busy(self):
        """Keeps three writes in flight."""
        stop = threading.Event()
        statuses = set()

        def keep_writing():
            while not stop.wait(0.01):
                with contextlib.suppress(requests.RequestException):
                    statuses.add(self.write("A note about foxglove").status_code)

        with ThreadPoolExecutor() as pool:
            writers = [pool.submit(keep_writing) for _ in range(3)]
            try:
                yield statuses
            finally:
                stop.set()
        for writer in writers:
            writer.result()

    def wait_for_more(self):
        target = len(self.acknowledged) + 20
        wait_until(lambda: len(self.acknowledged) >= target, "more writes")

    def assert_nothing_is_lost(self):
        last = self.write("A note about mandrake").json()["id"]
        stored = self.api.get("/notes", paper_id=self.paper_id).json()["notes"]
        assert set(self.acknowledged) <= {note["id"] for note in stored}
        self.server.wait_for_index()
        found = self.api.get("/notes/search", q="mandrkae").json()
        assert ([hit["id"] for hit in found["hits"]], found["degraded"]) == ([last], False)
        assert (
            self.api.get("/search", q="medeival herbals").json()["hits"][0]["id"] == self.paper_id
        )
        self.server.run("doctor")


def meilisearch_of(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [child for child in children if child.name() == "meilisearch"]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_kill_9_in_mid_write(tmp_path, new_database):
    with Server(tmp_path, own_meilisearch=True, **new_database()) as server:
        writer = Writer(server)
        [meilisearch] = wait_until(lambda: meilisearch_of(server), "Meilisearch")
        with writer.busy():
            writer.wait_for_more()
            server.kill()
        wait_until(lambda: is_gone(meilisearch), "Meilisearch to follow the server")
        server.start()
        writer.assert_nothing_is_lost()


def test_meilisearch_killed_and_its_folder_deleted(tmp_path):
    with Server(tmp_path, own_meilisearch=True) as server:
        writer = Writer(server)
        server.wait_for_index()
        with writer.busy() as statuses:
            writer.wait_for_more()
            [meilisearch] = meilisearch_of(server)
            meilisearch.suspend()
            shutil.rmtree(server.data / "search")
            meilisearch.kill()
            writer.wait_for_more()
        assert statuses == {201}
        writer.assert_nothing_is_lost()


def test_kill_9_in_mid_import(tmp_path, new_database):
    chance, count = random.Random(8), 4000

    def words(n):
        return " ".join("".join(chance.choices("aeioubdgklmnprst", k=7)) for _ in range(n))

    papers = (
        {"title": words(5), "authors": [words(2)], "abstract": words(12)} for _ in range(count)
    )
    content = "\n".join(map(json.dumps, papers))
    with Server(tmp_path, **new_database()) as server:
        writer, admin = Writer(server), server.add_account("Root", admin=True)

        def upload():
            form = {"target": "catalogue", "preview": "false"}
            job = admin.post("/imports", data=form, files={"file": ("a.jsonl", content)}).json()
            return lambda: admin.get(f"/imports/{job['id']}").json()

        def imported():
            return admin.get("/catalogue").json()["papers"] - 1

        with writer.busy():
            upload()
            wait_until(imported, "the first papers", pause=0)
            server.kill()
        server.start()
        again = upload()
        wait_until(lambda: again()["state"] == "done", "the second import")
        assert imported() == count
        writer.assert_nothing_is_lost()


def test_postgres_crashes_and_comes_back(tmp_path, postgres):
    with Server(tmp_path, POSTIL_DATABASE_URL=postgres.new_database()) as server:
        writer = Writer(server)
        with writer.busy() as statuses:
            writer.wait_for_more()
            postgres.stop("immediate")
            try:
                refusal = writer.write("While it is down").json()["error"]
            finally:
                postgres.start()
            writer.wait_for_more()
        assert refusal["message"] == "The database cannot be reached."
        assert statuses <= {201, 503}
        writer.assert_nothing_is_lost()


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "data"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m,mode=700", "tmpfs", disk]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small file system")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_is_named_and_writing_resumes_when_there_is_room(tmp_path, small_disk):
    with Server(tmp_path) as server:
        writer = Writer(server)
        writer.write("Before the disk filled")
        filler = small_disk / "filler"
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(16 * 2**20))

        replies = (writer.write("padding " * 10_000) for _ in range(200))
        refusal = next(reply for reply in replies if not reply.ok)

        assert (refusal.status_code, refusal.json()["error"]["code"]) == (507, "storage_full")
        assert writer.api.get("/notes", paper_id=writer.paper_id).ok
        assert server.run("backup", check=False).stderr.startswith(
            "Error: The server's disk is full"
        )
        subprocess.run(["mount", "-o", "remount,size=2g", small_disk], check=True)
        writer.assert_nothing_is_lost()
