"""What an import adds to the importer's own library: saved papers, tags, notes and entries."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from postil import access
from postil.changes.log import touch
from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.imports.history import ImportHistory, history_key, paper_key, source_key
from postil.imports.list_writer import ListWriter
from postil.imports.note_writer import NoteWriter, Placed, aware
from postil.imports.report import Result
from postil.imports.tags import with_imported_tags
from postil.lists.statuses import touch_statuses
from postil.models.accounts import Account
from postil.models.imports import CATALOGUE, LIBRARY
from postil.models.reading import Reading
from postil.papers.holdings import hold, release_unused
from postil.papers.saving import add_addresses
from postil.records.identifiers import identify
from postil.records.record import AttachmentRecord, ListRecord, PaperRecord

Results = list[set[Result]]  # for each record of a batch, what became of its parts


@dataclass(frozen=True, slots=True)
class Arrival:
    """What is left to add of a record, once its paper is stored."""

    paper_id: str
    keys: tuple[str, ...]  # of its history
    where: str
    lists: list[ListRecord]
    pdfs: list[AttachmentRecord]


def add_readings(account: Account, readings: Sequence[Reading]) -> None:
    paper_ids = [reading.paper_id for reading in readings]
    hold(account.id, paper_ids)
    for reading in readings:
        db.session.merge(reading)
    touch(account.id, "reading", paper_ids)
    touch_statuses(account.id, paper_ids)


def record_key(record: PaperRecord) -> str:
    """Unlike its paper's id, this outlives a merge and the removal of the paper."""
    if record.source_id:
        return source_key(record.source_id)
    place = [record.csl.get(name) for name in ("container-title", "volume", "page", "edition")]
    text = record.title or record.abstract
    return history_key(text, record.authors, record.year, record.url, record.links, place)


class LibraryWriter:
    def __init__(self, history: ImportHistory, target: str) -> None:
        self.history = history
        self._account = history.account
        self._target = target
        self._dry_run = history.dry_run
        self._notes = NoteWriter(history)
        self.lists = ListWriter(history)
        self.arrivals: list[Arrival] = []
        self._paper_ids: set[str] = set()  # of a dry run, which stores none

    def write(self, records: Sequence[tuple[PaperRecord, str]]) -> Results:
        """Takes each record with its paper's id."""
        keys = [(paper_key(paper_id), record_key(record)) for record, paper_id in records]
        self.history.load(key for pair in keys for key in pair)
        batch = [
            Placed(record, paper_id, self.history.given(*pair))
            for (record, paper_id), pair in zip(records, keys, strict=True)
        ]
        saved = self._save(batch)
        parts = [saved, self._notes.write(batch), self._attach(batch)]
        for (record, paper_id), pair, own in zip(records, keys, saved, strict=True):
            pdfs = [one for one in record.attachments if one.sha256]
            if "removed" in own:  # A new PDF would save the paper again.
                self.history.report.count_kind("files", "removed", len(pdfs))
                pdfs = []
            if record.lists or pdfs:
                self.arrivals.append(Arrival(paper_id, pair, record.where, record.lists, pdfs))
        if self._target not in (CATALOGUE, LIBRARY):
            papers = [(one.paper_id, one.given) for one in batch]
            listed = self.lists.put_on(self._target, papers, [one.record for one in batch])
            parts.append([{result} for result in listed])
        results = [set().union(*of_record) for of_record in zip(*parts, strict=True)]
        if self._dry_run:
            self._paper_ids.update(one.paper_id for one in batch)
        else:
            gone = [one for one, own in zip(batch, results, strict=True) if own == {"removed"}]
            release_unused(self._account.id, [one.paper_id for one in gone])
        self.history.store()
        return results

    def add_parts(self, records: Sequence[PaperRecord]) -> None:
        """Adds notes and attachments to the papers that their parents came to before."""
        for record in records:
            key = source_key(record.parent_id or "")
            paper_id = self.history.given(key).of("paper").get("id")
            if paper_id and paper_id not in self._paper_ids:
                paper = access.find_paper(self._account, paper_id)
                paper_id = paper and paper.id
            if paper_id:
                batch = [Placed(record, paper_id, self.history.given(paper_key(paper_id), key))]
                self._notes.write(batch)
                self._attach(batch)
            else:
                kind = "an attachment" if record.attachments else "a note"
                reason = f"it is {kind} of the item {record.parent_id}, so import that item first"
                self.history.report.skip(record.where, reason)
        self.history.store()

    def _save(self, batch: Sequence[Placed]) -> Results:
        """Tags belong to a saved paper, so a tagged paper is saved whatever the target."""
        me = self._account.id
        query = select(Reading.paper_id, Reading.tags).where(Reading.account_id == me)
        found = rows_where_in(query, Reading.paper_id, [one.paper_id for one in batch])
        saved = {row.paper_id: row.tags for row in found}
        changed: dict[str, Reading] = {}
        results: Results = []
        for record, paper_id, given in batch:
            results.append(own := set())
            # An annotation's page is kept for its notes. A bare one is a bookmark.
            wanted = not record.notes if record.is_annotation else self._target == LIBRARY
            if not (wanted or record.tags or record.is_saved):
                continue
            own.add(self.history.offer(given, "saved_papers", present=paper_id in saved))
            if "removed" in own:
                self.history.report.count_kind("tags", "removed", len(record.tags))
                continue
            before = saved.get(paper_id)
            tags = with_imported_tags(self.history, given, before or [], record.tags, record.where)
            if tags != (before or []):
                own.add("added")
            if tags != before:
                reading = changed.setdefault(paper_id, Reading(account_id=me, paper_id=paper_id))
                reading.tags = saved[paper_id] = tags
                if before is None:
                    reading.created_at = aware(record.added_at)
        if not self._dry_run:
            add_readings(self._account, list(changed.values()))
        return results

    def _attach(self, batch: Sequence[Placed]) -> Results:
        """An attachment's address then leads to the paper. A PDF is stored later."""
        addresses = []
        results: Results = []
        for record, paper_id, given in batch:
            results.append(own := set())
            # Each one's notes and highlights may come later, without it.
            for source_id in (record.source_id, *(one.source_id for one in record.attachments)):
                if source_id:
                    self.history.given(source_key(source_id)).record("paper", "id", paper_id)
            for attachment in record.attachments:
                address = identify(attachment.url or "")
                name = history_key(address)
                present = given.has("attachments", name)
                # Any other kind of identifier may name another paper.
                if address and not present and address.startswith("url:"):
                    addresses.append((paper_id, address))
                if address and (attachment.sha256 or attachment.problem):
                    given.record("attachments", name)
                elif address:
                    own.add(self.history.offer(given, "attachments", name, present=present))
                if attachment.problem or not (address or attachment.sha256):
                    kind = "files" if attachment.is_pdf and attachment.problem else "attachments"
                    self.history.report.count_kind(kind, "left_out")
                    problem = attachment.problem or "is a file that the export lacks"
                    reason = f"its attachment “{attachment.title}” {problem}"
                    self.history.report.warn(record.where, reason)
        if not self._dry_run:
            add_addresses(self._account, addresses)
        return results
