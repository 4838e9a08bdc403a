import logging
import re
from typing import Any, cast

from flask import Flask, Response, current_app, redirect, request, session, url_for
from flask.blueprints import BlueprintSetupState

from postil.accounts.oidc import account_for, disconnect
from postil.api import Blueprint, caller, lanes, optional_caller, public
from postil.api.signin import current_token, start_session
from postil.core.addresses import link_to
from postil.core.errors import ForbiddenError, NotFoundError
from postil.core.ids import digest
from postil.core.settings import OidcProvider, current_settings

log = logging.getLogger(__name__)
blueprint = Blueprint("oidc", __name__)
_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]{0,500}")


@blueprint.record_once
def _register_provider(state: BlueprintSetupState) -> None:
    app = cast(Flask, state.app)
    provider = app.extensions["postil.settings"].oidc
    if provider is None:
        return
    from authlib.integrations.flask_client import OAuth  # Slow to import, and seldom needed.

    # A sign-in under way lives in a signed cookie, which every server process can check.
    app.secret_key = digest(f"sign-in cookie {provider.client_secret}")
    app.config.update(
        SESSION_COOKIE_NAME="postil_oidc",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=app.config["PREFERRED_URL_SCHEME"] == "https",
    )
    app.extensions["postil.oidc"] = OAuth(app).register(
        "provider",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        server_metadata_url=f"{provider.issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid profile email",
            "code_challenge_method": "S256",
            "token_endpoint_auth_method": provider.auth_method,
            "default_timeout": 10,
        },
    )


def _provider() -> tuple[OidcProvider, Any]:
    provider = current_settings().oidc
    if provider is None:
        raise NotFoundError("This server has no OpenID Connect provider.")
    return provider, current_app.extensions["postil.oidc"]


def _failed(code: str) -> Response:
    log.warning("An OpenID Connect sign-in failed: %s.", code, exc_info=True)
    return cast(Response, redirect(f"/sign-in?error={code}"))


@blueprint.get("/oidc/start")
@lanes.OUTSIDE
@public
@blueprint.response(302)
def start() -> Response:
    """Send the browser to the provider. `next` is the path to come back to."""
    _, client = _provider()
    wanted = request.args.get("next", "")
    session["next"] = wanted if _LOCAL_PATH.fullmatch(wanted) else "/"
    try:
        return cast(Response, client.authorize_redirect(link_to(url_for("oidc.finish"))))
    except (OSError, ValueError):
        return _failed("oidc_failed")


@blueprint.get("/oidc/callback")
@lanes.OUTSIDE
@public
@blueprint.response(302)
def finish() -> Response:
    """Where the provider sends the browser back."""
    provider, client = _provider()
    try:
        claims = _verified_claims(client)
    except Exception:  # Authlib, its JOSE library and requests share no base class.
        denied = request.args.get("error") == "access_denied"
        return _failed("oidc_refused" if denied else "oidc_failed")
    try:
        account = account_for(provider, claims, optional_caller())
    except ForbiddenError as refusal:
        return _failed(refusal.code)
    return start_session(account, cast(Response, redirect(session.pop("next", "/"))))


@blueprint.delete("/me/identity")
@blueprint.response(204)
def disconnect_identity() -> None:
    """Stop the provider's identity from opening the caller's account."""
    disconnect(caller(), current_token())


def _verified_claims(client: Any) -> dict[str, Any]:
    token = client.authorize_access_token()
    claims = dict(token["userinfo"])
    more = _user_info(client, token)
    # The ID token wins, so UserInfo must not vouch for some other address.
    same_address = "email" not in claims or more.get("email", claims["email"]) == claims["email"]
    return more | claims if more.get("sub") == claims["sub"] and same_address else claims


def _user_info(client: Any, token: object) -> dict[str, Any]:
    """Many providers keep the name and the address out of the ID token. Others, such as AD FS,
    refuse this request, and the ID token is then enough."""
    if "userinfo_endpoint" in client.server_metadata:
        try:
            return dict(client.userinfo(token=token))
        except (OSError, TypeError, ValueError):
            log.info("The provider gave no UserInfo.", exc_info=True)
    return {}
