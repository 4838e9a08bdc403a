"""A loopback server that stands in for arXiv, Crossref, PMLR and the rest."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: object = ""  # text, bytes, or anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    place: str  # "host/path"
    query: dict
    headers: object
    body: bytes


class Services:
    """Give `url` to Postil as POSTIL_SOURCES_GATEWAY. What has no answer is a 404."""

    def __init__(self):
        self.answers = {}
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.services = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, place, *replies):
        """In turn, the last for ever. Each is a Reply, a body, or a function of the request.
        The place "HOST/*" answers for every other path of that host."""
        self.answers[place] = list(replies)

    @property
    def places(self):
        return [request.place for request in self.requests]

    def reply_to(self, request):
        self.requests.append(request)
        whole_host = self.answers.get(f"{request.place.partition('/')[0]}/*")
        replies = self.answers.get(request.place) or whole_host or [Reply("Not found", 404)]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(url.path[1:], dict(parse_qsl(url.query)), self.headers, body)
        reply = self.server.services.reply_to(request)
        content = reply.body if isinstance(reply.body, str | bytes) else json.dumps(reply.body)
        content = content.encode() if isinstance(content, str) else content
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(content), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def do_POST(self):
        self.do_GET()

    def do_PUT(self):
        self.do_GET()

    def log_message(self, *_):
        pass
