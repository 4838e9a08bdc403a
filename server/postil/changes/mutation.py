"""A named change. A push and a REST write both go through `Mutation.apply`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import orjson
from marshmallow import Schema, ValidationError

from postil import quota
from postil.changes.space_locks import Reach, write_in_spaces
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
    reach: Reach

    def apply(self, account: Account, arguments: Arguments) -> dict[str, Any]:
        try:
            loaded = self.schema.load(arguments)
        except ValidationError as error:
            raise InvalidError(describe(error.messages)) from error

        def write() -> dict[str, Any]:
            if not (self.free and self.free(loaded)):
                quota.charge(account, len(orjson.dumps(arguments)))
            return self.handler(account, **loaded) or {}

        return write_in_spaces(account.id, self.reach, named_ids(arguments), write)


def named_ids(arguments: Arguments) -> list[str]:
    """Of the spaces, notes and lists in arguments that may not have been validated yet."""
    given = (arguments.get(name) for name in ("id", "space_id", "list_id", "to_list_id"))
    return [one for one in given if isinstance(one, str) and one.isascii() and one.isprintable()]


def mutation(
    name: str,
    schema: type[Schema],
    *,
    free: Callable[[Arguments], bool] | None = None,
    reach: Reach = Reach.EVERYTHING,
) -> Callable[[Handler], Mutation]:
    """Makes a mutation of `handler(account, **arguments)`, which refuses with a PostilError.

    `free` says when the quota does not apply: a full account must still be able to make room,
    un-share and leave.
    """
    return lambda handler: Mutation(name, schema(), handler, free, reach)


def always(_: Arguments) -> bool:
    return True
