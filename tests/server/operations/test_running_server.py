import json
import stat

import pytest
import requests

from postil.accounts import service, tokens
from tests.support.api import HttpCaller
from tests.support.factories import PaperFactory
from tests.support.server import PASSWORD, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, POSTIL_METRICS_TOKEN="scraper", **new_database()) as running:
        yield running


def test_logs_and_metrics_hold_no_note_text_query_or_secret(server):
    api = server.add_account("Ada")
    with server.database():
        paper = PaperFactory()
    api.post("/notes", {"paper_id": paper.id, "body": "zeppelin"})
    api.get("/search", q="zeppelin")
    api.get("/public/zeppelin")
    api.get("/zeppelin")
    api.post("/session", {"name": "zeppelin", "password": PASSWORD})

    metrics = HttpCaller(server.url)
    metrics = metrics.session.get(
        f"{server.url}/metrics", headers={"Authorization": "Bearer scraper"}
    )
    log = server.log.read_text()

    assert 'postil_request_seconds_count{method="POST",route="/api/v1/notes"' in metrics.text
    entries = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    assert ("/api/v1/search", 200) in [
        (entry.get("route"), entry.get("status")) for entry in entries
    ]
    for secret in ("zeppelin", api.token, PASSWORD):
        assert secret not in log + metrics.text


def test_metrics_are_not_for_accounts_or_the_public(server):
    for caller in (HttpCaller(server.url), server.add_account("Root", admin=True)):
        assert caller.session.get(f"{server.url}/metrics").status_code == 404


def test_backup_and_restore_work_while_serving_and_search_follows(server):
    api = server.add_account("Grace")
    with server.database():
        kept = PaperFactory(title="Lichens as Dating Tools")
    backup = server.run("backup").stdout.strip()
    with server.database():
        PaperFactory(title="Lichens as Weather Stations")
    server.wait_for_index()

    server.run("restore", backup)

    assert api.get("/me").status_code == 401
    with server.database():
        api = HttpCaller(server.url, tokens.issue(service.named("Grace"), "api", "Again")[1])
    server.wait_for_index()
    found = api.get("/search", q="lichens").json()
    assert ([hit["id"] for hit in found["hits"]], found["total"]) == ([kept.id], 1)


def test_all_in_the_data_folder_is_private(server):
    server.run("backup")
    paths = [server.data, *server.data.rglob("*")]
    assert [path for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []


def test_a_shutdown_ends_open_streams_properly(server):
    api = server.add_account("Listener")
    with api.call("GET", "/sync/pokes", stream=True) as stream:
        assert server.stop() == 0
        assert stream.text == "data: pull\n\n"  # A cut connection would raise.
    with pytest.raises(requests.ConnectionError):
        api.get("/me")
    assert '"level":"error"' not in server.log.read_text()
    server.start()
