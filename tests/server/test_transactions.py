from contextlib import suppress

import pytest
from sqlalchemy import bindparam, func, insert, select, text
from sqlalchemy.exc import IntegrityError

from postil.core.db import db, is_sqlite, now, writing
from postil.core.prepared import Prepared
from postil.core.storage_faults import explain_storage_fault
from postil.core.write_locks import MissingLockError
from postil.models.jobs import Job
from postil.models.search import IndexTask
from postil.models.sync import AppliedMutation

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


ADD_VERDICT = Prepared(insert(AppliedMutation))
VERDICTS = select(AppliedMutation.__table__).where(AppliedMutation.created_at >= bindparam("since"))


def test_a_prepared_statement_stores_and_reads_what_sqlalchemy_does(account):
    since, outcome = now(), {"ok": True, "result": ["100%", "é"]}
    with writing():
        rows = [{"account_id": account.id, "id": one, "outcome": outcome} for one in "ab"]
        ADD_VERDICT.run_each(rows)
        db.session.add(AppliedMutation(account_id=account.id, id="not flushed", outcome={}))
        read = Prepared(VERDICTS).rows(since=since)
    assert read == [tuple(row) for row in db.session.execute(VERDICTS, {"since": since})]
    assert [row.outcome for row in read] == [outcome, outcome, {}]
    assert all(since <= row.created_at <= now() for row in read)


def test_a_prepared_statement_fails_as_any_other_and_quotes_no_value(account):
    row = {"account_id": account.id, "id": "a", "outcome": {"said": "in private"}}
    with pytest.raises(IntegrityError) as refusal, writing():
        ADD_VERDICT.run_each([row, row])
    assert "in private" not in str(refusal.value)
    assert Prepared(select(func.count(AppliedMutation.id))).scalar() == 0


def test_a_prepared_statement_keeps_to_its_locks_and_outlives_a_lost_connection(account):
    if is_sqlite():
        pytest.skip("SQLite has one lock, and no connection to lose")
    with pytest.raises(MissingLockError), writing(Job):
        ADD_VERDICT.run_each([{"account_id": account.id, "id": "a", "outcome": {}}])
    with pytest.raises(Exception, match="terminating") as lost:
        Prepared(select(func.pg_terminate_backend(func.pg_backend_pid()))).scalar()
    assert "cannot be reached" in explain_storage_fault(lost.value).message
    db.session.rollback()
    assert Prepared(COUNT).scalar() == 0
