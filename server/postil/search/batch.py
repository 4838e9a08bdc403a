"""The rows of one write to an index."""

import time
from collections.abc import Callable, Sequence
from typing import Self

from sqlalchemy import select

from postil.core.db import db
from postil.core.ids import new_id
from postil.core.settings import current_settings
from postil.models.search import IndexKind, IndexTask
from postil.papers.drafts import chunks
from postil.search import lexicons
from postil.search.engine import current_engine
from postil.search.index_kinds import SOURCES
from postil_search.documents import Document
from postil_search.index import Index
from postil_search.writer import Writer

_TASKS_AT_ONCE = 2_000
# So many tasks together are taken for an import, of which more may be on its way.
_IMPORT = 100
# The more rows a batch has, the longer it waits for the next.
_ROWS_FOR_A_SECOND, _LONGEST_WAIT = 1_500, 3.0
_POLL_SECONDS = 0.1


class Batch:
    def __init__(self, kind: IndexKind, stamp: str) -> None:
        self._kind = kind
        self._source = SOURCES[kind]
        self._writer = Writer(stamp, current_settings().data, current_engine().upload_bytes)
        self._last_task = 0
        self.stamp = stamp
        self.ids: set[str] = set()
        self.present: set[str] = set()  # those that still have a document
        # Those whose one document a later one in the same write would replace.
        self._replaceable: set[str] = set()
        self.tasks: dict[int, str] = {}  # that it fulfils, each with its row

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._writer.close()
        self.ids, self.present, self._replaceable, self.tasks = set(), set(), set(), {}

    def following(self) -> "Batch":
        """An empty one, for the tasks after this one's."""
        batch = Batch(self._kind, new_id())
        batch._last_task = self._last_task
        return batch

    def add(self, ids: Sequence[str], advance: Callable[[int], object] = lambda _: None) -> None:
        for some in chunks(ids, self._source.rows_at_once):
            current_engine().client.api()  # which raises once the server is stopping
            documents = self._source.load(some)
            self._writer.add(documents)
            self.ids.update(some)
            self.present.update(document.id for document in documents)
            self._replaceable.update(document.id for document in _sole(documents))
            advance(len(some))

    def _read_again(self, ids: set[str]) -> set[str]:
        """Returns those that are now up to date. The others wait for the next batch."""
        documents = _sole(self._source.load(list(ids & self._replaceable)))
        self._writer.add(documents)
        return {document.id for document in documents}

    def add_queued(self) -> int:
        """Takes the next tasks, and returns how many there were."""
        room = min(_TASKS_AT_ONCE, self._source.rows_a_round - len(self.tasks))
        queued = select(IndexTask.number, IndexTask.row_id).where(
            IndexTask.kind == self._kind, IndexTask.number > self._last_task
        )
        tasks = db.session.execute(queued.order_by(IndexTask.number).limit(room)).all()
        self._last_task = tasks[-1].number if tasks else self._last_task
        rows = dict.fromkeys(row_id for _, row_id in tasks)
        read = self.ids.intersection(rows)
        behind = read - self._read_again(read)
        self.tasks |= {number: row_id for number, row_id in tasks if row_id not in behind}
        self.add([row_id for row_id in rows if row_id not in read])
        db.session.rollback()
        return len(tasks)

    @property
    def is_import(self) -> bool:
        return len(self.tasks) >= _IMPORT

    @property
    def is_full(self) -> bool:
        return len(self.tasks) >= self._source.rows_a_round

    def follow_import(self) -> None:
        """Takes tasks for as long as many keep coming, since one large write is far cheaper."""
        last_seen = time.monotonic()
        while not self.is_full:
            wait = min(len(self.tasks) / _ROWS_FOR_A_SECOND, _LONGEST_WAIT)
            asked_at = time.monotonic()
            if self.add_queued() >= _IMPORT:
                last_seen = asked_at
            elif asked_at > last_seen + wait:
                return
            else:
                time.sleep(_POLL_SECONDS)

    def write(
        self, index: Index, *, is_new: bool, meanwhile: Callable[[], object] = bool
    ) -> lexicons.Changes:
        """The caller stores the words that this returns."""
        words = lexicons.extended(index.name, self._writer.lexicons)
        self._writer.lexicons.clear()
        db.session.rollback()  # Hold no connection through the wait.
        self._writer.write(index, () if is_new else self.ids, meanwhile)
        return words


def _sole(documents: list[Document]) -> list[Document]:
    """Those of the rows that have no variants."""
    varied = {document.id for document in documents if document.variant}
    return [document for document in documents if document.id not in varied]
