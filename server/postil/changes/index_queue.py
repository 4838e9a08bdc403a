from collections.abc import Iterable

from sqlalchemy import func, insert, select

from postil.core.db import db, writing
from postil.core.prepared import Prepared
from postil.models.search import IndexKind, IndexTask

# More papers than this at once are an import, which nobody expects to be searchable at once.
_MOST_URGENT_PAPERS = 20
_ADD = Prepared(insert(IndexTask))


def enqueue(kind: IndexKind, row_ids: Iterable[str], *, withdrawn: bool = False) -> None:
    """Call it in the transaction that adds, changes or deletes the rows.

    `withdrawn` says that somebody may no longer see them, so counts must leave them out at once.
    """
    ids = list(row_ids)
    urgent = withdrawn or kind == "note" or len(ids) <= _MOST_URGENT_PAPERS
    if ids:
        with writing():
            tasks = [{"kind": kind, "row_id": row_id, "urgent": urgent} for row_id in ids]
            _ADD.run_each(tasks)


def queue_length() -> int:
    return db.session.scalar(select(func.count()).select_from(IndexTask)) or 0
