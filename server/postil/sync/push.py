"""Applies a client's mutations in order, each at most once."""

import logging
import time
from collections import deque
from typing import Any

from flask import current_app
from sqlalchemy import bindparam, insert, select

from postil.changes import checkpoints
from postil.changes.mutation import Mutation
from postil.core.db import db, writing
from postil.core.errors import ConflictError, InvalidError, PostilError
from postil.core.storage_faults import explain_storage_fault
from postil.models.accounts import Account
from postil.models.sync import AppliedMutation

log = logging.getLogger(__name__)

Outcome = dict[str, Any]

# A long push commits in parts, so that other writers get a turn.
_SECONDS_PER_TRANSACTION = 0.1

_REMEMBER = insert(AppliedMutation)
_OUTCOMES = select(AppliedMutation.id, AppliedMutation.outcome).where(
    AppliedMutation.account_id == bindparam("account_id"),
    AppliedMutation.id.in_(bindparam("ids", expanding=True)),
)


def push(
    account: Account, checkpoint: str | None, mutations: list[dict[str, Any]]
) -> dict[str, Any]:
    _, _, known = checkpoints.current(checkpoint)
    if not known:
        raise ConflictError("The server was restored from a backup. Recover first.", "restored")
    waiting = deque(mutations)
    outcomes: dict[str, Outcome] = {}
    while waiting:
        with writing():
            outcomes |= _earlier_outcomes(account, [mutation["id"] for mutation in waiting])
            end = time.monotonic() + _SECONDS_PER_TRANSACTION
            fresh: list[dict[str, Any]] = []
            while waiting and not (fresh and time.monotonic() > end):
                mutation = waiting.popleft()
                if mutation["id"] not in outcomes:
                    outcomes[mutation["id"]] = outcome = _attempt(account, mutation)
                    fresh.append(
                        {"account_id": account.id, "id": mutation["id"], "outcome": outcome}
                    )
            _remember(fresh)
    results = [{"id": mutation["id"], **outcomes[mutation["id"]]} for mutation in mutations]
    return {"results": results, "checkpoint": checkpoints.latest()}


def _earlier_outcomes(account: Account, ids: list[str]) -> dict[str, Outcome]:
    found = db.session.connection().execute(_OUTCOMES, {"account_id": account.id, "ids": ids})
    return {row.id: row.outcome for row in found}


def _remember(applied: list[dict[str, Any]]) -> None:
    if applied:
        db.session.connection().execute(_REMEMBER, applied)


def _attempt(account: Account, mutation: dict[str, Any]) -> Outcome:
    try:
        with db.session.begin_nested():
            result = _named(mutation["name"]).apply(account, mutation["args"])
    except PostilError as refusal:
        if refusal.status == 429 or refusal.status >= 500:
            raise  # No verdict on this mutation: the client will try again.
        return _refused(refusal.code, refusal.message)
    except Exception as error:
        if explain_storage_fault(error):
            raise
        # A fault that recurs with this mutation must not hold up all those behind it for ever.
        log.exception("A %s mutation failed.", mutation["name"])
        return _refused("internal", "The server failed to apply this. Its log has the details.")
    return {"ok": True, "result": result}


def _named(name: str) -> Mutation:
    known: dict[str, Mutation] = current_app.extensions["postil.mutations"]
    if name not in known:
        raise InvalidError("This server does not know that kind of change.", "unknown_mutation")
    return known[name]


def _refused(code: str, message: str) -> Outcome:
    return {"ok": False, "error": {"code": code, "message": message}}
