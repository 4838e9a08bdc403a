from typing import Any

from marshmallow import Schema, fields

from postil.accounts.passwords import LONGEST
from postil.core.validation import Text
from postil.models.accounts import Account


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


def present_account(account: Account) -> dict[str, Any]:
    return {"id": account.id, "name": account.name, "admin": account.admin}
