from sqlalchemy.dialects import postgresql, sqlite

from postil.db import Model, is_sqlite


def upsert(model: type[Model]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that offers `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return sqlite.insert(model) if is_sqlite() else postgresql.insert(model)
