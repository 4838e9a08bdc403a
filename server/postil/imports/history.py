"""What earlier imports gave an account, so that a later one undoes nothing that it changed.

Something that a file offers and the account lacks is either new, or was removed in Postil. Only
this history can tell which. It is kept under keys, such as a paper's id and a record's id at its
source, and holds names by kind: {"tags": {"thesis": true}}. Any kind may be added.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from postil.core.db import db
from postil.core.ids import derived_id
from postil.core.sql import rows_where_in, upsert
from postil.imports.report import Report, Result
from postil.models.accounts import Account
from postil.models.imports import ImportHistoryRow
from postil.papers.version import storable

_Kinds = dict[str, dict[str, Any]]


def history_key(*parts: object) -> str:
    """A digest, so that the history keeps no text of what its owner has deleted."""
    return derived_id(*(storable(str(part)) for part in parts))


def paper_key(paper_id: str) -> str:
    return history_key("paper", paper_id)


def source_key(source_id: str) -> str:
    return history_key("source", source_id)


@dataclass(frozen=True)
class Given:
    """The history of one thing, under each of its keys. Any one key is enough to find it."""

    rows: dict[str, _Kinds]
    changed: set[str]

    def of(self, kind: str) -> dict[str, Any]:
        return {name: it for row in self.rows.values() for name, it in row.get(kind, {}).items()}

    def has(self, kind: str, name: str = "") -> bool:
        return any(name in row.get(kind, ()) for row in self.rows.values())

    def record(self, kind: str, name: str = "", value: object = True) -> None:
        for key, row in self.rows.items():
            if row.setdefault(kind, {}).get(name) != value:
                row[kind][name] = value
                self.changed.add(key)

    def forget(self, kind: str, name: str = "") -> None:
        for key, row in self.rows.items():
            if row.get(kind, {}).pop(name, None) is not None:
                self.changed.add(key)


class ImportHistory:
    """With `restore`, what was removed in Postil comes back."""

    def __init__(self, account: Account, report: Report, *, dry_run: bool, restore: bool) -> None:
        self.account = account
        self.report = report
        self.dry_run = dry_run
        self.restore = restore
        self._rows: dict[str, _Kinds] = {}
        self._changed: set[str] = set()
        self._added_in_dry_run: set[tuple[str, str, str]] = set()

    def load(self, keys: Iterable[str]) -> None:
        """Reads many keys in one query, ahead of `given`."""
        missing = set(keys) - self._rows.keys()
        query = select(ImportHistoryRow.key, ImportHistoryRow.given)
        query = query.where(ImportHistoryRow.account_id == self.account.id)
        self._rows |= {key: {} for key in missing}
        self._rows.update(tuple(row) for row in rows_where_in(query, ImportHistoryRow.key, missing))

    def given(self, *keys: str) -> Given:
        if not all(key in self._rows for key in keys):
            self.load(keys)
        return Given({key: self._rows[key] for key in keys}, self._changed)

    def offer(self, given: Given, kind: str, name: str = "", *, present: bool) -> Result:
        """Counts and records something that a file has. The caller adds it if it is "added"."""
        mark = (next(iter(given.rows)), kind, name)
        result: Result = "added"
        if present or mark in self._added_in_dry_run:
            result = "unchanged"
        elif given.has(kind, name) and not self.restore:
            result = "removed"
        elif self.dry_run:
            self._added_in_dry_run.add(mark)
        given.record(kind, name)
        self.report.count_kind(kind, result)
        return result

    def store(self) -> None:
        """Call it in the transaction that stores what was given. No `Given` outlives it."""
        if self.dry_run:
            return
        if self._changed:
            insert = upsert(ImportHistoryRow)
            db.session.execute(
                insert.on_conflict_do_update(
                    index_elements=["account_id", "key"], set_={"given": insert.excluded.given}
                ),
                [
                    {"account_id": self.account.id, "key": key, "given": self._rows[key]}
                    for key in self._changed
                ],
            )
        self.discard()

    def discard(self) -> None:
        """Forgets what has been recorded and not stored, as when its transaction has failed."""
        self._rows.clear()
        self._changed.clear()
