from dataclasses import dataclass

from sqlalchemy import func, select

from postil.changes.index_queue import queue_length
from postil.core.db import db
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.models.search import INDEX_KINDS
from postil.search.indexer import sound_index
from postil_search.meili.client import MeiliError


@dataclass(frozen=True)
class Health:
    # Changes that are not yet in the index. While it is being rebuilt, that is every row.
    pending: int
    # Why search is degraded, as a sentence.
    fault: str | None = None


def index_health() -> Health:
    try:
        unsound = [kind for kind in INDEX_KINDS if sound_index(kind) is None]
    except MeiliError as error:
        return Health(queue_length(), str(error))
    if not unsound:
        return Health(queue_length())
    tables = (Paper if kind == "paper" else Note for kind in unsound)
    rows = sum(db.session.scalar(select(func.count()).select_from(table)) or 0 for table in tables)
    return Health(max(rows, queue_length(), 1), "The search index is being rebuilt.")
