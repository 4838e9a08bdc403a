"""Writes documents to an index, and collects the words that they add to each scope."""

from collections import defaultdict
from collections.abc import Iterable

import orjson

from postil_search import fields
from postil_search.conditions import Not, all_of
from postil_search.documents import Document, IndexedText
from postil_search.index import Index
from postil_search.lexicon import Lexicon

_UPLOAD_BYTES = 12_000_000


class Writer:
    """Uploads without waiting, so Meilisearch works on one core while this works on another.

    A write to a large index costs seconds whatever its size. Meilisearch takes all the uploads
    that are waiting as one write, so they can be small enough to spare this process's memory.
    """

    def __init__(self, index: Index, stamp: str) -> None:
        self._index = index
        self._stamp = stamp
        self._documents: list[bytes] = []
        self._bytes = 0
        self._tasks: list[int] = []
        self.lexicons: dict[str, Lexicon] = defaultdict(Lexicon)

    def add(self, documents: Iterable[Document]) -> None:
        for document in documents:
            entry = IndexedText.of(document)
            stamped = fields.to_fields(document, entry) | {"stamp": self._stamp}
            # As JSON it takes a third of the memory. Copying drops the encoder's spare room.
            self._documents.append(bytes(memoryview(orjson.dumps(stamped))))
            self._bytes += len(self._documents[-1])
            for scope in document.scopes:
                self.lexicons[scope].add(document, entry)
            if self._bytes >= _UPLOAD_BYTES:
                self._upload()

    def finish(self, replaced_ids: Iterable[str] = ()) -> None:
        """Removes these rows' older documents, and returns once all the changes are searchable."""
        self._upload()
        if ids := list(replaced_ids):
            older = all_of([fields.with_ids(ids), Not(fields.with_stamp(self._stamp))])
            self._tasks.append(self._index.start_removing(older))
        self._index.wait(self._tasks)

    def _upload(self) -> None:
        self._tasks.append(self._index.start_adding(self._documents, self._stamp))
        self._documents, self._bytes = [], 0
