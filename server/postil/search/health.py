from dataclasses import dataclass

from postil.changes.index_queue import queue_length
from postil.models.search import INDEX_KINDS
from postil.search.index_kinds import count_rows
from postil.search.indexer import usable_index
from postil_search.meili.client import MeiliError


@dataclass(frozen=True)
class Health:
    # Changes that are not yet in the index. While it is being rebuilt, that is every row.
    pending: int
    # Why search is degraded, as a sentence.
    fault: str | None = None


def index_health() -> Health:
    try:
        missing = [kind for kind in INDEX_KINDS if usable_index(kind) is None]
    except MeiliError as error:
        return Health(queue_length(), str(error))
    if not missing:
        return Health(queue_length())
    rows = sum(map(count_rows, missing))
    return Health(max(rows, queue_length(), 1), "The search index is being rebuilt.")
