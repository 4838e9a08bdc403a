"""Copies every row between two databases of one revision, of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.pool import NullPool

_ROWS_AT_ONCE = 2000


def sqlite_file(path: Path) -> sa.Engine:
    url = sa.URL.create("sqlite", database=str(path))
    return sa.create_engine(url, poolclass=NullPool, connect_args={"isolation_level": None})


@contextmanager
def snapshot(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A connection that sees one moment of the database, while others go on writing."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def replace_rows(source: sa.Connection, target: sa.Connection) -> int:
    """Within the target's open transaction. Returns the number of rows."""
    # Reflected, since a backup before a migration is older than the models.
    schema = sa.MetaData()
    schema.reflect(target if target.dialect.name == "sqlite" else source)
    tables = [table for table in schema.sorted_tables if table.name != "alembic_version"]
    for table in reversed(tables):
        target.execute(table.delete())
    return sum(_copy_table(table, source, target) for table in tables)


def _copy_table(table: sa.Table, source: sa.Connection, target: sa.Connection) -> int:
    # JSON travels as text: parsing it would confuse its null with SQL's.
    as_text = {column.name for column in table.c if isinstance(column.type, sa.JSON)}
    read = sa.select(*(sa.cast(c, sa.Text) if c.name in as_text else c for c in table.c))
    columns = (
        sa.column(c.name, None if c.name in as_text else c.type.as_generic()) for c in table.c
    )
    write = sa.table(table.name, *columns).insert()
    count = 0
    rows = source.execute(
        read.order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
    )
    for batch in rows.partitions():
        target.execute(write, [dict(zip(table.c.keys(), row, strict=True)) for row in batch])
        count += len(batch)
    if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
        _advance_sequence(table.autoincrement_column, target)
    return count


def _advance_sequence(column: sa.Column[int], target: sa.Connection) -> None:
    sequence = sa.func.pg_get_serial_sequence(column.table.name, column.name)
    highest = sa.func.greatest(sa.func.max(column), sa.func.nextval(sequence))
    target.execute(sa.select(sa.func.setval(sequence, highest)))
