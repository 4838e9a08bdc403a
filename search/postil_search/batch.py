"""Documents made ready for the index, and the words that they add to each shelf."""

from collections import defaultdict

import orjson

from postil_search import features
from postil_search.documents import Document, Entry
from postil_search.lexicon import Lexicon

# Each write to a large index costs seconds whatever its size, so batches are large. This keeps
# one well within Meilisearch's limit on a request, and the server's memory.
_FULL_BYTES = 24_000_000


class Batch:
    def __init__(self) -> None:
        self.documents: list[orjson.Fragment] = []
        self.removed: list[str] = []
        self.lexicons: dict[str, Lexicon] = defaultdict(Lexicon)
        self._bytes = 0

    @property
    def is_full(self) -> bool:
        return self._bytes + 100 * len(self.removed) >= _FULL_BYTES

    def add(self, document: Document) -> None:
        entry = Entry.of(document)
        # As JSON it takes a third of the memory. Copying drops the encoder's spare room.
        packed = bytes(memoryview(orjson.dumps(features.fields(document, entry))))
        self.documents.append(orjson.Fragment(packed))
        self._bytes += len(packed)
        for shelf in document.shelves:
            self.lexicons[shelf].add(document, entry)
