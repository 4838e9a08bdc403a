from marshmallow import Schema, fields

from postil.accounts.passwords import LONGEST
from postil.validation import Text


class AccountSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    admin = fields.Boolean(required=True)


class SignedInSchema(Schema):
    account = fields.Nested(AccountSchema, required=True)


def password_field() -> Text:
    return Text(LONGEST, required=True)


def secret_field() -> Text:
    return Text(200, required=True)
