"""Lets a command act for one person: on a remote server with a token, or in the data folder."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import click
import requests
from sqlalchemy import select

from postil.accounts import service as accounts
from postil.commands.common import command_settings, data_option
from postil.core.db import db
from postil.core.errors import (
    InvalidError,
    PostilError,
    SetupError,
    SignedOutError,
    UnavailableError,
)
from postil.core.validation import one_line
from postil.models.accounts import Account

_CONNECT_SECONDS, _REPLY_SECONDS = 10, 300


def account_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --server, --user and --data. The command gets `server` and `user`."""
    server = click.option(
        "--server",
        metavar="URL",
        default=lambda: command_settings().remote_server,
        help="A remote Postil. Default: POSTIL_SERVER. Its token is POSTIL_TOKEN, or is asked for.",
    )
    user = click.option(
        "--user",
        metavar="NAME",
        help="Without --server, an account in the data folder. Default: the only one.",
    )
    return server(user(data_option(command)))


def local_account(name: str | None) -> Account:
    """Call it with the database open."""
    if name:
        return accounts.named(name)
    found = db.session.scalars(select(Account).where(Account.deleted_at.is_(None)).limit(2)).all()
    if len(found) == 1:
        return found[0]
    if found:
        raise InvalidError("This Postil has several accounts. Name one with --user.")
    raise SetupError("There is no account here. For a Postil elsewhere, give --server URL.")


class RemoteServer:
    """Raises UnavailableError for what is worth trying again, and otherwise a PostilError."""

    def __init__(self, url: str, token: str) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InvalidError(f"--server must be an http:// or https:// address, not {url!r}.")
        if not re.fullmatch(r"[!-~]+", token):
            raise InvalidError("That is not a token. Make one under Settings → Devices and tokens.")
        self.url = url.rstrip("/").removesuffix("/api/v1")
        self._token = token
        self._session = requests.Session()
        # As `auth`, or an entry in ~/.netrc would replace the header.
        self._session.auth = self._sign

    @classmethod
    def from_options(cls, url: str, user: str | None = None) -> "RemoteServer":
        """The token is no flag, which other users of the machine could read."""
        if user:
            raise InvalidError("--user is for a data folder. On a server, the token says who.")
        token = command_settings().remote_token or click.prompt("Token", hide_input=True, err=True)
        return cls(url, token.strip())

    def json(self, method: str, path: str, body: object = None) -> Any:
        """`path` is under /api/v1."""
        reply = self.request(method, path, body)
        try:
            return reply.json()
        except ValueError:
            raise UnavailableError(f"{self.url} did not answer as Postil does.") from None

    def request(self, method: str, path: str, body: object = None) -> requests.Response:
        try:
            reply = self._session.request(
                method,
                f"{self.url}/api/v1{path}",
                json=body,
                timeout=(_CONNECT_SECONDS, _REPLY_SECONDS),
                allow_redirects=False,
            )
        except requests.exceptions.SSLError:
            raise UnavailableError(f"{self.url} has no certificate that is trusted here.") from None
        except requests.RequestException:
            raise UnavailableError(f"{self.url} could not be reached.") from None
        if reply.status_code >= 300:
            raise self._refusal(reply)
        return reply

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _refusal(self, reply: requests.Response) -> PostilError:
        status = reply.status_code
        if reply.is_redirect:
            target = one_line(reply.headers["Location"]).partition("/api/v1")[0]
            return SetupError(f"{self.url} redirects to {target}. Give --server that address.")
        if status == 401:
            return SignedOutError(f"{self.url} does not accept this token. It may be revoked.")
        try:
            error = reply.json()["error"]
            message, code = one_line(error["message"]), str(error["code"])
        except (ValueError, KeyError, TypeError):
            message, code = f"{self.url} did not answer as Postil does (HTTP {status}).", None
        return (UnavailableError if status == 429 or status >= 500 else PostilError)(message, code)
