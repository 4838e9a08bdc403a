from typing import Any

from postil.accounts.models import Account
from postil.db import db, writing
from postil.errors import ConflictError, PostilError
from postil.sync import checkpoints, registry
from postil.sync.models import AppliedMutation


def push(
    account: Account, checkpoint: str | None, mutations: list[dict[str, Any]]
) -> dict[str, Any]:
    with writing():
        if not checkpoints.is_known(checkpoint):
            raise ConflictError("The server was restored from a backup. Pull first.", "restored")
        results = [{"id": mutation["id"], **_once(account, mutation)} for mutation in mutations]
    return {"results": results, "checkpoint": checkpoints.latest()}


def _once(account: Account, mutation: dict[str, Any]) -> dict[str, Any]:
    earlier = db.session.get(AppliedMutation, (account.id, mutation["id"]))
    if earlier is not None:
        return earlier.outcome
    outcome: dict[str, Any]
    try:
        with db.session.begin_nested():
            result = registry.apply(account, mutation["name"], mutation["args"])
        outcome = {"ok": True, "result": result}
    except PostilError as refusal:
        outcome = {"ok": False, "error": {"code": refusal.code, "message": refusal.message}}
    db.session.add(AppliedMutation(account_id=account.id, id=mutation["id"], outcome=outcome))
    return outcome
