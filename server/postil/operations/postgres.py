"""Tells an admin what is wrong with a PostgreSQL database. A request's reply says less."""

from sqlalchemy import create_engine
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.pool import NullPool

from postil.core.db import db, is_sqlite
from postil.core.errors import PostilError, SetupError
from postil.core.storage_faults import explain_storage_fault

_NO_PRIVILEGE = "42501"


def explain_to_admin(error: BaseException) -> PostilError | None:
    if isinstance(error, PostilError):
        return error
    if isinstance(error, DBAPIError) and hasattr(error.orig, "sqlstate"):
        # Only the first line, since later ones may quote a row.
        said = str(error.orig).partition("\n")[0].rpartition("FATAL:")[2].strip(" .")
        state = getattr(error.orig, "sqlstate", None)
        if state == _NO_PRIVILEGE:
            return SetupError(f"PostgreSQL says: {said}. Make Postil's role the database's owner.")
        if state is None and isinstance(error, OperationalError):
            return SetupError(f"The database cannot be reached: {said}.")
    return explain_storage_fault(error)


def check_encoding() -> None:
    """Any but UTF-8 would fail on the first note that it cannot spell."""
    if is_sqlite():
        return
    # Not the app's engine, which cannot even connect to a database in SQL_ASCII.
    engine = create_engine(db.engine.url, poolclass=NullPool, client_encoding="utf8")
    with engine.connect() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding != "UTF8":
        raise SetupError(
            f"The database's encoding is {encoding}. Make one with: createdb -E UTF8 -T template0"
        )
