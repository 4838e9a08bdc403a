"""Fields that request bodies and mutations share."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from marshmallow import ValidationError, fields, validate

from postil.core.limits import NAME_CHARACTERS

_ID = r"^[A-Za-z0-9_-]{1,64}$"
_EMAIL_ADDRESS = re.compile(r"[\w+'%-]+(\.[\w+'%-]+)*@[a-zA-Z\d-]+(\.[a-zA-Z\d-]+)*", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class _WholeMatch(validate.Regexp):
    """Python's `$` also matches before a last line break."""

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self.error)
        return value


class Id(fields.String):
    def __init__(self, **options: Any) -> None:
        super().__init__(validate=_WholeMatch(_ID, error="is not a valid id."), **options)


class Moment(fields.AwareDateTime):
    """In UTC unless it names a zone. In the first and last years, UTC may not reach it."""

    def __init__(self, **options: Any) -> None:
        def plausible(moment: datetime) -> None:
            validate.Range(2, 9998, error="is not a plausible date.")(moment.year)

        super().__init__(default_timezone=UTC, validate=plausible, **options)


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


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def is_email_address(text: str) -> bool:
    """One bare address, of the kind that every mail server takes."""
    return len(text) <= 254 and _EMAIL_ADDRESS.fullmatch(text) is not None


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
