from sqlalchemy import event

from postil.core.db import db


def queries_in(work, *arguments, **options):
    """How many statements the call sends to the database."""
    statements = []

    def record(connection, cursor, statement, *_):
        statements.append(statement)

    event.listen(db.engine, "before_cursor_execute", record)
    try:
        work(*arguments, **options)
    finally:
        event.remove(db.engine, "before_cursor_execute", record)
    return len(statements)
