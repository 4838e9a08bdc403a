"""A query that walks everyone's notes passes every other test, and fails only at scale."""

import re

import pytest
from sqlalchemy import event

from postil.core.db import db, is_sqlite
from tests.support.factories import NoteFactory

WALKS_ALL_NOTES = re.compile(r"SCAN notes\b|ix_notes_deleted_at")


def test_searching_and_reading_reach_notes_by_their_space_or_paper(account, api, index):
    if not is_sqlite():
        pytest.skip("PostgreSQL plans by table size, and these tables are tiny")
    note = NoteFactory(author=account, body="pebbles")
    index()
    statements = []

    def record(connection, cursor, statement, parameters, *_):
        statements.append((statement, parameters))

    event.listen(db.engine, "before_cursor_execute", record)
    api.get("/search", q="pebbles has:notes", facets="true")
    api.get("/notes/search", q="pebbles")
    api.get("/notes", paper_id=note.paper_id)
    event.remove(db.engine, "before_cursor_execute", record)

    explain = db.session.connection().exec_driver_sql
    steps = [
        row.detail
        for sql, values in statements
        for row in explain(f"EXPLAIN QUERY PLAN {sql}", values)
    ]
    assert [step for step in steps if "notes" in step]
    assert [step for step in steps if WALKS_ALL_NOTES.search(step)] == []
