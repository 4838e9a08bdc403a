"""The change log. Whatever alters a synced row calls `touch` in the same transaction."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from blinker import Signal
from sqlalchemy import case, func, select, text, update

from postil.accounts.models import Account
from postil.db import db, is_sqlite, writing
from postil.ids import new_id
from postil.sync.models import Change, Checkpoint
from postil.teams.models import Membership, Space
from postil.upsert import upsert

Row = dict[str, Any]
RowLoader = Callable[[Account, str, list[str]], Mapping[str, Row]]

CHANNEL = "postil_changes"
LINEAGE_LENGTH = 12
committed = Signal()
row_loaders: dict[str, RowLoader] = {}


def row_kind(kind: str) -> Callable[[RowLoader], RowLoader]:
    """Registers `loader(account, space_id, ids)`, which gives those rows by id, as the account
    may see them. An id that it leaves out is gone from that space."""

    def register(loader: RowLoader) -> RowLoader:
        row_loaders[kind] = loader
        return loader

    return register


def touch(space_id: str, kind: str, row_ids: Iterable[str]) -> None:
    """Records that these rows entered the space, changed in it or left it."""
    ids = list(dict.fromkeys(row_ids))
    if not ids:
        return
    with writing():
        raised = update(Space).where(Space.id == space_id).values(version=Space.version + len(ids))
        last = db.session.execute(raised.returning(Space.version)).scalar_one()
        audience = _audience()
        audience.spaces.add(space_id)
        head = f"{audience.checkpoint} "
        lineage = case(
            (Change.lineage.startswith(head), Change.lineage),
            else_=func.substr(head + Change.lineage, 1, len(head) * LINEAGE_LENGTH),
        )
        row = {"space_id": space_id, "kind": kind, "lineage": head}
        insert = upsert(Change)
        db.session.execute(
            insert.on_conflict_do_update(
                index_elements=["space_id", "kind", "row_id"],
                set_={"version": insert.excluded.version, "lineage": lineage},
            ),
            [
                row | {"row_id": row_id, "version": version}
                for version, row_id in enumerate(ids, last - len(ids) + 1)
            ],
        )


def poke_space(space_id: str) -> None:
    """Has the members' devices pull once this transaction commits."""
    _audience().spaces.add(space_id)


def poke_account(account_id: str) -> None:
    _audience().accounts.add(account_id)


@dataclass
class _Audience:
    checkpoint: str = field(default_factory=new_id)
    spaces: set[str] = field(default_factory=set)
    accounts: set[str] = field(default_factory=set)

    def record(self) -> None:
        members = select(Membership.account_id).where(
            Membership.space_id.in_(self.spaces), Membership.active
        )
        poked = sorted(self.accounts.union(db.session.scalars(members)))
        db.session.add(Checkpoint(token=self.checkpoint, poked=poked))
        if not is_sqlite():
            db.session.execute(text(f"NOTIFY {CHANNEL}"))


def _audience() -> _Audience:
    with writing() as transaction:
        if "audience" not in transaction.state:
            transaction.state["audience"] = fresh = _Audience()
            transaction.before_commit.append(fresh.record)
            transaction.after_commit.append(committed.send)
        audience: _Audience = transaction.state["audience"]
        return audience
