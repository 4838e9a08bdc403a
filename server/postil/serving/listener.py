"""The port that Postil listens on, and the greeting that names it."""

import errno
import os
import socket
import sys
import threading
import webbrowser
from typing import Any

import click

from postil.accounts import links
from postil.accounts.service import has_admin
from postil.core.addresses import base_url, remember_address
from postil.core.errors import SetupError

_EVERY_ADDRESS = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from error
        raise SetupError(f"Postil cannot listen on {host}:{port}: {error.strerror}.") from error


def reserve(listener: socket.socket) -> socket.socket:
    """On Linux, gives the listener up for a socket that only keeps its port from other programs.

    Of processes that share one listener, the same one takes nearly every connection. Linux spreads
    them evenly if each process has a listener of its own. Other systems do not.
    """
    if sys.platform != "linux":
        return listener
    with listener:
        family, address = listener.family, listener.getsockname()
    reserved = _bound_beside_others(family, address)
    reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
    return reserved


def for_one_process(reserved: socket.socket) -> socket.socket:
    """On Linux it gets connections only once its process listens, and until that closes it."""
    if sys.platform != "linux":
        return reserved.dup()
    return _bound_beside_others(reserved.family, reserved.getsockname())


def _bound_beside_others(family: socket.AddressFamily, address: Any) -> socket.socket:
    bound = socket.socket(family)
    for option in (socket.SO_REUSEADDR, socket.SO_REUSEPORT):
        bound.setsockopt(socket.SOL_SOCKET, option, 1)
    if family == socket.AF_INET6:
        bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)  # as `create_server` does
    bound.bind(address)
    return bound


def greet(host: str, listener: socket.socket, *, open_browser: bool) -> None:
    address = _address(host, listener.getsockname()[1])
    remember_address(address)
    link = base_url()
    click.echo(f"Postil is running at {address}" + (f" as {link}" if link != address else ""))
    if not has_admin():
        link = links.make_link(None)
        click.echo(f"Create the admin account with this one-time link:\n  {link}")
    # With no screen, webbrowser would start a text browser in this terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if open_browser and has_screen:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _address(host: str, port: int) -> str:
    name = socket.gethostname().lower() if host in _EVERY_ADDRESS else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
