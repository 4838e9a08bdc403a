"""Applies a client's mutations in order, each at most once."""

import logging
import time
from collections import deque
from typing import Any

from flask import current_app

from postil.changes import checkpoints
from postil.changes.mutation import Mutation
from postil.core.db import db, writing
from postil.core.errors import ConflictError, InvalidError, PostilError
from postil.core.storage_faults import explain_storage_fault
from postil.models.accounts import Account
from postil.sync import verdicts
from postil.sync.verdicts import Verdict

log = logging.getLogger(__name__)

# A long push commits in parts, so that other writers get a turn.
_SECONDS_PER_TRANSACTION = 0.1


def push(
    account: Account, checkpoint: str | None, mutations: list[dict[str, Any]]
) -> dict[str, Any]:
    _, _, known = checkpoints.current(checkpoint)
    if not known:
        raise ConflictError("The server was restored from a backup. Recover first.", "restored")
    waiting = deque(mutations)
    given: dict[str, Verdict] = {}
    while waiting:
        with writing():
            given |= verdicts.earlier(account, [mutation["id"] for mutation in waiting])
            end = time.monotonic() + _SECONDS_PER_TRANSACTION
            fresh: dict[str, Verdict] = {}
            while waiting and not (fresh and time.monotonic() > end):
                mutation = waiting.popleft()
                if mutation["id"] not in given:
                    given[mutation["id"]] = fresh[mutation["id"]] = _attempt(account, mutation)
            verdicts.remember(account, fresh)
    results = [{"id": mutation["id"], **given[mutation["id"]]} for mutation in mutations]
    return {"results": results, "checkpoint": checkpoints.latest()}


def _attempt(account: Account, mutation: dict[str, Any]) -> Verdict:
    try:
        with db.session.begin_nested():
            result = _named(mutation["name"]).apply(account, mutation["args"])
    except PostilError as refusal:
        if refusal.status == 429 or refusal.status >= 500:
            raise  # No verdict on this mutation: the client will try again.
        return verdicts.refused(refusal.code, refusal.message)
    except Exception as error:
        if explain_storage_fault(error):
            raise
        # A fault that recurs with this mutation must not hold up all those behind it for ever.
        log.exception("A %s mutation failed.", mutation["name"])
        return verdicts.refused(
            "internal", "The server failed to apply this. Its log has the details."
        )
    return verdicts.accepted(result)


def _named(name: str) -> Mutation:
    known: dict[str, Mutation] = current_app.extensions["postil.mutations"]
    if name not in known:
        raise InvalidError("This server does not know that kind of change.", "unknown_mutation")
    return known[name]
