"""A page of what changed after a client's cursors."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from flask import current_app
from sqlalchemy import bindparam, select

from postil.accounts.schemas import present_account
from postil.changes import checkpoints
from postil.changes.log import RowLoader
from postil.core.db import db, is_sqlite
from postil.core.prepared import Prepared
from postil.models.accounts import Account
from postil.models.sync import Change
from postil.models.teams import Membership, Space

_SPACES = Prepared(
    select(Space.id, Space.kind, Space.name, Space.version, Space.deleted_at)
    .add_columns(Membership.role, Membership.active)
    .join_from(Membership, Space)
    .where(Membership.account_id == bindparam("account_id"))
)
_PAGE = Prepared(
    select(Change.kind, Change.row_id, Change.version, Change.lineage)
    .where(Change.space_id == bindparam("space_id"), Change.version > bindparam("cursor"))
    .order_by(Change.version)
    .limit(bindparam("limit"))
)


def pull(
    account: Account, checkpoint: str | None, cursors: Mapping[str, int], limit: int
) -> dict[str, Any]:
    with _one_moment():
        memberships = _SPACES.rows(account_id=account.id)
        current = [space for space in memberships if space.active]
        removed = [space for space in memberships if not space.active]
        epoch, latest, known = checkpoints.current(checkpoint)
        reset = not known or any(cursors.get(space.id, 0) > space.version for space in current)
        changes: list[dict[str, Any]] = []
        spaces = []
        remaining = 0
        for space in current:
            cursor = 0 if reset else cursors.get(space.id, 0)
            room = 0 if reset else limit - len(changes)
            if cursor < space.version and room:
                page = _PAGE.rows(space_id=space.id, cursor=cursor, limit=room)
                changes += _with_rows(account, space.id, page)
                cursor = page[-1].version if len(page) == room else space.version
            remaining += space.version - cursor
            spaces.append(
                {"id": space.id, "kind": space.kind, "name": space.name, "role": space.role}
                | {"cursor": cursor, "version": space.version}
            )
        return {
            "epoch": epoch,
            "checkpoint": latest,
            "reset": reset,
            "account": present_account(account),
            "spaces": spaces,
            "removed": [space.id for space in removed],
            "deleted": [space.id for space in removed if space.deleted_at],
            "changes": changes,
            "remaining": remaining,
        }


@contextmanager
def _one_moment() -> Iterator[None]:
    """Otherwise a member could be removed, and a note then written, between two of the reads."""
    db.session.commit()  # Unlike a rollback, it leaves the account loaded.
    begin = "BEGIN" if is_sqlite() else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    db.session.connection().exec_driver_sql(begin)
    try:
        yield
    finally:
        db.session.rollback()


def _with_rows(account: Account, space_id: str, page: Sequence[Any]) -> list[dict[str, Any]]:
    ids = defaultdict(list)
    for change in page:
        ids[change.kind].append(change.row_id)
    loaders: dict[str, RowLoader] = current_app.extensions["postil.row_kinds"]
    rows = {kind: loaders[kind](account, space_id, row_ids) for kind, row_ids in ids.items()}
    return [
        {
            "space_id": space_id,
            "kind": change.kind,
            "id": change.row_id,
            "version": change.version,
            "lineage": change.lineage.split(),
            "row": rows[change.kind].get(change.row_id),
        }
        for change in page
    ]
