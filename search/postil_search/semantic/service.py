"""The process that holds the model and the vectors for all the servers on a machine.

`python -m postil_search.semantic.service SOURCE [--backlog]` prints its address, or an error, as a
line of JSON. It then answers on loopback until its input closes, which its parent's end ensures.
"""

import hmac
import os
import secrets
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from socketserver import StreamRequestHandler, ThreadingTCPServer
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postil_search.semantic.files import NoModelError, locate
from postil_search.semantic.model import EmbeddingModel
from postil_search.semantic.protocol import ModelAddress, from_line, to_line
from postil_search.semantic.vectors import VectorTable

_LOWEST_PRIORITY = 19
_SECONDS_TO_SHOW_KEY = 10
_MOST_AT_ONCE = 4


class Service(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, model: EmbeddingModel) -> None:
        super().__init__(("127.0.0.1", 0), _Conversation)
        key = secrets.token_urlsafe(32)
        self.address = ModelAddress(
            self.server_address[1], key, model.fingerprint, model.dimensions
        )
        self._table = VectorTable(model.dimensions)
        self._serial = 0
        self.operations: dict[str, Any] = {
            "encode": model.embed,
            "put": self._put,
            "progress": lambda: (self._serial, len(self._table)),
            "vectors": self._table.vectors,
            "similarities": self._table.similarities,
            "nearest": self._table.nearest,
        }

    def _put(self, ids: list[str], packed: NDArray[np.int8], serial: int) -> None:
        self._table.put(dict(zip(ids, map(bytes, packed), strict=True)))
        self._serial = serial


class _Conversation(StreamRequestHandler):
    """The key comes first, since the machine's other users can reach the port."""

    server: Service
    disable_nagle_algorithm = True

    def handle(self) -> None:
        expected = to_line(self.server.address.key)
        with suppress(OSError):
            self.connection.settimeout(_SECONDS_TO_SHOW_KEY)
            if not hmac.compare_digest(self.rfile.readline(len(expected)), expected):
                return
            self.connection.settimeout(None)
            for line in self.rfile:
                name, *arguments = from_line(line)
                self.wfile.write(to_line(self.server.operations[name](*arguments)))


def main(source: str, *flags: str) -> None:
    if "--backlog" in flags and hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
    try:
        service = Service(EmbeddingModel(locate(source), min(os.cpu_count() or 1, _MOST_AT_ONCE)))
    except NoModelError as error:
        _say({"error": str(error)})
    except Exception as error:  # Both libraries raise bare exceptions for a damaged file.
        _say({"error": f"The model {source} could not be loaded: {error}"})
    else:
        threading.Thread(target=service.serve_forever, daemon=True).start()
        _say(asdict(service.address))
        sys.stdin.read()


def _say(reply: object) -> None:
    sys.stdout.buffer.write(to_line(reply))
    sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
