"""`postil serve --workers` and `--role`."""

import io
import socket
import time
from contextlib import ExitStack, suppress

import orjson
import psutil
import pytest
import requests

from postil.core.errors import SetupError
from postil.core.settings import Settings
from postil.serving.listener import listen
from tests.support.factories import PaperFactory
from tests.support.server import Server
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    server = Server(folder, own_meilisearch=True, POSTIL_METRICS_TOKEN="scraper")
    server.start("--workers", "2")
    yield server
    server.stop()


def descendants(server, word):
    found = []
    for process in psutil.Process(server.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if word in (process.name(), *process.cmdline()):
                found.append(process)
    return found


def workers(server):
    return descendants(server, "--multiprocessing-fork")


def test_connections_are_spread_over_the_workers_and_the_metrics_count_them_all(server):
    def held_by(worker):
        return sum(
            one.laddr.port == server.port and bool(one.raddr) for one in worker.net_connections()
        )

    with ExitStack() as stack:
        for _ in range(100):
            session = stack.enter_context(requests.Session())
            assert session.get(f"{server.url}/api/v1/server", timeout=60).ok
        # By chance, one has fewer once in five million runs.
        assert min(map(held_by, workers(server))) >= 25

    metrics = requests.get(f"{server.url}/metrics", headers={"Authorization": "Bearer scraper"})
    assert 'count{method="GET",route="/api/v1/server",status="200"} 100.0' in metrics.text
    assert "postil_lock_wait_seconds_count" in metrics.text
    assert metrics.text.count("# TYPE postil_index_pending") == 1


def test_dead_workers_are_replaced_and_meilisearch_goes_on(server):
    server.wait_for_index()
    killed, meilisearch = workers(server), descendants(server, "meilisearch")
    for worker in killed:
        worker.kill()

    wait_until(lambda: not any(map(is_alive, killed)), "their end")
    with pytest.raises(SetupError, match="is in use"):  # Meanwhile nobody can take the port.
        listen("127.0.0.1", server.port)
    wait_until(lambda: len(list(filter(is_listening, workers(server)))) == 2, "two new workers")
    assert requests.get(f"{server.url}/api/v1/server", timeout=120).ok
    assert len(meilisearch) == 1
    assert descendants(server, "meilisearch") == meilisearch


def test_a_stop_finishes_a_request_under_way_and_leaves_no_process(server):
    api = server.add_account("Ada")
    with server.database():
        body = orjson.dumps({"paper_id": PaperFactory().id, "body": "Said at the last moment"})
    head = (
        f"POST /api/v1/notes HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {api.token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        "Expect: 100-continue\r\n\r\n"
    )
    everything = psutil.Process(server.process.pid).children(recursive=True)
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(head.encode())
        assert b" 100 " in connection.recv(100)
        server.process.terminate()
        wait_until(lambda: len(workers(server)) < 2, "the idle worker to stop")
        connection.sendall(body)
        assert b" 201 " in connection.recv(100)

    assert server.process.wait(60) == 0
    wait_until(lambda: not any(map(is_alive, everything)), "every process to end")


def test_workers_end_when_their_parent_is_killed(server):
    server.start("--workers", "2")
    everything = psutil.Process(server.process.pid).children(recursive=True)
    server.kill()
    wait_until(lambda: not any(map(is_alive, everything)), "every process to end")


def is_listening(process):
    return any(one.status == psutil.CONN_LISTEN for one in process.net_connections())


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_the_web_role_leaves_jobs_and_indexing_to_the_worker_role(tmp_path, new_database):
    with Server(tmp_path, POSTIL_ROLE="web", **new_database()) as web:
        api = web.add_account("Root", admin=True)
        bibtex = io.BytesIO(b"@article{moss, title={Mosses as Clocks}, author={Ida Fern}}")
        job = api.call("POST", "/imports", files={"file": ("moss.bib", bibtex)}).json()
        time.sleep(0.5)  # A process that runs jobs starts one at once.
        assert api.get(f"/imports/{job['id']}").json()["state"] == "queued"

        with web.job_worker() as worker:
            wait_until(lambda: api.get(f"/imports/{job['id']}").json()["state"] == "done")
            web.wait_for_index()
            connections = psutil.Process(worker.pid).net_connections()

        found = api.get("/search", q="moses as clocks").json()
        assert ([hit["title"] for hit in found["hits"]], found["degraded"]) == (
            ["Mosses as Clocks"],
            False,
        )
        assert psutil.CONN_LISTEN not in {connection.status for connection in connections}


@pytest.mark.parametrize("variables", [{"POSTIL_WORKERS": "0"}, {"POSTIL_ROLE": "both"}])
def test_an_unusable_count_or_role_is_named(tmp_path, variables):
    with pytest.raises(SetupError, match=next(iter(variables))):
        Settings(tmp_path, variables)
