"""Every API route needs a token or a session, unless it is marked `public`."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from flask import Response, current_app, g, request

from postil.accounts import tokens
from postil.accounts.tokens import ValidToken
from postil.api.lanes import note_account
from postil.core.errors import ForbiddenError, NotFoundError, RevokedError, SignedOutError
from postil.models.accounts import Account

View = TypeVar("View", bound=Callable[..., object])

# A page on another origin cannot send this header: CORS allows none to.
_CLIENT_HEADER = "X-Postil-Client"
_SAFE_METHODS = ("GET", "HEAD")
# A page cannot remove the session's cookie, so one that signs out offline sets this beside it.
_SIGNED_OUT_COOKIE = "postil_signed_out_{}"


def public(view: View) -> View:
    """Goes directly under the route's decorator."""
    vars(view)["postil_public"] = True
    return view


def is_public(view: object) -> bool:
    return getattr(view, "postil_public", False)


def require_signin() -> None:
    if request.method == "OPTIONS" or request.endpoint is None:
        return
    if not is_public(current_app.view_functions[request.endpoint]):
        current_token()


def caller() -> Account:
    return current_token().account


def optional_caller() -> Account | None:
    token = _presented_token()
    return token.account if token else None


def current_token() -> ValidToken:
    if token := _presented_token():
        return token
    if account_id := tokens.revoked_from(presented_secret()):
        raise RevokedError(account_id)
    raise SignedOutError("You are signed out, or this device's access was revoked.")


def presented_secret() -> str:
    bearer = _bearer()
    return _session_secret() if bearer is None else bearer


def _bearer() -> str | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def _session_secret() -> str:
    return request.cookies.get(_cookie_name(), "").strip()


def _presented_token() -> ValidToken | None:
    if "token" not in g:
        bearer = _bearer()
        if bearer is None and _session_secret() and request.method not in _SAFE_METHODS:
            _require_own_page()
        g.token = _session() if bearer is None else tokens.authenticate(bearer)
        if g.token:
            note_account(g.token.account_id)
    token: ValidToken | None = g.token
    return token


def _session() -> ValidToken | None:
    token = tokens.authenticate(secret) if (secret := _session_secret()) else None
    if token and _SIGNED_OUT_COOKIE.format(token.account_id) in request.cookies:
        with suppress(NotFoundError):  # Another request was first.
            tokens.revoke(token.account, token.id)
        return None
    return token


def _require_own_page() -> None:
    if _CLIENT_HEADER not in request.headers:
        raise ForbiddenError(f"A request with a session needs the {_CLIENT_HEADER} header.", "csrf")


def _is_https() -> bool:
    return request.is_secure or (current_app.config["PREFERRED_URL_SCHEME"] == "https")


def _cookie_name() -> str:
    # Cookies ignore ports, and two servers on one machine must not sign each other out.
    port = request.host.rpartition("]")[2].partition(":")[2]
    name = f"postil_{port}" if port.isdecimal() else "postil"
    return f"__Host-{name}" if _is_https() else name


def start_session(account: Account, response: Response) -> Response:
    """Signs this browser in."""
    _session()  # Ends one that was signed out offline, before its cookie is replaced.
    if (signed_out := _SIGNED_OUT_COOKIE.format(account.id)) in request.cookies:
        response.delete_cookie(signed_out)
    _, secret = tokens.issue(account, "browser", tokens.device_name(request.user_agent.string))
    response.set_cookie(
        _cookie_name(),
        secret,
        max_age=tokens.SESSION_LIFE,
        secure=_is_https(),
        httponly=True,
        samesite="Lax",
    )
    return response


def end_session(response: Response) -> Response:
    response.delete_cookie(_cookie_name(), secure=_is_https(), httponly=True, samesite="Lax")
    return response
