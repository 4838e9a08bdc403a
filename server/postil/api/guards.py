"""What keeps other sites out: the Host check, CORS and the response headers."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, request

from postil.core.errors import ForbiddenError, PostilError
from postil.core.settings import Settings

_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")
_ALLOWED_HEADERS = "Authorization, Content-Type, Idempotency-Key"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def add_guards(app: Flask, settings: Settings) -> None:
    hosts = _known_hosts(settings)
    origins = {_origin(settings.public_url)} if settings.public_url else set()

    @app.before_request
    def refuse_strangers() -> None:
        if not _is_known(request.host, hosts):
            raise PostilError(
                "Postil does not answer to this host name. Its admin can set POSTIL_PUBLIC_URL "
                "to this address, or list the name in POSTIL_HOSTS.",
                "unknown_host",
            )
        _refuse_other_sites(origins)
        if b"%00" in request.query_string or "\0" in request.path:
            raise PostilError("The address holds a NUL character.")

    app.after_request(_add_headers)


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def _known_hosts(settings: Settings) -> set[str]:
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    public = urlsplit(settings.public_url or "").hostname or ""
    return {machine, f"{short}.local", public, *settings.hosts}


def _is_known(host: str, hosts: set[str]) -> bool:
    """DNS rebinding needs a name in the public DNS, so addresses and bare names are safe."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name and (name in hosts or "." not in name or name.endswith(".localhost")):
            return True
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _refuse_other_sites(origins: set[str]) -> None:
    """Stops a form on another site from posting here, to sign in as someone else for example."""
    origin = request.headers.get("Origin")
    if origin is None or origin in origins or origin.startswith(_EXTENSION_ORIGINS):
        return
    if origin.partition("://")[2] != request.host and request.method not in ("GET", "HEAD"):
        raise ForbiddenError("Requests from other sites are not accepted.", "csrf")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    origin = request.headers.get("Origin", "")
    # Never with credentials: an extension brings its own token. Firefox gives each installation
    # a random origin, so they cannot be listed.
    if origin.startswith(_EXTENSION_ORIGINS):
        response.headers["Access-Control-Allow-Origin"] = origin
        response.headers["Access-Control-Expose-Headers"] = "Retry-After, Content-Disposition"
        response.vary.add("Origin")
        if request.method == "OPTIONS":
            response.headers["Access-Control-Allow-Headers"] = _ALLOWED_HEADERS
            response.headers["Access-Control-Allow-Methods"] = "GET, POST, PUT, PATCH, DELETE"
            response.headers["Access-Control-Max-Age"] = "7200"
    return response
