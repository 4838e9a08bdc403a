"""Finds a model's files, in a folder or on Hugging Face."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError, LocalEntryNotFoundError

_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
# Where sentence-transformers records how a model is to be used. Both are optional.
_POOLING = "1_Pooling/config.json"
_PROMPTS = "config_sentence_transformers.json"

Finder = Callable[[str], Path | None]


class NoModelError(Exception):
    """Its message is a sentence for the admin."""


@dataclass(frozen=True)
class ModelFiles:
    weights: Path
    tokenizer: Path
    pools_first_token: bool
    # What goes before a "query" or a "document".
    prompts: dict[str, str]


def locate(source: str) -> ModelFiles:
    """A model that has been downloaded once is used without asking the network again."""
    folder = Path(source).expanduser()
    if folder.is_dir():
        found = _gather(lambda name: folder / name if (folder / name).is_file() else None)
    elif _names_folder(source):
        raise NoModelError(f"The model's folder {source} does not exist.")
    else:
        found = _gather(partial(_cached, source)) or _gather(partial(_downloaded, source))
    if found is None:
        raise NoModelError(f"{source} needs a {_TOKENIZER} and one of {', '.join(_WEIGHTS)}.")
    return found


def needs_download(source: str) -> bool:
    return not _names_folder(source) and _gather(partial(_cached, source)) is None


def _names_folder(source: str) -> bool:
    folder = Path(source).expanduser()
    return folder.is_dir() or folder.is_absolute() or source.startswith(".")


def _gather(find: Finder) -> ModelFiles | None:
    # The weights come last, so that a download which was cut short is never taken for whole.
    pooling, usage, tokenizer = _json(find(_POOLING)), _json(find(_PROMPTS)), find(_TOKENIZER)
    weights = tokenizer and next(filter(None, map(find, _WEIGHTS)), None)
    if not tokenizer or not weights:
        return None
    first_token = bool(pooling.get("pooling_mode_cls_token"))
    return ModelFiles(weights, tokenizer, first_token, usage.get("prompts") or {})


def _json(path: Path | None) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path else {}


def _cached(repository: str, name: str) -> Path | None:
    try:
        return Path(hf_hub_download(repository, name, local_files_only=True))
    except (LocalEntryNotFoundError, ValueError):
        return None


def _downloaded(repository: str, name: str) -> Path | None:
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # The client passes on whatever its HTTP library raises.
        if _is_absent(error):
            return None
        raise NoModelError(
            f"The model {repository} could not be downloaded from Hugging Face. Check its name "
            "and the server's connection, or give a folder that holds it."
        ) from error


def _is_absent(error: Exception) -> bool:
    if isinstance(error, LocalEntryNotFoundError):
        # A mirror's 404 may lack the header by which the client tells it from an outage.
        cause = error.__cause__
        return isinstance(cause, HfHubHTTPError) and cause.response.status_code == 404
    return isinstance(error, EntryNotFoundError)
