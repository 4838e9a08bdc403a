"""Named mutations. A push and a REST write both go through `apply`."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import orjson
from marshmallow import Schema, ValidationError

from postil import quota
from postil.accounts.models import Account
from postil.db import writing
from postil.errors import InvalidError
from postil.validation import describe

Handler = Callable[..., dict[str, Any] | None]
H = TypeVar("H", bound=Handler)

# An account that is over its quota must still be able to make room, un-share and leave.
_FREE_OF_CHARGE = (
    *(".delete", ".remove", ".move", ".hide"),
    *(".share_status", ".set_role", ".hand_over"),
)
_FREE_WITH: dict[str, tuple[str, tuple[str | None, ...]]] = {
    "reading.set": ("status", (None,)),
    "preference.set": ("value", (None,)),
    "sync.recover": ("kind", ("member", "departure")),
}

mutations: dict[str, tuple[Schema, Handler]] = {}


def mutation(name: str, schema: type[Schema]) -> Callable[[H], H]:
    """Registers `handler(account, **arguments)`. It refuses by raising a PostilError."""

    def register(handler: H) -> H:
        mutations[name] = (schema(), handler)
        return handler

    return register


def apply(account: Account, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    if name not in mutations:
        raise InvalidError("This server does not know that kind of change.", "unknown_mutation")
    schema, handler = mutations[name]
    try:
        loaded = schema.load(arguments)
    except ValidationError as error:
        raise InvalidError(describe(error.messages)) from error
    with writing():
        if not _is_free(name, loaded):
            quota.charge(account, len(orjson.dumps(arguments)))
        return handler(account, **loaded) or {}


def _is_free(name: str, arguments: Mapping[str, Any]) -> bool:
    if name in _FREE_WITH:
        argument, values = _FREE_WITH[name]
        return arguments[argument] in values
    return name.endswith(_FREE_OF_CHARGE)
