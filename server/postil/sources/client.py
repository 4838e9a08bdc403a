"""The one way out to other services: known hosts only, politely paced, with every wait bounded."""

import time
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

import orjson
import requests
import urllib3

from postil.core.errors import ForbiddenError
from postil.core.settings import Settings
from postil.records.problems import MEGABYTE
from postil.sources.errors import RefusedError, SourceError
from postil.sources.pacing import INTERVALS, Pace, turn

CONNECT_SECONDS = 5
MOST_REDIRECTS = 4
FIRST_BACK_OFF = 2.0
FAULTY = {500, 502, 504}
BUSY = {429, 503}
BUSY_AT = {"export.arxiv.org": BUSY | {406}}


class Patience(NamedTuple):
    attempts: int
    longest_wait: float  # for a turn, between attempts, or for the next byte
    longest_download: float
    most_bytes: int


FOR_A_CLICK = Patience(attempts=2, longest_wait=10, longest_download=15, most_bytes=8 * MEGABYTE)
# Where another service can answer instead.
FOR_A_FIRST_TRY = FOR_A_CLICK._replace(attempts=1, longest_wait=6)
FOR_A_VENUE = Patience(attempts=4, longest_wait=60, longest_download=600, most_bytes=128 * MEGABYTE)


class _TryAgainError(SourceError):
    pass


class _OverloadedError(_TryAgainError):
    """About the host as a whole, whereas a fault may concern one request or our own network."""


class SourceClient:
    def __init__(self, settings: Settings, patience: Patience) -> None:
        if not settings.fetching:
            raise ForbiddenError(
                "This server is set to contact no outside service.", "fetching_off"
            )
        self._patience = patience
        self._gateway = settings.sources_gateway
        contact = settings.contact_email
        self._agent = f"Postil/{version('postil')}" + (f" (mailto:{contact})" if contact else "")

    def json(self, url: str, **options: Any) -> Any:
        try:
            return orjson.loads(self.fetch(url, **options))
        except orjson.JSONDecodeError:
            raise SourceError(f"{urlsplit(url).hostname} did not answer in JSON.") from None

    def text(self, url: str, **options: Any) -> str:
        return self.fetch(url, **options).decode("utf-8-sig", "replace")

    def fetch(
        self,
        url: str,
        *,
        query: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
        post: object = None,
    ) -> bytes:
        url = f"{url}?{urlencode(query)}" if query else url
        has_secret = post is not None or "Authorization" in (headers or {})
        for _ in range(MOST_REDIRECTS + 1):
            reply = self._with_retries(url, headers or {}, post)
            if isinstance(reply, bytes):
                return reply
            if has_secret:
                raise SourceError(f"{urlsplit(url).hostname} redirected a signed-in request.")
            url = reply
        raise SourceError(f"{urlsplit(url).hostname} redirects in a loop.")

    def _with_retries(self, url: str, headers: Mapping[str, str], post: object) -> bytes | str:
        host, address = self._address(url)
        attempts = self._patience.attempts
        for attempt in range(attempts):
            with turn(host, self._patience.longest_wait) as pace:
                try:
                    reply = self._request(host, pace, url, address, headers, post)
                except _TryAgainError as error:
                    failure = error
                    pace.hold_off(FIRST_BACK_OFF * 2**attempt)
                    if isinstance(error, _OverloadedError) and attempt == attempts - 1:
                        pace.rest()
                else:
                    pace.last_rest = 0
                    return reply
        raise failure

    def _address(self, url: str) -> tuple[str, str]:
        """Built anew from the known host, so that no port, user or scheme in `url` has a say."""
        parts = urlsplit(url)
        host = parts.netloc.lower()
        if host not in INTERVALS:
            raise SourceError(f"Postil was sent on to {host[:100]}, which it does not contact.")
        base = f"{self._gateway}/{host}" if self._gateway else f"https://{host}"
        return host, base + parts.path + (f"?{parts.query}" if parts.query else "")

    def _request(
        self,
        host: str,
        pace: Pace,
        url: str,
        address: str,
        headers: Mapping[str, str],
        post: object,
    ) -> bytes | str:
        """The body, or the URL that a redirect names."""
        try:
            with requests.request(
                "GET" if post is None else "POST",
                address,
                json=post,
                headers={"User-Agent": self._agent, **headers},
                timeout=(CONNECT_SECONDS, self._patience.longest_wait),
                allow_redirects=False,
                stream=True,
                hooks={"response": _leave_redirect_unread},
            ) as reply:
                pace.obey(reply.headers)
                if reply.is_redirect:
                    return urljoin(url, reply.headers["Location"])
                if reply.status_code in BUSY_AT.get(host, BUSY):
                    raise _OverloadedError(f"{host} is busy (HTTP {reply.status_code}).")
                if reply.status_code in FAULTY:
                    raise _TryAgainError(f"{host} failed (HTTP {reply.status_code}).")
                if reply.status_code != 200:
                    raise RefusedError(host, reply.status_code)
                return self._body(host, reply)
        except (requests.Timeout, urllib3.exceptions.TimeoutError):
            raise _OverloadedError(f"{host} did not answer in time.") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError):
            raise _TryAgainError(f"{host} could not be reached.") from None

    def _body(self, host: str, reply: requests.Response) -> bytes:
        deadline = time.monotonic() + self._patience.longest_download
        body = bytearray()
        # read1 returns with whatever has come, so a trickle of bytes cannot outlast the deadline.
        while chunk := reply.raw.read1(MEGABYTE, decode_content=True):
            body += chunk
            if len(body) > self._patience.most_bytes:
                limit = self._patience.most_bytes // MEGABYTE
                raise SourceError(f"{host} sent more than the limit of {limit} MB.")
            if time.monotonic() > deadline:
                raise SourceError(f"{host} did not finish its answer in time.")
        return bytes(body)


def _leave_redirect_unread(reply: requests.Response, **_: object) -> None:
    """requests reads a redirect's whole body, however long, even when told not to follow it."""
    if reply.is_redirect:
        reply.close()
