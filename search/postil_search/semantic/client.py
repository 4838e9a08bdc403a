"""Asks the model's process for vectors, and for the papers nearest to one."""

import socket
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

import numpy as np

from postil_search.semantic.protocol import ModelAddress, from_line, to_line
from postil_search.semantic.texts import plain
from postil_search.semantic.vectors import Vector

Role = Literal["query", "document"]

ENDED = "The model's process ended unexpectedly."
_STUCK = "The model's process does not answer."
_PATIENCE_SECONDS = 20.0
# After one caller has waited in vain, the next ones are spared it for so long.
_SECONDS_OF_REST = 5.0


class ModelError(Exception):
    """The process could not load the model, has ended, or is too slow."""


class ModelClient:
    """Any thread may use it. Its `serial` and length are as of the last `refresh`."""

    def __init__(self, address: ModelAddress) -> None:
        self.address = address
        self.serial = 0
        self._size = 0
        self._idle: deque[socket.socket] = deque()
        self._resting_until = 0.0

    def __len__(self) -> int:
        return self._size

    def refresh(self) -> None:
        self.serial, self._size = self._call("progress")

    def put(self, packed: dict[str, bytes], serial: int) -> None:
        values = np.frombuffer(b"".join(packed.values()), np.int8)
        self._call("put", list(packed), values.reshape(-1, self.address.dimensions), serial)
        self.refresh()

    def encode(
        self, role: Role, text: str, patience: float | None = None, most_tokens: int | None = None
    ) -> Vector:
        if patience and time.monotonic() < self._resting_until:
            raise ModelError(_STUCK)
        vector: Vector = self._call("encode", role, plain(text), most_tokens, patience=patience)
        return vector

    def vectors(self, ids: Iterable[str]) -> tuple[list[str], Vector]:
        known, vectors = self._call("vectors", list(ids))
        return known, vectors

    def similarities(self, vector: Vector, ids: Iterable[str]) -> dict[str, float]:
        return dict(self._call("similarities", vector, list(ids)))

    def nearest(self, vector: Vector, count: int, floor: float) -> dict[str, float]:
        return dict(self._call("nearest", vector, count, floor))

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _call(self, *request: object, patience: float | None = _PATIENCE_SECONDS) -> Any:
        connection = None
        try:
            connection = self._connection(patience)
            connection.sendall(to_line(request))
            with connection.makefile("rb") as replies:
                reply = from_line(replies.readline())
        except (OSError, ValueError) as error:
            if connection:  # Its late reply would be taken for the next caller's.
                connection.close()
            if isinstance(error, TimeoutError):
                self._resting_until = time.monotonic() + _SECONDS_OF_REST
                raise ModelError(_STUCK) from error
            raise ModelError(ENDED) from error
        self._idle.append(connection)
        return reply

    def _connection(self, patience: float | None) -> socket.socket:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = socket.create_connection(("127.0.0.1", self.address.port), patience)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            connection.sendall(to_line(self.address.key))
        connection.settimeout(patience)
        return connection
