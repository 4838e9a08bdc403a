import json
import os
import signal

import numpy as np
import pytest

from postil.meaning.engine import DEFAULT_MODEL
from postil_search.meaning.encoder import Encoder, EncoderError
from postil_search.meaning.files import NoModelError, locate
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
