"""What may stand at Meilisearch's address: a proxy with TLS, or something else altogether."""

import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from socketserver import StreamRequestHandler, TCPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from postil_search.meili.client import Address, Client, MeiliError

IN_CHUNKS = (
    b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
    b'e\r\n{"pkgVersion":\r\n8\r\n"1.5.1"}\r\n0\r\n\r\n'
)


@contextmanager
def answering(reply, certificate=None):
    """Closes each connection after one reply, and without saying so."""
    lines = []

    class Handler(StreamRequestHandler):
        def handle(self):
            lines.extend(iter(lambda: self.rfile.readline().strip(), b""))
            self.wfile.write(reply)

    with TCPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        scheme = "https" if certificate else "http"
        address = Address(f"{scheme}://localhost:{server.server_address[1]}/meili/", "sesame")
        try:
            yield Client(lambda: address), lines
        finally:
            server.shutdown()


@pytest.fixture
def certificate(tmp_path):
    key, today = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, today, today + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    (tmp_path / "localhost.pem").write_bytes(signed.public_bytes(pem) + private)
    return tmp_path / "localhost.pem"


def test_a_connection_that_the_other_end_closed_is_opened_again():
    with answering(IN_CHUNKS) as (client, lines):
        assert [client.version() for _ in range(3)] == ["1.5.1"] * 3
    assert lines.count(b"GET /meili/version HTTP/1.1") == 3
    assert b"Authorization: Bearer sesame" in lines


def test_the_key_goes_only_to_a_certificate_that_is_trusted(certificate, monkeypatch):
    with answering(IN_CHUNKS, certificate) as (client, lines):
        assert not client.is_up()
        assert not lines
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert [client.version() for _ in range(2)] == ["1.5.1"] * 2


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (b"", "does not answer"),
        (IN_CHUNKS[:-12], "does not answer"),
        (b"SSH-2.0-OpenSSH\r\n", "does not answer"),
        (b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 6\r\n\r\n<html>", "is not Meilisearch"),
    ],
)
def test_any_other_reply_is_a_clear_error(reply, message):
    with answering(reply) as (client, _), pytest.raises(MeiliError, match=message):
        client.version()
