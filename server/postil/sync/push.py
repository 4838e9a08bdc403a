"""Applies a client's mutations in order, each at most once."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import current_app

from postil.changes import checkpoints
from postil.changes.mutation import Mutation, named_ids
from postil.changes.space_locks import Reach, write_in_spaces
from postil.core.db import db
from postil.core.errors import ConflictError, InvalidError, PostilError
from postil.core.storage_faults import explain_storage_fault
from postil.core.write_locks import MissingLockError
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
    given: dict[str, Verdict] = {}
    while waiting := [mutation for mutation in mutations if mutation["id"] not in given]:
        ids = [one for mutation in waiting for one in named_ids(mutation["args"])]
        write = partial(write_in_spaces, account.id, _reach(waiting), ids)
        try:
            given |= write(partial(_apply_some, account, waiting, _apply))
        except Exception as error:
            if explain_storage_fault(error):
                raise
            # Nothing was stored. Few pushes hold a refusal, so only those pay for savepoints.
            given |= write(partial(_apply_some, account, waiting, _attempt))
    results = [{"id": mutation["id"], **given[mutation["id"]]} for mutation in mutations]
    return {"results": results, "checkpoint": checkpoints.latest()}


def _apply_some(
    account: Account,
    waiting: list[dict[str, Any]],
    apply: Callable[[Account, dict[str, Any]], Verdict],
) -> dict[str, Verdict]:
    earlier = verdicts.earlier(account, [mutation["id"] for mutation in waiting])
    end = time.monotonic() + _SECONDS_PER_TRANSACTION
    fresh: dict[str, Verdict] = {}
    for mutation in waiting:
        if fresh and time.monotonic() > end:
            break
        if mutation["id"] not in earlier and mutation["id"] not in fresh:
            fresh[mutation["id"]] = apply(account, mutation)
    verdicts.remember(account, fresh)
    return earlier | fresh


def _reach(mutations: list[dict[str, Any]]) -> Reach:
    known = _known()
    reaches = (known[one["name"]].reach for one in mutations if one["name"] in known)
    return max(reaches, default=Reach.NAMED_SPACES)


def _apply(account: Account, mutation: dict[str, Any]) -> Verdict:
    result = _named(mutation["name"]).apply(account, mutation["args"])
    db.session.flush()
    return verdicts.accepted(result)


def _attempt(account: Account, mutation: dict[str, Any]) -> Verdict:
    try:
        with db.session.begin_nested():
            return _apply(account, mutation)
    except PostilError as refusal:
        if refusal.status == 429 or refusal.status >= 500:
            raise  # No verdict on this mutation: the client will try again.
        return verdicts.refused(refusal.code, refusal.message)
    except Exception as error:
        if isinstance(error, MissingLockError) or explain_storage_fault(error):
            raise
        # A fault that recurs with this mutation must not hold up all those behind it for ever.
        log.exception("A %s mutation failed.", mutation["name"])
        return verdicts.refused(
            "internal", "The server failed to apply this. Its log has the details."
        )


def _named(name: str) -> Mutation:
    known = _known()
    if name not in known:
        raise InvalidError("This server does not know that kind of change.", "unknown_mutation")
    return known[name]


def _known() -> dict[str, Mutation]:
    known: dict[str, Mutation] = current_app.extensions["postil.mutations"]
    return known
