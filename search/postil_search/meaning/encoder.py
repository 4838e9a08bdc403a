"""Turns texts into vectors, in a child process.

There a download that hangs or a model that crashes cannot hold up the server, the work can have
a priority of its own, and the memory comes back when it ends.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Literal

import numpy as np

from postil_search.meaning.vectors import Vector

Role = Literal["query", "document"]

_QUIET_AND_SMALL = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
# The model reads less than this, but the tokeniser would go through all of it.
_MOST_CHARACTERS = 3000
_MARKUP = re.compile(r"https?://\S+|\\(?:text|math)[a-z]*|\\emph|\\url|[\\$*{}]")


class EncoderError(Exception):
    """The process could not load the model, or has ended."""


class Encoder:
    def __init__(self, source: str, *, niceness: int = 0) -> None:
        """Returns at once. `source` is a name on Hugging Face, or a folder."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "postil_search.meaning.model", source, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _QUIET_AND_SMALL,
        )
        self._turns = ThreadPoolExecutor(1, thread_name_prefix="encoder")
        self._description = self._turns.submit(self._exchange, b"")
        self._overdue: Future[Any] | None = None

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def wait_until_loaded(self) -> tuple[str, int]:
        """A fingerprint of the model's weights, and the length of its vectors."""
        description = self._description.result()
        if "error" in description:
            raise EncoderError(description["error"])
        return description["fingerprint"], description["dimensions"]

    def encode(self, role: Role, text: str, patience: float | None = None) -> Vector:
        """Raises TimeoutError after `patience` seconds, and at once until that text is done."""
        if patience and self._overdue and not self._overdue.done():
            raise TimeoutError
        plain = _MARKUP.sub("", text[:_MOST_CHARACTERS]).encode(errors="replace").decode()
        try:
            asked = self._turns.submit(self._exchange, f"{json.dumps([role, plain])}\n".encode())
            return np.array(asked.result(patience), dtype=np.float32)
        except TimeoutError:
            if not asked.cancel():
                self._overdue = asked
            raise
        except (RuntimeError, CancelledError) as error:
            raise EncoderError("The model has been stopped.") from error

    def close(self) -> None:
        self._process.kill()
        self._turns.shutdown()
        with suppress(OSError, ValueError):  # closed already
            self._process.communicate()

    def _exchange(self, request: bytes) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        try:
            self._process.stdin.write(request)
            self._process.stdin.flush()
            return json.loads(self._process.stdout.readline())
        except (OSError, ValueError) as error:
            raise EncoderError("The model's process ended unexpectedly.") from error


def paper_text(title: str | None, abstract: str | None) -> str:
    """What the model reads of a paper."""
    return " ".join(filter(None, [title, abstract])).strip()
