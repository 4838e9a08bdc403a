"""Makes a row of any table from its columns alone, so that a new table is tested unasked."""

from datetime import date
from itertools import count
from typing import get_args, get_origin, get_type_hints

import sqlalchemy as sa

from postil.core.db import Model, db, now, writing

TABLES = Model.metadata.tables
# A column with such a name refers to that row even where it has no foreign key.
_BY_NAME = {
    "paper_id": TABLES["papers"].c.id,
    "paper_number": TABLES["papers"].c.number,
    "account_id": TABLES["accounts"].c.id,
    "space_id": TABLES["spaces"].c.id,
}
_MODELS = {mapper.local_table: mapper for mapper in Model.registry.mappers}
_numbers = count(1000)


def target_of(column):
    """The column that this one refers to, if any."""
    return next((key.column for key in column.foreign_keys), _BY_NAME.get(column.name))


def columns_referring(table, to):
    return [
        one
        for one in table.c
        if (to_column := target_of(one)) is not None and to_column.table.name == to
    ]


def tables_referring(*roots, through_others=False):
    found = set()
    for table in Model.metadata.sorted_tables:  # A table comes after those that it refers to.
        parents = [*roots, *found] if through_others else roots
        if any(columns_referring(table, parent) for parent in parents):
            found.add(table.name)
    return sorted(found)


def count_rows(table, *conditions):
    return db.session.scalar(sa.select(sa.func.count()).select_from(table).where(*conditions))


def add_row(name, parents, text=None):
    """`parents` has a row for some tables, by name. Rows of other tables are made as needed.
    `text` goes into each column of text that is not a key."""
    table, values = TABLES[name], {}
    for column in table.c:
        if (target := target_of(column)) is not None:
            if target.table.name not in parents:
                parents[target.table.name] = add_row(target.table.name, parents)
            values[column.name] = getattr(parents[target.table.name], target.name)
        elif text and not column.primary_key and _holds_text(column):
            values[column.name] = _sample(column, text)
        elif not column.nullable and column.default is None:
            values[column.name] = _sample(column, f"sample{next(_numbers)}")
    with writing():
        return db.session.execute(table.insert().values(values).returning(table)).one()


def _type_of(column):
    return getattr(column.type, "impl_instance", column.type)


def _holds_text(column):
    return isinstance(_type_of(column), sa.String | sa.JSON | sa.LargeBinary)


def _sample(column, text):
    if column.name == "position" and isinstance(column.type, sa.String):
        return "a0"
    mapper = _MODELS[column.table]
    hint = get_type_hints(mapper.class_)[mapper.get_property_by_column(column).key]
    (declared,) = get_args(hint)
    if isinstance(_type_of(column), sa.JSON):
        if get_origin(declared) is not list:
            return {"text": text}
        return [text if get_args(declared) == (str,) else {"id": "sample", "body": text}]
    choices = [choice for choice in get_args(declared) if isinstance(choice, str)]
    samples = {
        sa.String: choices[0] if choices else text,
        sa.LargeBinary: text.encode(),
        sa.Boolean: False,
        sa.Integer | sa.Float: next(_numbers),
        sa.Date: date(2026, 1, 1),
        sa.DateTime: now(),
    }
    return next(value for kind, value in samples.items() if isinstance(_type_of(column), kind))
