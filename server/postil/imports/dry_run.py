"""Remembers what a dry run would have stored, so that later records are matched against it."""

import pickle
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace

from postil.papers.drafts import Draft, chunks
from postil.papers.fingerprint import Fingerprint
from postil.papers.matcher import CROWDED


class DryRunStore:
    def __init__(self) -> None:
        # With no name, SQLite spills to a temporary file that only this connection can reach.
        self._scratch = sqlite3.connect("")
        self._scratch.executescript(
            "CREATE TABLE drafts (id PRIMARY KEY, draft);"
            "CREATE TABLE handles (handle, id, PRIMARY KEY (handle, id)) WITHOUT ROWID;"
        )
        self._superseded: set[str] = set()
        self._gone: set[str] = set()

    def close(self) -> None:
        self._scratch.close()

    def remember(self, changed: Iterable[Draft], gone: Iterable[Draft] = ()) -> None:
        drafts = list(changed)
        self._gone.update(draft.id for draft in gone)
        self._superseded.update(draft.id for draft in drafts if draft.number is not None)
        self._scratch.executemany(
            "REPLACE INTO drafts VALUES (?, ?)", ((draft.id, _packed(draft)) for draft in drafts)
        )
        self._scratch.executemany(
            "INSERT OR IGNORE INTO handles VALUES (?, ?)",
            ((key, draft.id) for draft in drafts for one in draft.known for key in one.handles),
        )

    def over(self, stored: Iterable[Draft], records: Sequence[Fingerprint]) -> list[Draft]:
        """The records' look-alikes, as they would be by now."""
        drafts = [draft for draft in stored if draft.id not in self._superseded]
        ids: set[str] = set()
        for keys in chunks({key for record in records for key in record.handles}):
            marks = ",".join("?" * len(keys))
            for (sharing,) in self._scratch.execute(
                f"SELECT group_concat(id) FROM handles WHERE handle IN ({marks})"
                f" GROUP BY handle HAVING count(*) <= {CROWDED}",
                keys,
            ):
                ids.update(sharing.split(","))
        for paper_id in sorted(ids):
            found = self._scratch.execute("SELECT draft FROM drafts WHERE id = ?", (paper_id,))
            drafts.append(pickle.loads(found.fetchone()[0]))
        return [draft for draft in drafts if draft.id not in self._gone]


def _packed(draft: Draft) -> bytes:
    bare = [Fingerprint(one.record, one.identifiers) for one in (*draft.prints, *draft.arriving)]
    return pickle.dumps(replace(draft, prints=bare, arriving=[]))
