from sqlalchemy import Engine
from sqlalchemy.exc import DatabaseError


def damage(engine: Engine) -> str | None:
    """What is wrong with a SQLite file, if anything."""
    try:
        with engine.connect() as connection:
            verdict = str(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
            orphan = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorname", "").startswith(
            ("SQLITE_CORRUPT", "SQLITE_NOTADB")
        ):
            return str(error.orig)
        raise
    if verdict != "ok":
        return verdict.splitlines()[-1]
    return f"a row of {orphan[0]} names a missing row of {orphan[2]}" if orphan else None
