from typing import Any

from postil.accounts.models import Account


def present_account(account: Account) -> dict[str, Any]:
    return {"id": account.id, "name": account.name, "admin": account.admin}
