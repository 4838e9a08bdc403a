"""Writes documents to an index, and gathers the words that they add to each scope."""

from collections import defaultdict
from collections.abc import Iterable

import orjson

from postil_search import features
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
        self._documents: list[orjson.Fragment] = []
        self._bytes = 0
        self._tasks: list[int] = []
        self.removed: list[str] = []
        self.lexicons: dict[str, Lexicon] = defaultdict(Lexicon)

    def add(self, documents: Iterable[Document]) -> None:
        for document in documents:
            entry = IndexedText.of(document)
            # As JSON it takes a third of the memory. Copying drops the encoder's spare room.
            packed = bytes(memoryview(orjson.dumps(features.fields(document, entry))))
            self._documents.append(orjson.Fragment(packed))
            self._bytes += len(packed)
            for scope in document.scopes:
                self.lexicons[scope].add(document, entry)
            if self._bytes >= _UPLOAD_BYTES:
                self._upload()

    def finish(self) -> None:
        """Returns once all the changes are searchable."""
        self._upload()
        if self.removed:
            self._tasks.append(self._index.start_removing(self.removed))
        self._index.wait(self._tasks)

    def _upload(self) -> None:
        self._tasks.append(self._index.start_adding(self._documents, self._stamp))
        self._documents, self._bytes = [], 0
