import shutil
import sys

import psutil
import pytest

from postil.search.semantic.background import Embedder
from postil.search.semantic.engine import current_engine
from tests.support.factories import ListFactory, PaperFactory
from tests.support.papers import json_lines
from tests.support.semantic import PAPERS, THAW, model_files, model_processes
from tests.support.server import Server
from tests.support.waiting import wait_until


@pytest.fixture(autouse=True)
def _new_engine(app):
    app.extensions.pop("postil.semantic", None)


def test_switched_off_each_view_is_told_why_and_search_works(api, account, configure, index):
    configure(POSTIL_MEANING="off")
    paper, reading_list = PaperFactory(**PAPERS["ice"]), ListFactory(owner=account)
    index()

    for path in (f"/papers/{paper.id}/related", f"/lists/{reading_list.id}/suggestions"):
        reply = api.get(path).json
        assert (reply["papers"], reply["meaning"]["state"]) == ([], "off")
        assert "switched off" in reply["meaning"]["notice"]
    assert "switched off" in api.get("/papers/alike", to="library").json["error"]["message"]
    assert "embedding_pending" not in api.get("/health").json
    assert api.get("/search", q="how do polar ice sheets move").json["total"] == 1


def test_without_the_runtime_it_is_off_and_the_admin_is_told_why(admin_api, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)

    status = admin_api.get("/meaning").json

    assert status["state"] == "off"
    assert "onnxruntime, which is not installed" in status["advice"]


def test_nothing_counts_as_embedded_while_the_model_loads(api):
    assert api.get("/meaning").json["state"] == "starting"
    assert api.get("/health").json["embedding_pending"] > 0


def test_only_an_admin_is_told_what_is_wrong_with_the_model(api, admin_api, configure, tmp_path):
    shutil.copy(model_files().tokenizer, tmp_path)
    (tmp_path / "model.onnx").write_text("cut short")
    configure(POSTIL_MEANING_MODEL=str(tmp_path), POSTIL_CACHE=str(tmp_path))

    Embedder(current_engine()).step()

    assert api.get("/meaning").json["state"] == "unavailable"
    assert str(tmp_path) not in api.get("/meaning").text + admin_api.get("/meaning").json["notice"]
    assert f"{tmp_path} could not be loaded" in admin_api.get("/meaning").json["advice"]
    assert api.get("/health").json.keys() == {"status", "index_pending"}


def test_a_server_takes_a_folder_once_it_is_there_and_outlives_its_model(tmp_path, new_database):
    files = model_files()
    folder, file = tmp_path / "model", tmp_path / "papers.jsonl"
    file.write_text(json_lines(*PAPERS.values()))
    settings = {"POSTIL_MEANING": "on", "POSTIL_MEANING_MODEL": str(folder), **new_database()}
    with Server(tmp_path, POSTIL_CACHE=str(tmp_path), **settings) as server:
        admin = server.add_account("ada", admin=True)
        wait_until(lambda: "does not exist" in (admin.get("/meaning").json()["advice"] or ""))
        server.run("import", file)
        (tmp_path / "coming").mkdir()
        for path in (files.weights, files.tokenizer):
            shutil.copy(path, tmp_path / "coming")
        (tmp_path / "coming").rename(folder)

        def finds_by_meaning():
            return admin.get("/search", q=THAW).json()["total"] == 2

        wait_until(finds_by_meaning, seconds=200)
        models = model_processes(server)
        prompt, patient = sorted(models, key=psutil.Process.nice)
        assert patient.nice() == 19

        prompt.kill()
        assert admin.get("/search", q="honeybees sharing food").json()["total"] == 1
        wait_until(finds_by_meaning, seconds=200)
        models = model_processes(server)
        server.kill()
        wait_until(lambda: not any(map(is_alive, models)), "the model to end with the server")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
