"""Accounts that an OpenID Connect provider vouches for."""

import itertools
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from postil.accounts import service, tokens
from postil.core.db import db, writing
from postil.core.errors import ConflictError, ForbiddenError
from postil.core.settings import OidcProvider, current_settings
from postil.core.validation import one_line
from postil.models.accounts import Account

# The last is all that AD FS sends by default.
_NAME_CLAIMS = ("name", "preferred_username", "email", "upn")


def account_for(
    provider: OidcProvider, claims: Mapping[str, Any], present: Account | None
) -> Account:
    """Finds or makes the account, or ties the identity to the one that is signed in.

    Never by name or e-mail address, which people can choose at some providers.
    """
    _check_domain(provider, claims)
    identity = f"{provider.issuer} {claims['sub']}"
    with writing():
        account = db.session.scalar(select(Account).where(Account.outside_identity == identity))
        if account is None:
            unbound = present if present and present.outside_identity is None else None
            account = unbound or service.create_account(_free_name(claims))
            account.outside_identity = identity
        return service.require_enabled(account)


def disconnect(account: Account, keep: tokens.ValidToken) -> None:
    """The sessions that the identity opened end too, and cannot be told from the others."""
    with writing():
        if account.password_hash is None or not current_settings().passwords:
            raise ConflictError("You would have no way to sign in.", "last_sign_in")
        account.outside_identity = None
        tokens.end_access(account, keep=keep, keep_tokens=True)


def _check_domain(provider: OidcProvider, claims: Mapping[str, Any]) -> None:
    domain = str(claims.get("email", "")).rpartition("@")[2].lower()
    # Microsoft Entra has a claim of its own, and some providers write booleans as text.
    verified = str(claims.get("email_verified", claims.get("xms_edov"))).lower() in ("true", "1")
    if provider.domains and not (domain in provider.domains and verified):
        raise ForbiddenError("This server does not admit that address.", "oidc_refused")


def _free_name(claims: Mapping[str, Any]) -> str:
    given = next(filter(None, map(claims.get, _NAME_CLAIMS)), "")
    name = one_line(str(given).partition("@")[0])[: service.NAME_CHARACTERS - 6]
    name = name if service.login_of(name) else "Reader"
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(name for name in names if service.find_by_name(name) is None)
