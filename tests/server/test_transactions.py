from contextlib import suppress

import pytest
from sqlalchemy import func, insert, select, text

from postil.core.db import db, is_sqlite, writing
from postil.models.search import IndexTask

COUNT = select(func.count()).select_from(IndexTask)


def test_a_failed_write_is_undone_between_reads(app):
    assert db.session.scalar(COUNT) == 0
    with suppress(ZeroDivisionError), writing():
        db.session.execute(insert(IndexTask).values(kind="note", row_id="n"))
        raise ZeroDivisionError
    assert db.session.scalar(COUNT) == 0


def test_prepared_statements_outlive_a_request(app):
    if is_sqlite():
        pytest.skip("SQLite's driver keeps them by itself")
    for _ in range(10):
        db.session.scalar(COUNT)
        db.session.remove()
    prepared = db.session.scalars(text("SELECT statement FROM pg_prepared_statements"))
    assert any("FROM index_tasks" in statement for statement in prepared)
