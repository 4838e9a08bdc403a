from collections.abc import Iterable

from sqlalchemy import insert

from postil.db import db, writing
from postil.search.models import IndexKind, IndexTask


def enqueue(kind: IndexKind, row_ids: Iterable[str]) -> None:
    """Call it in the transaction that adds, changes or deletes the rows."""
    tasks = [{"kind": kind, "row_id": row_id} for row_id in row_ids]
    if tasks:
        with writing():
            db.session.execute(insert(IndexTask), tasks)
