import asyncio
import select
import socket
from contextlib import ExitStack

import psutil
from blinker import Signal

from postil.api import lanes
from postil.changes import log
from postil.core.db import writing
from postil.serving import commits
from postil.serving.slow_clients import BODY_KEY, guard_threads
from postil.serving.threads import InThreads
from tests.support.waiting import wait_until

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


def test_a_stream_ends_when_its_token_is_revoked(server):
    api = server.add_account("Revoked")
    stream = api.call("GET", "/sync/pokes", stream=True)
    api.delete("/session")
    # It would otherwise go on, with a comment when there is nothing to say.
    assert not any(line.startswith(b":") for line in stream.iter_lines(chunk_size=None))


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
    app = guard_threads(InThreads(wsgi, 1), stall_seconds=0.01)
    asyncio.run(asyncio.wait_for(app(scope, never, never), 60))
    assert read == [b""]


def test_a_reply_of_no_stated_length_is_sent_as_it_is_made():
    sent = []

    def wsgi(environ, start_response):
        def chunks():
            yield environ["wsgi.input"].read()
            yield b"after %d" % len(sent)

        start_response("200 OK", [])
        return chunks()

    async def send(message):
        sent.append(message.get("body"))

    scope = {"type": "http", "method": "POST", "path": "/", "query_string": b""}
    scope |= {"http_version": "1.1", "headers": [], BODY_KEY: b"echo"}
    asyncio.run(InThreads(wsgi, 1)(scope, None, send))
    assert sent == [None, b"echo", b"after 2", b""]


def test_a_commit_by_another_process_is_noticed(app, monkeypatch):
    poked = set()
    with commits.watch_commits(app, poked.update):
        # As from another process: this one's signal is not sent.
        monkeypatch.setattr(log, "committed", Signal())

        def commit_and_look():
            with writing():
                log.poke_account("ada")
            return "ada" in poked

        wait_until(commit_and_look, "a poke")
        poked.clear()  # The first may have come from the look at the start.
        wait_until(commit_and_look, "another poke")


def test_writes_that_wait_for_the_lock_stall_no_reader_and_the_excess_is_refused(server):
    api, other = server.add_account("Patient"), server.add_account("Reader")
    body = b'{"name": "Later"}'
    head = f"POST /api/v1/lists HTTP/1.1\r\nAuthorization: Bearer {api.token}"
    admitted = lanes.WRITE.each_at_once + lanes.WRITE.each_waiting
    with ExitStack() as stack:
        with server.database(), writing():
            writes = [
                stack.enter_context(open_request(server, f"{head}\r\nContent-Length: {len(body)}"))
                for _ in range(admitted + 1)
            ]
            for write in writes:
                write.sendall(body)
            [refused], _, _ = select.select(writes, [], [], 60)
            reply = refused.recv(2000)
            assert reply.startswith(b"HTTP/1.1 429")
            assert b"retry-after" in reply
            assert all(other.get(path).ok for path in ("/health", "/search?q=moss"))
        assert all(b" 201 " in write.recv(100) for write in writes if write is not refused)


def test_a_client_that_is_slow_to_take_an_ordinary_reply_holds_no_thread():
    events = []

    async def inner(_, __, send):
        await send({"type": "http.response.start", "headers": [(b"content-length", b"2")]})
        await send({"type": "http.response.body", "body": b"{}"})
        events.append("finished")

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        events.append(message["type"])

    asyncio.run(guard_threads(inner)({"headers": []}, receive, send))
    assert events == ["finished", "http.response.start", "http.response.body"]
