"""What passes between a server and the model's process: a line of JSON each way."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class ModelAddress:
    """A model's process on this machine, and what it holds."""

    port: int
    key: str
    fingerprint: str  # of the model's weights
    dimensions: int


def to_line(message: object) -> bytes:
    return json.dumps(message, default=_array_as_text).encode() + b"\n"


def from_line(line: bytes) -> Any:
    return json.loads(line, object_hook=_array_from_text)


def _array_as_text(array: np.ndarray) -> dict[str, Any]:
    return {
        "$type": array.dtype.str,
        "shape": array.shape,
        "data": b64encode(array.tobytes()).decode(),
    }


def _array_from_text(fields: dict[str, Any]) -> Any:
    if "$type" not in fields:
        return fields
    return np.frombuffer(b64decode(fields["data"]), fields["$type"]).reshape(fields["shape"])
