"""A connection to Meilisearch that stays open.

A search makes about two requests, and urllib3 or `http.client` would be a tenth of its CPU time.
"""

import socket
import ssl
from contextlib import suppress
from io import SEEK_END, IOBase
from typing import Any
from urllib.parse import SplitResult

from httptools import HttpParserError, HttpResponseParser

_SECONDS_TO_CONNECT = 2
_BYTES_AT_ONCE = 2**16


class Connection:
    def __init__(self, address: SplitResult, seconds_to_answer: float) -> None:
        """Raises OSError, as `exchange` does. After that it is closed."""
        is_secure = address.scheme == "https"
        place = address.hostname, address.port or (443 if is_secure else 80)
        self._socket = socket.create_connection(place, _SECONDS_TO_CONNECT)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if is_secure:
            context = ssl.create_default_context()
            self._socket = context.wrap_socket(self._socket, server_hostname=address.hostname)
        self._socket.settimeout(seconds_to_answer)
        self._host = address.netloc.rpartition("@")[2]

    def exchange(
        self, method: str, path: str, headers: dict[str, str], body: bytes | IOBase
    ) -> tuple[int, bytes]:
        """The reply's status and body."""
        length = len(body) if isinstance(body, bytes) else body.seek(0, SEEK_END)
        headers = headers | {"Host": self._host, "Content-Length": str(length)}
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        head = f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()
        try:
            if isinstance(body, bytes):
                self._socket.sendall(head + body)
            else:
                self._upload(head, body)
            return self._reply()
        except BaseException:
            self.close()  # A late reply would be taken for the next request's.
            raise

    def close(self) -> None:
        self._socket.close()

    def _upload(self, head: bytes, file: Any) -> None:
        file.seek(0)
        # A refusal may come before the end, and is then still to be read.
        with suppress(BrokenPipeError, ConnectionResetError):
            self._socket.sendall(head)
            while chunk := file.read(_BYTES_AT_ONCE):
                self._socket.sendall(chunk)

    def _reply(self) -> tuple[int, bytes]:
        reply: Any = _Reply()
        parser = HttpResponseParser(reply)
        while not reply.is_whole:
            if not (received := self._socket.recv(_BYTES_AT_ONCE)):
                raise ConnectionResetError
            try:
                parser.feed_data(received)
            except HttpParserError as error:
                raise ConnectionAbortedError from error
        return parser.get_status_code(), b"".join(reply.chunks)


class _Reply:
    """What the parser calls."""

    def __init__(self) -> None:
        self.chunks: list[bytes] = []
        self.on_body = self.chunks.append
        self.is_whole = False

    def on_message_complete(self) -> None:
        self.is_whole = True
