"""The base of the links that Postil hands out, and which addresses are private."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import has_request_context, request

from postil.core.settings import DEFAULT_PORT, current_settings

# `postil serve` leaves its address here, for commands that print links.
_LAST_ADDRESS = "address"
_PRIVATE_DOMAINS = (
    ".localhost", ".local", ".localdomain", ".internal", ".intranet", ".lan", ".home", ".corp",
    ".home.arpa", ".test",
)  # fmt: skip


def base_url() -> str:
    settings = current_settings()
    if settings.public_url:
        return settings.public_url
    if has_request_context():
        return request.host_url.rstrip("/")
    try:
        return (settings.data / _LAST_ADDRESS).read_text().strip()
    except FileNotFoundError:
        return f"http://127.0.0.1:{DEFAULT_PORT}"


def link_to(path: str) -> str:
    return base_url() + path


def remember_address(url: str) -> None:
    (current_settings().data / _LAST_ADDRESS).write_text(url)


def loopback_only() -> bool:
    """Whether links work on this machine alone."""
    host = urlsplit(base_url()).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def private_only() -> bool:
    """Whether the address shows that a service on the internet cannot open links. A name that
    looks public may still be behind a firewall."""
    host = (urlsplit(base_url()).hostname or "").rstrip(".")
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_PRIVATE_DOMAINS)


def leads_to_private_address(host: str) -> bool:
    """Should the name change its address after this, its certificate would not match."""
    try:
        found = socket.getaddrinfo(host, 443, type=socket.SOCK_STREAM)
    except socket.gaierror:  # Behind a proxy, only the proxy may be able to look it up.
        return False
    return not all(ipaddress.ip_address(address[0]).is_global for *_, address in found)
