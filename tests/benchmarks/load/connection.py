"""A kept-alive HTTP connection that costs little, since the load shares the server's cores."""

import asyncio
import re
from typing import NamedTuple

import orjson


class Upload(NamedTuple):
    """A body that is not JSON."""

    content_type: str
    content: bytes


class Connection:
    def __init__(self, port, token):
        self._port = port
        self._headers = f"Host: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}\r\n"
        self._turn = asyncio.Lock()
        self._reader = self._writer = None

    async def call(self, path, body=None):
        """The status and the body's bytes."""
        async with self._turn, asyncio.timeout(30):
            try:
                head = await self._send(path, body)
                length = int(re.search(rb"content-length: (\d+)", head)[1])
                return int(head[9:12]), await self._reader.readexactly(length)
            except BaseException:
                self.close()  # A late reply would be taken for the next request's.
                raise

    async def status(self, path, body=None):
        """Reads a reply of any length to its end, and closes the connection."""
        try:
            head = await self._send(path, body, "Connection: close\r\n")
            while await self._reader.read(2**20):
                pass
            return int(head[9:12])
        finally:
            self.close()

    async def events(self, path):
        await self._send(path, None)
        while line := await self._reader.readline():
            if line.startswith(b"data:"):
                yield line

    def close(self):
        if self._writer:
            self._writer.close()
        self._reader = self._writer = None

    async def _send(self, path, body, header=""):
        if self._reader is None or self._reader.at_eof():
            self.close()
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        if isinstance(body, Upload):
            header, content = f"{header}Content-Type: {body.content_type}\r\n", body.content
        else:
            content = b"" if body is None else orjson.dumps(body)
        line = f"{'GET' if body is None else 'POST'} /api/v1{path} HTTP/1.1\r\n"
        self._writer.write(
            f"{line}{self._headers}{header}Content-Length: {len(content)}\r\n\r\n".encode()
            + content
        )
        return await self._reader.readuntil(b"\r\n\r\n")
