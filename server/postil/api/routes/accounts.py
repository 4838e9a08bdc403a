from typing import Any

from marshmallow import Schema, fields

from postil.accounts.schemas import AccountSchema
from postil.admin import accounts
from postil.api import Blueprint, caller
from postil.core.validation import Name
from postil.models.accounts import Account

blueprint = Blueprint("accounts", __name__)


class ManagedAccountSchema(AccountSchema):
    disabled = fields.Boolean()
    has_password = fields.Function(
        lambda account: account.password_hash is not None, metadata={"type": "boolean"}
    )
    created_at = fields.DateTime()


class ManagedAccountsSchema(Schema):
    accounts = fields.List(fields.Nested(ManagedAccountSchema))


class NewAccountSchema(Schema):
    name = Name(required=True)
    admin = fields.Boolean(load_default=False)


class AccountChangeSchema(Schema):
    admin = fields.Boolean()
    disabled = fields.Boolean()


class PasswordLinkSchema(Schema):
    link = fields.String()


class AddedAccountSchema(PasswordLinkSchema):
    account = fields.Nested(ManagedAccountSchema)


@blueprint.get("/admin/accounts")
@blueprint.response(200, ManagedAccountsSchema)
def list_accounts() -> dict[str, Any]:
    """Every account."""
    return {"accounts": accounts.accounts(caller())}


@blueprint.post("/admin/accounts")
@blueprint.arguments(NewAccountSchema)
@blueprint.response(201, AddedAccountSchema)
def add_account(body: dict[str, Any]) -> dict[str, Any]:
    """Add an account, with a link that sets its password."""
    account, link = accounts.add(caller(), **body)
    return {"account": account, "link": link}


@blueprint.patch("/admin/accounts/<account_id>")
@blueprint.arguments(AccountChangeSchema)
@blueprint.response(200, ManagedAccountSchema)
def change_account(body: dict[str, bool], account_id: str) -> Account:
    """Disable or enable an account, or make it an admin."""
    return accounts.change(caller(), account_id, **body)


@blueprint.delete("/admin/accounts/<account_id>")
@blueprint.response(204)
def delete_account(account_id: str) -> None:
    """Erase an account's private data. Its team notes stay, under its name."""
    accounts.delete(caller(), account_id)


@blueprint.post("/admin/accounts/<account_id>/link")
@blueprint.response(201, PasswordLinkSchema)
def make_password_link(account_id: str) -> dict[str, str]:
    """Make a link that resets an account's password."""
    return {"link": accounts.password_link(caller(), account_id)}
