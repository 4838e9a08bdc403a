"""The process that holds the model: `python -m postil_search.meaning.model SOURCE NICENESS`.

It first prints a line of JSON that describes the model, or an error. Then it answers each line
[role, text] with a vector, until its input closes, as it does however the server ends.
"""

import hashlib
import json
import os
import sys
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from postil_search.meaning.files import ModelFiles, NoModelError, locate

# The default model was trained on no more, and time grows faster than length.
_MOST_TOKENS = 256


class Model:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        tokenizer = Tokenizer.from_file(files.tokenizer)
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every length of text.
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(
            files.weights, options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [item.name for item in self._session.get_inputs()]

    def describe(self) -> dict[str, Any]:
        with self._files.weights.open("rb") as weights:
            fingerprint = hashlib.file_digest(weights, "sha256").hexdigest()[:16]
        return {"fingerprint": fingerprint, "dimensions": len(self.embed("query", "paper"))}

    def embed(self, role: str, text: str) -> list[float]:
        """One text at a time: in a quantised model, a batch's texts would affect each other."""
        ids = self._tokenizer.encode(self._files.prompts.get(role, "") + text).ids
        row = np.array([ids], dtype=np.int64)
        given = {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        if output.ndim == 2:
            output = output[0] if self._files.pools_first_token else output.mean(axis=0)
        return list(map(float, output / np.linalg.norm(output)))


def main(source: str, niceness: str) -> None:
    if hasattr(os, "nice"):
        os.nice(int(niceness))
    try:
        model = Model(locate(source))
        _say(model.describe())
    except NoModelError as error:
        _say({"error": str(error)})
    except Exception as error:  # Both libraries raise bare exceptions for a damaged file.
        _say({"error": f"The model {source} could not be loaded: {error}"})
    else:
        for line in sys.stdin:
            _say(model.embed(*json.loads(line)))


def _say(reply: object) -> None:
    print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
