"""Fields that request bodies and mutations share."""

import re
from collections.abc import Mapping
from typing import Any

from marshmallow import fields, validate

from postil.limits import NAME_CHARACTERS

_ID = r"^[A-Za-z0-9_-]{1,64}$"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Id(fields.String):
    def __init__(self, **options: Any) -> None:
        super().__init__(validate=validate.Regexp(_ID, error="is not a valid id."), **options)


class Text(fields.String):
    def __init__(self, limit: int, *, blank: bool = True, **options: Any) -> None:
        checks = [validate.Length(max=limit, error=f"is longer than {limit:,} characters.")]
        if not blank:
            checks.append(validate.Length(min=1, error="cannot be empty."))
        super().__init__(validate=checks, **options)


class Name(Text):
    """One line, without control characters or spare white space."""

    def __init__(self, limit: int = NAME_CHARACTERS, **options: Any) -> None:
        super().__init__(limit, blank=False, **options)

    def _deserialize(self, *arguments: Any, **options: Any) -> str:
        return one_line(super()._deserialize(*arguments, **options))


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def describe(messages: Any, path: tuple[str, ...] = ()) -> str:
    """marshmallow's first complaint, as a sentence that names the field."""
    if isinstance(messages, Mapping):
        key, inner = next(iter(messages.items()))
        return describe(inner, path if key == "_schema" else (*path, str(key)[:60]))
    if isinstance(messages, list):
        return describe(messages[0], path)
    if not path:
        return str(messages)
    joint = " " if messages[0].islower() else ": "
    return f"{'.'.join(path)}{joint}{messages}"
