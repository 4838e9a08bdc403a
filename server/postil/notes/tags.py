"""Tags, on notes and on saved papers. They merge as sets."""

from collections.abc import Iterable
from typing import Any

from marshmallow import fields, validate

from postil.core.errors import InvalidError
from postil.core.validation import Name

MAX_TAGS = 200


def tags_field(**options: Any) -> fields.List[str]:
    return fields.List(Name(), validate=validate.Length(max=MAX_TAGS), **options)


def retag(tags: Iterable[str], add: Iterable[str] = (), remove: Iterable[str] = ()) -> list[str]:
    removed = set(remove)
    result = list(dict.fromkeys([*(tag for tag in tags if tag not in removed), *add]))
    if add and len(result) > MAX_TAGS:
        raise InvalidError(f"A note or a paper can have at most {MAX_TAGS} tags.")
    return result
