"""Imports a whole library: its papers and notes, then its lists, and last its PDFs.

Filling each list in one go takes far fewer writes than adding to every list with every batch. The
PDFs come last so that, in an account that fills up, they take no room from the notes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from postil import access
from postil.core.db import writing
from postil.core.errors import ConflictError
from postil.formats.zotero.reading import ParsedLibrary
from postil.imports.importer import PERSONAL_BATCH, Importer
from postil.imports.library_writer import Arrival, LibraryWriter
from postil.imports.pdf_writer import PdfWriter, inspect
from postil.models.imports import CATALOGUE, LIBRARY
from postil.papers.drafts import chunks, papers_by_id
from postil.records.problems import Item
from postil.records.record import ListRecord, PaperRecord, Skipped

_PDFS_AT_ONCE = 20


class LibraryImporter:
    def __init__(self, importer: Importer, library: LibraryWriter) -> None:
        self._importer = importer
        self._library = library
        self._history = library.history

    def run(self, parsed: ParsedLibrary, place: str = "") -> Iterator[int]:
        """Gives the number of records in each batch, and 0 for each later step."""
        self._library.arrivals.clear()
        self._library.lists.begin_library()
        # On a team's list, the record of a note would show the note's first line.
        records = parsed.records(lone_notes=self._importer.target in (CATALOGUE, LIBRARY))
        yield from self._importer.run(_prepared(records), place, PERSONAL_BATCH)
        members: dict[ListRecord, list[Arrival]] = defaultdict(list)
        for arrival in self._library.arrivals:
            for record in arrival.lists:
                members[record].append(arrival)
        for one in parsed.lists:
            if isinstance(one, Skipped):
                self._history.report.count_kind("lists", "left_out")
                self._history.report.skip(place + one.where, one.reason)
            else:
                yield from self._add_list(one, members[one])
        yield from self._add_pdfs([one for one in self._library.arrivals if one.pdfs])

    def _transaction(self) -> AbstractContextManager[object]:
        return nullcontext() if self._history.dry_run else writing()

    def _add_list(self, record: ListRecord, members: list[Arrival]) -> Iterator[int]:
        with self._transaction():
            list_id = self._library.lists.list_for(record)
            self._history.store()
        for batch in chunks(members, PERSONAL_BATCH) if list_id else ():
            try:
                with self._transaction():
                    given = [
                        (one.paper_id, self._history.given(*one.keys)) for one in self._now(batch)
                    ]
                    self._library.lists.put_on(list_id or "", given)
                    self._history.store()
            except ConflictError as error:
                self._history.discard()
                self._history.report.warn(f"the collection “{record.name}”", error.message)
                return
            yield 0

    def _add_pdfs(self, arrivals: list[Arrival]) -> Iterator[int]:
        writer = PdfWriter(self._history)
        for batch in chunks(arrivals, _PDFS_AT_ONCE):
            for one in self._now(batch):
                for pdf in one.pdfs:
                    writer.add(one.paper_id, one.keys, pdf, one.where)
            with self._transaction():
                self._history.store()
            yield 0

    def _now(self, batch: Sequence[Arrival]) -> list[Arrival]:
        """With their histories loaded, and under the ids of any papers that they have joined."""
        self._history.load(key for one in batch for key in one.keys)
        if self._history.dry_run:
            return list(batch)
        stored = papers_by_id([one.paper_id for one in batch])
        account = self._history.account
        papers = (
            stored.get(one.paper_id) or access.find_paper(account, one.paper_id) for one in batch
        )
        pairs = zip(batch, papers, strict=True)
        return [replace(one, paper_id=paper.id) for one, paper in pairs if paper]


def _prepared(records: Iterable[Item]) -> Iterator[Item]:
    for record in records:
        if isinstance(record, PaperRecord):
            record.is_saved = True
            for attachment in record.attachments:
                inspect(attachment)
        yield record
