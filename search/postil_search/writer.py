"""Collects documents for one write to an index, and the words that they add to each scope."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import orjson

from postil_search import fields
from postil_search.conditions import Not, all_of
from postil_search.documents import Document, IndexedText
from postil_search.index import Index, stamp_document
from postil_search.lexicon import Lexicon

USUAL_UPLOAD_BYTES = 90_000_000  # Unless told otherwise, Meilisearch takes 100 MB.
_BYTES_IN_MEMORY = 4_000_000
_IDS_A_REMOVAL = 10_000  # Whatever its upload limit, release 1.5 takes only 2 MB of JSON.


class Writer:
    """Meilisearch rewrites much of an index for each upload, and never gives the old pages back.

    So documents wait in temporary files, and go in as few uploads as it allows.
    """

    def __init__(
        self, stamp: str, folder: Path | None = None, upload_bytes: int = USUAL_UPLOAD_BYTES
    ) -> None:
        self.stamp = stamp
        self._folder = str(folder) if folder else None
        self._upload_bytes = upload_bytes
        self._uploads: list[IO[bytes]] = []
        self._begin_upload()
        self.lexicons: dict[str, Lexicon] = defaultdict(Lexicon)

    def add(self, documents: Iterable[Document]) -> None:
        for document in documents:
            entry = IndexedText.of(document)
            stamped = fields.to_fields(document, entry)
            stamped["stamp"] = self.stamp
            if self._uploads[-1].tell() >= self._upload_bytes:
                self._begin_upload()
            self._uploads[-1].write(orjson.dumps(stamped, option=orjson.OPT_APPEND_NEWLINE))
            for scope in document.scopes:
                self.lexicons[scope].add(document, entry)

    def write(
        self,
        index: Index,
        replaced_ids: Collection[str] = (),
        meanwhile: Callable[[], object] = bool,
    ) -> None:
        """Removes these rows' older documents, and returns once all the changes are searchable."""
        tasks = [index.start_adding(upload) for upload in self._uploads]
        self.close()
        ids = list(replaced_ids)
        for start in range(0, len(ids), _IDS_A_REMOVAL):
            rows = fields.with_ids(ids[start : start + _IDS_A_REMOVAL])
            tasks.append(index.start_removing(all_of([rows, Not(fields.with_stamp(self.stamp))])))
        index.wait(tasks, meanwhile)

    def close(self) -> None:
        for upload in self._uploads:
            upload.close()

    def _begin_upload(self) -> None:
        upload = SpooledTemporaryFile(_BYTES_IN_MEMORY, dir=self._folder)  # noqa: SIM115
        upload.write(stamp_document(self.stamp))
        self._uploads.append(upload)
