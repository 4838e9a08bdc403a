"""Takes the open database back in time, without a new epoch."""

from sqlalchemy import select

from postil.core.db import Model, db, writing


def read_tables():
    return {
        table: [dict(row) for row in db.session.execute(select(table)).mappings()]
        for table in Model.metadata.sorted_tables
    }


def write_tables(tables):
    """On either database, the same as stopping the server and copying older files back."""
    with writing():
        for table in reversed(Model.metadata.sorted_tables):
            db.session.execute(table.delete())
        for table, rows in tables.items():
            if rows:
                db.session.execute(table.insert(), rows)
