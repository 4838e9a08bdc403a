"""Tests a column against any number of values, which travel as one parameter.

Thousands of parameters take longer to bind than the query takes to run.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import orjson
from sqlalchemy import ARRAY, ColumnElement, Select, any_, bindparam, func, select, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import QueryableAttribute

from postil.core.db import Model, db, is_sqlite
from postil.core.prepared import Prepared


def rows_where_in(
    query: Select[*tuple[Any, ...]], column: Any, values: Iterable[Any], **parameters: Any
) -> Iterator[Any]:
    """The query's rows whose `column` is among the values.

    A query that is a constant is quicker, since its statement is then built only once.
    """
    listed = list(values)
    if not listed:
        return iter(())
    session, on_sqlite = db.session(), is_sqlite()
    narrowed, has_models = _narrowed(query, column, on_sqlite)
    session.flush()
    runner = session if has_models else session.connection()  # which takes a third less time
    return iter(runner.execute(narrowed, parameters | in_values(listed)).all())


def where_in(column: QueryableAttribute[Any], on_sqlite: bool) -> ColumnElement[bool]:
    """For a statement that is run with the parameters from `in_values`."""
    if on_sqlite:
        each = func.json_each(bindparam("values")).table_valued("value")
        return column.in_(select(each.c.value))
    return column == any_(bindparam("values", type_=ARRAY(column.type)))


def prepared_in(query: Select[*tuple[Any, ...]], column: Any) -> Prepared:
    """As `rows_where_in`, for a statement that is run with the parameters from `in_values`."""
    return Prepared(lambda on_sqlite: query.where(where_in(column, on_sqlite)))


def in_values(values: list[Any]) -> dict[str, Any]:
    return {"values": orjson.dumps(values).decode() if is_sqlite() else values}


@lru_cache(maxsize=64)
def _narrowed(
    query: Select[*tuple[Any, ...]], column: Any, on_sqlite: bool
) -> tuple[Select[*tuple[Any, ...]], bool]:
    has_models = any(one["expr"] is one.get("entity") for one in query.column_descriptions)
    return query.where(where_in(column, on_sqlite)), has_models


def within(column: QueryableAttribute[Any], value: str | None) -> ColumnElement[bool]:
    """That the column has the value, if one is given."""
    return true() if value is None else column == value


def upsert(model: type[Model]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that offers `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return sqlite.insert(model) if is_sqlite() else postgresql.insert(model)
