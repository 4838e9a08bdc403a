"""Stands between a browser and a test's server, and can withhold the replies to pushes."""

import contextlib
import socket
import socketserver
import threading


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.server_port = server_port
        self.withholding = False
        self.pushes = 0
        # Set once the server has answered a push, and so has committed it.
        self.withheld = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    silenced = False

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as upstream:
            threading.Thread(target=self._pass_replies, args=[upstream], daemon=True).start()
            with contextlib.suppress(OSError):
                while data := self.request.recv(65536):
                    if data.startswith(b"POST /api/v1/sync/push"):
                        self.server.pushes += 1
                        self.silenced = self.server.withholding
                    upstream.sendall(data)
                upstream.shutdown(socket.SHUT_RDWR)

    def _pass_replies(self, upstream):
        with contextlib.suppress(OSError):
            while data := upstream.recv(65536):
                if self.silenced:
                    self.server.withheld.set()
                else:
                    self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
