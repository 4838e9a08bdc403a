import hashlib
import json
import os
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from postil.meaning.engine import DEFAULT_MODEL
from postil_search.meaning.encoder import Encoder, EncoderError
from postil_search.meaning.files import NoModelError, locate
from tests.support.meaning import model_files
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def encoder():
    running = Encoder(DEFAULT_MODEL)
    yield running
    running.close()


def test_markup_and_addresses_do_not_change_what_a_text_means(encoder):
    marked = r"A \textbf{sparse} **router** for $k$ experts https://example.org/code"

    plain = encoder.encode("document", "A sparse router for k experts")

    assert np.array_equal(encoder.encode("document", marked), plain)


@pytest.mark.parametrize("text", ["", "\ud800\x00\n", "大语言模型", "word " * 100_000], ids=len)
def test_any_text_gives_a_vector_of_length_one(encoder, text):
    assert np.linalg.norm(encoder.encode("query", text)) == pytest.approx(1, abs=1e-4)


def test_a_stuck_model_is_given_up_on_and_later_answers_are_not_mixed_up(encoder):
    expected = encoder.encode("query", "ice")
    os.kill(encoder._process.pid, signal.SIGSTOP)
    try:
        for patience in (0.5, 3600):
            with pytest.raises(TimeoutError):
                encoder.encode("query", "bees", patience)
    finally:
        os.kill(encoder._process.pid, signal.SIGCONT)

    wait_until(encoder._overdue.done)
    assert np.array_equal(encoder.encode("query", "ice", 60), expected)


def test_a_model_that_cannot_be_downloaded_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    encoder = Encoder(DEFAULT_MODEL)

    with pytest.raises(EncoderError, match=r"could not be downloaded.*give a folder"):
        encoder.wait_until_loaded()
    encoder.close()
    with pytest.raises(EncoderError):
        encoder.encode("query", "ice")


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
        encoder = Encoder("lab/model")
        try:
            assert encoder.wait_until_loaded()[1] == 384
        finally:
            encoder.close()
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
