"""Puts the database back as it was. It runs a thousand times, so it avoids what it can."""

from contextlib import closing

from postil.core.db import Model, db, writing


def _fingerprints(tables):
    with closing(db.engine.raw_connection()) as connection:
        cursor = connection.cursor()
        return {table: cursor.execute(f"SELECT * FROM {table.name}").fetchall() for table in tables}


class Snapshot:
    def __init__(self):
        self._tables = Model.metadata.sorted_tables
        self._fingerprints = _fingerprints(self._tables)
        self._rows = {
            table: [dict(row) for row in db.session.execute(table.select()).mappings()]
            for table in self._tables
        }

    def restore(self):
        """Names the tables that had changed."""
        present = _fingerprints(self._tables)
        changed = [table for table, rows in present.items() if rows != self._fingerprints[table]]
        if not changed:
            return []
        stale = []
        for table in self._tables:
            if table in changed or any(key.column.table in stale for key in table.foreign_keys):
                stale.append(table)
        with writing():
            for table in filter(present.get, reversed(stale)):
                db.session.execute(table.delete())
            for table in filter(self._rows.get, stale):
                db.session.execute(table.insert(), self._rows[table])
        db.session.expunge_all()
        # PostgreSQL may now give the same rows in another order.
        self._fingerprints |= _fingerprints(stale)
        return [table.name for table in changed]
