"""Remembers each mutation's verdict, so that a resend changes nothing.

A device may resend after any time, so no id is ever forgotten. An old verdict shrinks to a
digest of the id, and whether the mutation was accepted.
"""

from datetime import timedelta
from hashlib import blake2b
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, tuple_

from postil.changes import checkpoints
from postil.core.db import db, now, writing
from postil.core.prepared import Prepared
from postil.core.sql import in_values, prepared_in, upsert
from postil.jobs.runner import JobKind
from postil.models.accounts import Account
from postil.models.sync import AppliedMutation, PrunedMutation

Verdict = dict[str, Any]

KEPT_WHOLE = timedelta(days=90)
_PRUNED_AT_ONCE = 2000
_REMEMBER = Prepared(insert(AppliedMutation))
_OF_ACCOUNT = select(AppliedMutation.id, AppliedMutation.outcome).where(
    AppliedMutation.account_id == bindparam("account_id")
)
_WHOLE = prepared_in(_OF_ACCOUNT, AppliedMutation.id)
_PRUNED = prepared_in(select(PrunedMutation.digest, PrunedMutation.accepted), PrunedMutation.digest)


def accepted(result: object) -> Verdict:
    return {"ok": True, "result": result}


def refused(code: str, message: str) -> Verdict:
    return {"ok": False, "error": {"code": code, "message": message}}


def earlier(account: Account, mutation_ids: list[str]) -> dict[str, Verdict]:
    whole = _WHOLE.rows(account_id=account.id, **in_values(mutation_ids))
    by_digest = {_digest(account.id, mutation_id): mutation_id for mutation_id in mutation_ids}
    long_ago = refused("invalid", f"The server refused this over {KEPT_WHOLE.days} days ago.")
    return {row.id: row.outcome for row in whole} | {
        by_digest[row.digest]: accepted({}) if row.accepted else long_ago
        for row in _PRUNED.rows(**in_values(list(by_digest)))
    }


def remember(account: Account, verdicts: dict[str, Verdict]) -> None:
    rows = [{"account_id": account.id, "id": id, "outcome": v} for id, v in verdicts.items()]
    _REMEMBER.run_each(rows)


def prune() -> bool:
    """Says whether there are more."""
    key = (AppliedMutation.account_id, AppliedMutation.id)
    old = select(*key).where(AppliedMutation.created_at < now() - KEPT_WHOLE)
    taken = delete(AppliedMutation).where(tuple_(*key).in_(old.limit(_PRUNED_AT_ONCE)))
    with writing():
        rows = db.session.connection().execute(taken.returning(*key, AppliedMutation.outcome))
        pruned = [{"digest": _digest(by, id), "accepted": was["ok"]} for by, id, was in rows]
        if pruned:
            db.session.connection().execute(upsert(PrunedMutation).on_conflict_do_nothing(), pruned)
    return len(pruned) == _PRUNED_AT_ONCE


def _digest(account_id: str, mutation_id: str) -> int:
    """With 100 million of these stored, a new id meets one by chance once in 10^11 times."""
    hashed = blake2b(f"{account_id} {mutation_id}".encode(), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


prune_history = JobKind(
    "prune_sync_history", lambda _: prune() or checkpoints.prune(), every=timedelta(days=1)
)
