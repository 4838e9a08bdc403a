from tests.support.api import HttpCaller
from tests.support.papers import json_lines, save
from tests.support.semantic import PAPERS, SNOW, THAW, model_files, model_processes
from tests.support.server import Server
from tests.support.waiting import wait_until


def test_servers_on_one_machine_share_a_model_and_outlive_its_host(tmp_path, new_database):
    model_files()
    (tmp_path / "papers.jsonl").write_text(json_lines(PAPERS["ice"], PAPERS["bees"]))
    settings = {"POSTIL_MEANING": "on", "POSTIL_CACHE": str(tmp_path), **new_database()}
    with Server(tmp_path, **settings) as host:
        ada = host.add_account("ada")
        host.run("import", tmp_path / "papers.jsonl")
        wait_until(lambda: ada.get("/meaning").json()["progress"] == 1, seconds=200)
        with Server(tmp_path / "guest", **host.variables) as guest:
            there = HttpCaller(guest.url, ada.token)

            def finds(total):
                return lambda: there.get("/search", q=THAW).json()["total"] == total

            wait_until(finds(1))
            save(there, SNOW)
            wait_until(finds(2))
            assert len(model_processes(host)) == 1
            assert model_processes(guest) == []

            host.kill()
            wait_until(lambda: model_processes(guest), "the guest to take over")
            wait_until(finds(2), seconds=200)
