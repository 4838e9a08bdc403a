"""The changes to lists and entries that mutations and routes both take."""

import datetime as dt
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from postil.core.validation import Id, Name, Text
from postil.lists.placing import ENTRIES_PER_LIST
from postil.lists.positions import is_position
from postil.lists.texts import TEXT_CHARACTERS

_BASE = {"description": "The text that the edit started from. With it, concurrent edits merge."}
_PLAUSIBLE_DAY = validate.Range(
    dt.date(1900, 1, 1), dt.date(2999, 12, 31), error="must lie between {min} and {max}."
)


def _check_position(text: str) -> None:
    if not is_position(text):
        raise ValidationError("is not a valid fractional key.")


def position_field() -> fields.String:
    return fields.String(validate=_check_position)


def many(field: fields.Field[Any]) -> fields.List[Any]:
    most = validate.Length(max=ENTRIES_PER_LIST, error="names more than {max} papers.")
    return fields.List(field, required=True, validate=most)


class ListFieldsSchema(Schema):
    name = Name(required=True)
    description = Text(TEXT_CHARACTERS)


class ListChangesSchema(ListFieldsSchema):
    name = Name()
    base_description = fields.String(metadata=_BASE)


class EntryChangesSchema(Schema):
    position = position_field()
    remark = Text(TEXT_CHARACTERS)
    base_remark = fields.String(metadata=_BASE)
    presenter_id = Id(allow_none=True)
    date = fields.Date(allow_none=True, validate=_PLAUSIBLE_DAY)
