"""The embedding model, in ONNX Runtime."""

import hashlib
import threading

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from postil_search.semantic.files import ModelFiles
from postil_search.semantic.vectors import Vector

# The default model was trained on no more, and time grows faster than length.
_MOST_TOKENS = 256


class EmbeddingModel:
    def __init__(self, files: ModelFiles, at_once: int = 1) -> None:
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
        # Each text that is being read takes memory, which the runtime never gives back.
        self._turns = threading.Semaphore(at_once)
        with files.weights.open("rb") as weights:
            self.fingerprint = hashlib.file_digest(weights, "sha256").hexdigest()[:16]
        self.dimensions = len(self.embed("query", "paper"))

    def embed(self, role: str, text: str, most_tokens: int | None = None) -> Vector:
        """One text at a time: in a quantised model, a batch's texts would affect each other."""
        with self._turns:
            ids = self._tokenizer.encode(self._files.prompts.get(role, "") + text).ids
            if most_tokens and len(ids) > most_tokens:
                ids = [*ids[: most_tokens - 1], ids[-1]]  # The last one marks the end.
            row = np.array([ids], dtype=np.int64)
            given = {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
            output = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        if output.ndim == 2:
            output = output[0] if self._files.pools_first_token else output.mean(axis=0)
        vector: Vector = (output / np.linalg.norm(output)).astype(np.float32)
        return vector
