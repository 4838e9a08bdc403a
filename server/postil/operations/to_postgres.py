from sqlalchemy import select

from postil.core.db import db, is_sqlite, writing
from postil.core.errors import SetupError
from postil.core.server_lock import is_serving
from postil.core.settings import current_settings
from postil.models.accounts import Account
from postil.models.papers import Paper
from postil.operations.copying import replace_rows, snapshot
from postil.operations.database import open_database


def move_to_postgres(url: str) -> int:
    """Copies everything, tokens included, so devices notice nothing. Returns the row count."""
    settings = current_settings()
    if not is_sqlite():
        raise SetupError("POSTIL_DATABASE_URL is set already. Unset it to read the SQLite data.")
    if not url.startswith("postgres"):
        raise SetupError("The address must begin with postgresql://.")
    if is_serving(settings):
        raise SetupError("Stop the server first: what it wrote from now on would stay behind.")
    target = settings.changed(POSTIL_DATABASE_URL=url)
    with snapshot(db.engine) as source, open_database(target).app_context(), writing():
        if any(db.session.scalar(select(model.id).limit(1)) for model in (Account, Paper)):
            raise SetupError("That database already holds accounts or papers. Use an empty one.")
        rows = replace_rows(source, db.session.connection())
        db.session.connection().exec_driver_sql("ANALYZE")
        return rows
