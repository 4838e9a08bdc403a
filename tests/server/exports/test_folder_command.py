"""`postil export`, as a process of its own, against a real server."""

import pytest

from tests.support.factories import PaperFactory
from tests.support.server import Server
from tests.support.waiting import free_port, wait_until
from tests.support.web import write_note


@pytest.fixture(scope="module")
def ada(server):
    caller = server.add_account("Ada")
    server.add_account("Ben")
    with server.database():
        caller.paper_id = PaperFactory(title="Tides").id
    write_note(caller, caller.paper_id, "Twice a day.")
    return caller


def test_it_reads_the_data_folder_without_a_server_address(server, ada, tmp_path):
    assert "--user" in server.run("export", "--markdown", tmp_path, check=False).stderr
    done = server.run("export", "--markdown", tmp_path, "--user", "ada")
    assert done.stdout == "Pages: 1 added, 0 updated, 0 removed, 0 unchanged.\n"
    assert f"{server.url}/papers/{ada.paper_id}" in (tmp_path / "Tides.md").read_text()


@pytest.mark.parametrize(
    ("address", "token", "error"),
    [
        ("{url}", "postil_wrong", "does not accept this token"),
        ("{url}", "not ä token", "not a token"),
        ("http://127.0.0.1:{unused}", "postil_x", "could not be reached"),
        ("labhost:7678", "postil_x", "must be an http:// or https:// address"),
    ],
)
def test_a_wrong_address_or_token_is_named(server, tmp_path, address, token, error):
    address = address.format(url=server.url, unused=free_port())
    laptop = Server(tmp_path, POSTIL_TOKEN=token)
    done = laptop.run("export", "--markdown", tmp_path / "vault", "--server", address, check=False)
    [line] = done.stderr.splitlines()
    assert (done.returncode, error in line) == (1, True), line


def test_watching_outlasts_a_restart_and_ends_with_its_token(server, ada, tmp_path):
    made = ada.post("/tokens", {"name": "Vault"}).json()
    laptop = Server(tmp_path, POSTIL_TOKEN=made["token"], POSTIL_SERVER=f"{server.url}/")
    page, log = tmp_path / "vault/Tides.md", laptop.log
    watcher = laptop._launch(("export", "--markdown", page.parent, "--watch"), log, log)
    try:
        wait_until(page.exists)
        server.stop()
        wait_until(lambda: "could not be reached" in log.read_text())
        server.start()
        write_note(ada, ada.paper_id, "After the restart.")
        wait_until(lambda: "After the restart." in page.read_text())
        ada.delete(f"/tokens/{made['id']}").raise_for_status()
        assert watcher.wait(60) == 1
    finally:
        watcher.kill()
    assert "does not accept this token" in log.read_text()
    assert not laptop.data.exists()
