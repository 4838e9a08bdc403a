"""Statements that nearly every request runs, compiled once and then handed straight to the driver.

SQLAlchemy takes several times as long to run such a statement as the database does.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.exc import DBAPIError

from postil.core.db import db

Values = Mapping[str, Any]


class Prepared:
    """It runs in the session's transaction, after a flush, and loads no models.

    Give a function of `on_sqlite` for a statement that differs by database. An INSERT takes every
    column of its table but an automatic number, and fills in those that have a default.
    For `IN` with a list, use `sql.prepared_in`.
    """

    def __init__(self, statement: ClauseElement | Callable[[bool], ClauseElement]) -> None:
        self._statement = statement
        self._by_dialect: dict[str, _Compiled] = {}

    def rows(self, **values: Any) -> list[Any]:
        """As named tuples."""
        return self._run([values])

    def scalar(self, **values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self._run([values])), None)

    def run_each(self, each: Sequence[Values]) -> None:
        if each:
            self._run(each)

    def _run(self, each: Sequence[Values]) -> list[Any]:
        session = db.session()
        session.flush()
        connection = session.connection()
        name = connection.dialect.name
        if name not in self._by_dialect:
            given = self._statement
            statement = given if isinstance(given, ClauseElement) else given(name == "sqlite")
            self._by_dialect[name] = _Compiled(statement, connection.dialect)
        compiled = self._by_dialect[name]
        return compiled.read(_execute(connection, compiled, list(map(compiled.bind, each))))


class _Compiled:
    def __init__(self, statement: Any, dialect: Dialect) -> None:
        table = statement.table if statement.is_insert else None
        keys = None if table is None else [one.key for one in table.c if not _is_automatic(one)]
        compiled = statement.compile(dialect=dialect, column_keys=keys)
        self.statement, self.sql = statement, str(compiled)
        self._order: list[str] | None = compiled.positiontup
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._constants = {name: one.value for name, one in binds.items() if not one.required}
        self._defaults = {}
        for column in () if table is None else table.c:
            if column.default is not None and column.default.is_callable:
                self._defaults[column.key] = column.default.arg
            elif column.default is not None or column.nullable:
                self._constants[column.key] = column.default.arg if column.default else None
        self._encoders = _present(
            (name, one.type.dialect_impl(dialect).bind_processor(dialect))
            for name, one in binds.items()
        )
        columns = getattr(statement, "exported_columns", ())
        self._decoders = _present(
            (place, one.type.dialect_impl(dialect).result_processor(dialect, None))
            for place, one in enumerate(columns)
        )
        names = [str(one.key) for one in columns]
        self._row: Any = namedtuple("Row", names, rename=True)  # type: ignore[misc]

    def bind(self, given: Values) -> Any:
        values = {**self._constants, **given}
        for name, default in self._defaults.items():
            if name not in given:
                values[name] = default(None)
        for name, encode in self._encoders:
            values[name] = encode(values[name])
        return values if self._order is None else tuple(map(values.__getitem__, self._order))

    def read(self, rows: Iterable[Sequence[Any]]) -> list[Any]:
        read = []
        for row in map(list, rows):
            for place, decode in self._decoders:
                row[place] = decode(row[place])
            read.append(tuple.__new__(self._row, row))
        return read


def _execute(connection: Connection, compiled: _Compiled, each: list[Any]) -> Sequence[Any]:
    """With the events and the errors that SQLAlchemy's own `execute` has."""
    dialect, driver, sql = connection.dialect, connection.connection, compiled.sql
    cursor, is_many = None, len(each) > 1
    connection.dispatch.before_execute(connection, compiled.statement, each, {}, {})
    try:
        cursor = driver.cursor()
        given = each if is_many else each[0]
        connection.dispatch.before_cursor_execute(connection, cursor, sql, given, None, is_many)
        (cursor.executemany if is_many else cursor.execute)(sql, given)
        return cursor.fetchall() if cursor.description else []
    except dialect.loaded_dbapi.Error as error:
        if dialect.is_disconnect(error, driver, cursor):
            connection.invalidate(error)
        raise DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error) from error


def _is_automatic(column: Any) -> bool:
    return column is column.table.autoincrement_column


def _present(pairs: Iterable[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    return [(key, processor) for key, processor in pairs if processor]
