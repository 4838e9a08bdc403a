import asyncio
import socket
from contextlib import ExitStack

import psutil
from a2wsgi import WSGIMiddleware

from postil.serving.slow_clients import guard_threads

MORE_THAN_THE_THREADS = 40


def open_request(server, head):
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.sendall(f"{head}\r\nHost: localhost\r\n\r\n".encode())
    return connection


def test_idle_streams_hold_no_thread(server):
    api = server.add_account("Listener")
    process = psutil.Process(server.process.pid)
    before = process.num_threads()
    head = f"GET /api/v1/sync/pokes HTTP/1.1\r\nAuthorization: Bearer {api.token}"
    with ExitStack() as streams:
        for _ in range(MORE_THAN_THE_THREADS):
            assert b"200 OK" in streams.enter_context(open_request(server, head)).recv(100)
        assert api.get("/me").ok
        assert process.num_threads() < before + MORE_THAN_THE_THREADS / 2


def test_devices_that_vanish_in_mid_request_hold_no_thread(server):
    api = server.add_account("Awake")
    head = "POST /api/v1/session HTTP/1.1\r\nContent-Length: 100"
    with ExitStack() as asleep:
        for _ in range(MORE_THAN_THE_THREADS):
            asleep.enter_context(open_request(server, head))
        assert api.session.get(f"{server.url}/api/v1/me", timeout=30).ok


def test_a_stalled_upload_and_a_stalled_download_are_given_up():
    read = []

    def wsgi(environ, start_response):
        read.append(environ["wsgi.input"].read())
        start_response("200 OK", [])
        return [b"chunk"] * 100

    async def never(*_):
        await asyncio.Event().wait()

    scope = {"type": "http", "method": "POST", "path": "/", "query_string": b""}
    scope |= {"http_version": "1.1", "headers": [(b"content-length", b"99999999")]}
    app = guard_threads(WSGIMiddleware(wsgi), stall_seconds=0.01)
    asyncio.run(asyncio.wait_for(app(scope, never, never), 60))
    assert read == [b""]
