import hashlib
import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from postil.core.settings import DEFAULT_MODEL
from postil_search.semantic.client import ModelClient, ModelError
from postil_search.semantic.files import NoModelError, locate
from postil_search.semantic.process import ModelProcess
from tests.support.semantic import model_files


@pytest.fixture(scope="module")
def process():
    model_files()
    with closing(ModelProcess(DEFAULT_MODEL)) as running:
        yield running


@pytest.fixture(scope="module")
def address(process):
    return process.wait_until_loaded()


@pytest.fixture
def client(address):
    with closing(ModelClient(address)) as connected:
        yield connected


def test_markup_and_addresses_do_not_change_what_a_text_means(client):
    marked = r"A \textbf{sparse} **router** for $k$ experts https://example.org/code"

    plain = client.encode("document", "A sparse router for k experts")

    assert np.array_equal(client.encode("document", marked), plain)


@pytest.mark.parametrize("text", ["", "\ud800\x00\n", "大语言模型", "word " * 100_000], ids=len)
def test_any_text_gives_a_vector_of_length_one(client, text):
    assert np.linalg.norm(client.encode("query", text)) == pytest.approx(1, abs=1e-4)


def test_a_stuck_model_is_given_up_on_and_later_answers_are_not_mixed_up(process, address):
    client = ModelClient(address)
    expected = client.encode("query", "ice")
    os.kill(process._process.pid, signal.SIGSTOP)
    os.waitpid(process._process.pid, os.WUNTRACED)  # Its threads do not all stop at once.
    try:
        for patience in (0.5, 3600):
            with pytest.raises(ModelError, match="does not answer"):
                client.encode("query", "bees", patience)
    finally:
        os.kill(process._process.pid, signal.SIGCONT)

    assert np.array_equal(client.encode("query", "ice"), expected)


def test_texts_that_are_read_at_once_each_get_their_own_vector(client):
    texts = [f"paper number {number} " * number for number in range(1, 17)]

    with ThreadPoolExecutor(8) as threads:
        at_once = list(threads.map(partial(client.encode, "query"), texts))

    assert np.array_equal(at_once, [client.encode("query", text) for text in texts])


def test_the_process_answers_nobody_without_its_key(address):
    with pytest.raises(ModelError):
        ModelClient(replace(address, key="x" * len(address.key))).refresh()


def test_a_model_that_cannot_be_downloaded_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")

    with (
        closing(ModelProcess(DEFAULT_MODEL)) as process,
        pytest.raises(ModelError, match=r"could not be downloaded.*give a folder"),
    ):
        process.wait_until_loaded()


def test_a_mirror_that_lacks_the_optional_files_still_gives_the_model(monkeypatch, tmp_path):
    files = {"tokenizer.json": model_files().tokenizer, "model.onnx": model_files().weights}

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            file = files.get(self.path.partition("/resolve/")[2].partition("/")[2])
            self.send_response(200 if file else 404)
            self.send_header("Content-Length", file.stat().st_size if file else 0)
            if file:
                self.send_header("ETag", hashlib.sha256(file.read_bytes()).hexdigest())
                self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()
            if file and self.command == "GET":
                self.wfile.write(file.read_bytes())

        def do_HEAD(self):
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        process = ModelProcess("lab/model")
        try:
            assert process.wait_until_loaded().dimensions == 384
        finally:
            process.close()
            mirror.shutdown()


def test_a_folder_says_which_files_it_lacks(tmp_path):
    with pytest.raises(NoModelError, match=r"needs a tokenizer\.json and one of onnx/"):
        locate(str(tmp_path))


def test_a_folders_own_pooling_and_prompts_are_followed(tmp_path):
    files = {
        "tokenizer.json": {},
        "onnx/model.onnx": {},
        "1_Pooling/config.json": {"pooling_mode_cls_token": True},
        "config_sentence_transformers.json": {"prompts": {"query": "query: "}},
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))

    found = locate(str(tmp_path))

    assert (found.pools_first_token, found.prompts) == (True, {"query": "query: "})
