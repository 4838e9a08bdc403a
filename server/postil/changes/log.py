"""The change log. Whatever alters a synced row calls `touch` in the same transaction."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from blinker import Signal
from sqlalchemy import insert, select, text

from postil.changes.checkpoints import new_token
from postil.core.db import require_lock, writing
from postil.core.prepared import Prepared
from postil.core.sql import in_values, prepared_in
from postil.models.accounts import Account
from postil.models.sync import Checkpoint
from postil.models.teams import Membership

Row = dict[str, Any]
# Given an account, a space and ids, it returns those rows as the account may see them.
# An id that it leaves out is gone from that space.
RowLoader = Callable[[Account, str, list[str]], Mapping[str, Row]]

LINEAGE_LENGTH = 12
# For a change that this process has recorded, and where requests are served, for any commit.
committed, commit_noticed = Signal(), Signal()

# As text, which the check on a transaction's tables lets pass: the space's own lock covers them.
_RAISE_VERSION = Prepared(
    text("UPDATE spaces SET version = version + :by WHERE id = :space_id RETURNING version")
)
_UPSERT_CHANGE = text("""
    INSERT INTO changes (space_id, kind, row_id, version, lineage)
    VALUES (:space_id, :kind, :id, :version, :head)
    ON CONFLICT (space_id, kind, row_id) DO UPDATE SET
        version = excluded.version,
        lineage = substr(
            excluded.lineage || replace(changes.lineage, excluded.lineage, ''), 1, :most
        )
""")
_RECORD_CHANGE = Prepared(_UPSERT_CHANGE)
_MEMBERS = prepared_in(select(Membership.account_id).where(Membership.active), Membership.space_id)
_RECORD_CHECKPOINT = Prepared(insert(Checkpoint))


def touch(space_id: str, kind: str, row_ids: Iterable[str]) -> None:
    """Records that these rows entered the space, changed in it or left it."""
    ids = list(dict.fromkeys(row_ids))
    if not ids:
        return
    with writing():
        require_lock(space_id)
        first = _RAISE_VERSION.scalar(space_id=space_id, by=len(ids)) - len(ids) + 1
        audience = _audience()
        audience.spaces.add(space_id)
        head = f"{audience.checkpoint} "
        common = {
            "space_id": space_id,
            "kind": kind,
            "head": head,
            "most": len(head) * LINEAGE_LENGTH,
        }
        rows = [common | {"id": row_id, "version": at} for at, row_id in enumerate(ids, first)]
        _RECORD_CHANGE.run_each(rows)


def poke_space(space_id: str) -> None:
    """Has the members' devices pull once this transaction commits."""
    _audience().spaces.add(space_id)


def poke_account(account_id: str) -> None:
    _audience().accounts.add(account_id)


@dataclass
class _Audience:
    checkpoint: str = field(default_factory=new_token)
    spaces: set[str] = field(default_factory=set)
    accounts: set[str] = field(default_factory=set)

    def record(self) -> None:
        members = _MEMBERS.rows(**in_values(list(self.spaces)))
        poked = sorted(self.accounts.union(member for (member,) in members))
        _RECORD_CHECKPOINT.run_each([{"token": self.checkpoint, "poked": poked}])


def _audience() -> _Audience:
    with writing() as transaction:
        if "audience" not in transaction.state:
            transaction.state["audience"] = fresh = _Audience()
            transaction.before_commit.append(fresh.record)
            transaction.after_commit.append(committed.send)
        audience: _Audience = transaction.state["audience"]
        return audience
