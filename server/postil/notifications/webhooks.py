"""Sends one post to a chat service, at an address that a team's owner typed."""

import re
import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from urllib.parse import quote, urlsplit

import requests

from postil.core.addresses import leads_to_private_address
from postil.core.errors import InvalidError
from postil.core.settings import current_settings
from postil.models.notifications import ChatService
from postil.notifications.chat_text import Post, payload
from postil.notifications.delivery import DeliveryError

_TIMEOUT_SECONDS = (5, 10)
DEADLINE_SECONDS = 20
_SHORTEST_WAIT, _LONGEST_WAIT = 10, 3600
# Strict, so that the host that is checked is the host that requests will read from it.
_ADDRESS = re.compile(
    r"https?://(?:[a-z\d_-]{1,63}(?:\.[a-z\d_-]{1,63})*|\[[\da-f:.]+\])(?::[1-9]\d{0,4})?"
    r"(?:/[\w.~%/=&?:+-]*)?",
    re.ASCII | re.IGNORECASE,
)
# What each service's address holds, and an example. One service's escapes are no use in another.
_FORMS: dict[ChatService, tuple[str, str]] = {
    "slack": (r"/services/.", "https://hooks.slack.com/services/…"),
    "discord": (r"/api(/v\d+)?/webhooks/.", "https://discord.com/api/webhooks/…"),
    "mattermost": (r"/hooks/.", "https://chat.example.org/hooks/…"),
    "matrix": (r"^[^?]*$", "https://matrix.example.org"),
}


@dataclass(frozen=True)
class Channel:
    service: ChatService
    url: str = field(repr=False)
    room: str = ""
    token: str = field(default="", repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.lower()


def check_form(channel: Channel) -> None:
    mark, example = _FORMS[channel.service]
    try:
        is_address = _ADDRESS.fullmatch(channel.url) and urlsplit(channel.url).port != 0
    except ValueError:
        is_address = False
    if not is_address or not re.search(mark, channel.url):
        raise InvalidError(f"{channel.service.title()}'s address looks like {example}")
    if channel.service != "matrix":
        return
    if not re.fullmatch(r"![!-~]+", channel.room):
        raise InvalidError("Give the room's ID, which begins with “!”, and not its name.")
    if not re.fullmatch(r"[!-~]+", channel.token):
        raise InvalidError("Give the access token of an account that is in the room.")


def send(channel: Channel, post: Post) -> None:
    _check_is_allowed(channel)
    method, url = "POST", channel.url
    if channel.service == "matrix":  # It ignores a post whose id it has seen.
        path = f"rooms/{quote(channel.room, safe='')}/send/m.room.message/{post.id}"
        method, url = "PUT", f"{url.rstrip('/')}/_matrix/client/v3/{path}"

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Always given, or requests would send a login from the server's ~/.netrc."""
        if channel.service == "matrix":
            request.headers["Authorization"] = f"Bearer {channel.token}"
        return request

    name = channel.service.title()
    try:
        reply = _request(method, url, json=payload(channel.service, post), auth=sign)
    except (TimeoutError, requests.Timeout):
        raise DeliveryError(f"{name} did not answer in time.") from None
    except requests.exceptions.SSLError:
        raise DeliveryError(f"{name}'s certificate is not trusted by this server.") from None
    except (requests.RequestException, ValueError):
        raise DeliveryError(f"{name} could not be reached.") from None
    if reply.status_code >= 300:
        raise _refusal(name, reply)


def _check_is_allowed(channel: Channel) -> None:
    """HTTPS is required, so a name that turns private after this check fails at its certificate."""
    settings, parts = current_settings(), urlsplit(channel.url)
    if {parts.hostname, channel.host} & set(settings.chat_hosts):
        return
    if not settings.fetching:
        problem = "This server is set to contact no outside service."
    elif parts.scheme != "https":
        problem = "The address must begin with https://."
    elif leads_to_private_address(parts.hostname or ""):
        problem = "The address is on a private network."
    else:
        return
    advice = "The admin can allow its host in POSTIL_CHAT_HOSTS."
    raise DeliveryError(f"{problem} {advice}", is_final=True)


def _request(method: str, url: str, **options: Any) -> requests.Response:
    """In a thread of its own, since headers that come byte by byte never time out, and one team's
    server could then hold up every other team's posts."""
    reply: Future[requests.Response] = Future()
    limits: dict[str, Any] = {"timeout": _TIMEOUT_SECONDS, "allow_redirects": False, "stream": True}

    def ask() -> None:
        try:
            hooks = {"response": _leave_unread}
            reply.set_result(requests.request(method, url, hooks=hooks, **limits, **options))
        except Exception as error:
            reply.set_exception(error)

    threading.Thread(target=ask, name="chat post", daemon=True).start()
    return reply.result(DEADLINE_SECONDS)


def _leave_unread(reply: requests.Response, **_: object) -> None:
    """The status says enough, and a body could be endless."""
    reply.close()


def _refusal(name: str, reply: requests.Response) -> DeliveryError:
    status = reply.status_code
    if status in (408, 429) or status >= 500:
        asked = re.match(r"\d{1,9}", reply.headers.get("Retry-After", ""))
        seconds = min(max(int(asked[0]) + 1, _SHORTEST_WAIT), _LONGEST_WAIT) if asked else 0
        wait = timedelta(seconds=seconds) if status == 429 else None
        return DeliveryError(f"{name} is busy or failing (HTTP {status}).", wait=wait)
    if status < 400:
        reason = f"{name} redirects this address (HTTP {status}). Give the final one."
    elif name == "Matrix":
        reason = f"Matrix refused the post (HTTP {status}). Is the token's account in the room?"
    else:
        reason = f"{name} refused the post (HTTP {status}). Its webhook may have been deleted."
    return DeliveryError(reason, is_final=True)
