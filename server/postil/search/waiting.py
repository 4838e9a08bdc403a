"""Urgent changes that wait for the index. Searches take account of them at once."""

import threading
from collections import OrderedDict, defaultdict
from functools import cache

from flask import current_app
from sqlalchemy import literal_column, select

from postil.core.prepared import Prepared
from postil.models.accounts import Account
from postil.models.search import IndexKind, IndexTask
from postil.search.index_kinds import SOURCES
from postil_search.unindexed import UnindexedDocument

_MOST_CACHED = 500
_lock = threading.Lock()


def waiting_changes(account: Account, kind: IndexKind) -> tuple[dict[str, int], set[str]]:
    """Changed rows that the account may see, newest first, each with the number of its last task.
    And the rows that it may not see."""
    changed: dict[str, int] = {}
    withdrawn = set()
    rows = _urgent(kind).rows(account_id=account.id)
    for number, row_id, visible in rows:
        if not visible:
            withdrawn.add(row_id)
        elif len(changed) < SOURCES[kind].most_fresh:
            changed.setdefault(row_id, number)
    return changed, withdrawn


def fresh_documents(kind: IndexKind, changed: dict[str, int]) -> list[UnindexedDocument]:
    """A row is loaded and normalised once for each change, however many searches read it."""
    by_task: OrderedDict[int, list[UnindexedDocument]]
    by_task = current_app.extensions.setdefault("postil.unindexed", OrderedDict())
    with _lock:
        found = {number: by_task[number] for number in changed.values() if number in by_task}
    loaded = defaultdict(list)
    if missing := [row_id for row_id, number in changed.items() if number not in found]:
        for document in SOURCES[kind].load(missing):
            loaded[changed[document.id]].append(UnindexedDocument(document))
        with _lock:
            by_task.update(loaded)
            while len(by_task) > _MOST_CACHED:
                by_task.popitem(last=False)
    return [document for documents in (found | loaded).values() for document in documents]


@cache
def _urgent(kind: IndexKind) -> Prepared:
    source = SOURCES[kind]
    tasks = (
        select(IndexTask.number, IndexTask.row_id, source.id_column)
        .join_from(
            IndexTask,
            source.id_column.class_,
            (source.id_column == IndexTask.row_id) & source.is_visible,
            isouter=source.is_counted,
        )
        # Were the kind a parameter, PostgreSQL would plan the statement anew for every search.
        .where(IndexTask.urgent, IndexTask.kind == literal_column(f"'{kind}'"))
        .order_by(IndexTask.number.desc())
    )
    return Prepared(tasks if source.is_counted else tasks.limit(source.most_fresh))
