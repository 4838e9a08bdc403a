"""A named change. A push and a REST write both go through `Mutation.apply`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import orjson
from marshmallow import Schema, ValidationError

from postil import quota
from postil.core.db import writing
from postil.core.errors import InvalidError
from postil.core.validation import describe
from postil.models.accounts import Account

Arguments = Mapping[str, Any]
Handler = Callable[..., dict[str, Any] | None]


@dataclass(frozen=True)
class Mutation:
    name: str
    schema: Schema
    handler: Handler
    free: Callable[[Arguments], bool] | None

    def apply(self, account: Account, arguments: Arguments) -> dict[str, Any]:
        try:
            loaded = self.schema.load(arguments)
        except ValidationError as error:
            raise InvalidError(describe(error.messages)) from error
        with writing():
            if not (self.free and self.free(loaded)):
                quota.charge(account, len(orjson.dumps(arguments)))
            return self.handler(account, **loaded) or {}


def mutation(
    name: str, schema: type[Schema], *, free: Callable[[Arguments], bool] | None = None
) -> Callable[[Handler], Mutation]:
    """Makes a mutation of `handler(account, **arguments)`, which refuses with a PostilError.

    `free` says when the quota does not apply: a full account must still be able to make room,
    un-share and leave.
    """
    return lambda handler: Mutation(name, schema(), handler, free)


def always(_: Arguments) -> bool:
    return True
