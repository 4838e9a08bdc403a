"""Streams a file's records into the catalogue, a library or a list."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import TypeVar

from postil import access, quota
from postil.core.db import writing
from postil.imports.batch_import import BatchImport
from postil.imports.history import ImportHistory
from postil.imports.library_writer import LibraryWriter
from postil.imports.report import Report, Result
from postil.models.accounts import Account
from postil.models.imports import CATALOGUE, LIBRARY
from postil.papers.fingerprint import Fingerprint
from postil.papers.matcher import Outcome
from postil.papers.version import MAX_LINKS, UnusableRecordError, version_of
from postil.records.record import PaperRecord, Skipped

SAMPLE_TITLES = 8
# Everyone who saves a note waits for at most one batch. A batch of papers for one person
# writes several times as many rows as one for the catalogue.
CATALOGUE_BATCH = 1000
PERSONAL_BATCH = 200
BATCH_CHARACTERS = 4_000_000
# So that a batch also ends at about 2,000 notes, however short they are.
_NOTE_OVERHEAD = 2000

T = TypeVar("T")
Item = PaperRecord | Skipped
_Checked = list[tuple[PaperRecord, Fingerprint]]


def check_target(account: Account, target: str) -> None:
    if target == CATALOGUE:
        access.require_admin(account)
    elif target != LIBRARY:
        access.reading_list(account, target, "editor")


class Importer:
    """`owner` gets the tags, notes and annotations. Only the catalogue can do without one."""

    def __init__(
        self,
        batch_import: BatchImport,
        owner: Account | None,
        target: str,
        report: Report,
        *,
        restore: bool = False,
    ) -> None:
        self.report = report
        self.sample: list[str] = []
        self.batch_import = batch_import
        self.owner = owner
        self.target = target
        self.history: ImportHistory | None = None
        self.library: LibraryWriter | None = None
        if owner:
            dry_run = batch_import.dry_run
            self.history = ImportHistory(owner, report, dry_run=dry_run, restore=restore)
            self.library = LibraryWriter(self.history, target)

    def run(self, items: Iterable[Item], place: str = "", size: int | None = None) -> Iterator[int]:
        """Gives the number of items in each batch, once it is stored. `place` goes before the
        place of each skipped record."""
        self.batch_import.begin_file()
        size = size or (CATALOGUE_BATCH if self.target == CATALOGUE else PERSONAL_BATCH)
        for batch in in_batches(items, size, _characters):
            listed: _Checked = []
            personal: _Checked = []
            for record, fingerprint in self._checked(batch, place):
                for_all = self.target == CATALOGUE and not (
                    record.is_annotation or record.is_private
                )
                (listed if for_all else personal).append((record, fingerprint))
            if self.owner and not self.batch_import.dry_run:
                own = [one for one, _ in listed if _is_personal(one)] + [one for one, _ in personal]
                _charge(self.owner, own)
            if listed:
                self._into_catalogue(listed)
            if personal:
                self._for_owner(personal)
            self._add_parts(
                [one for one in batch if isinstance(one, PaperRecord) and one.parent_id]
            )
            yield len(batch)

    def add_to_papers(self, records: list[tuple[PaperRecord, str]]) -> None:
        """Adds only the tags, notes and attachments of records whose papers' ids are known."""
        if not (records and self.history):
            return
        for record, _ in records:
            self._report_losses(record)
        _charge(self.history.account, [record for record, _ in records])
        with writing():
            LibraryWriter(self.history, CATALOGUE).write(records)

    def _checked(self, batch: list[Item], place: str) -> Iterator[tuple[PaperRecord, Fingerprint]]:
        for item in batch:
            if isinstance(item, Skipped):
                self.report.skip(place + item.where, item.reason)
                continue
            item.where = place + item.where
            self._report_losses(item)
            if item.parent_id:
                continue
            try:
                version = version_of(item)
            except UnusableRecordError as error:
                self.report.skip(item.where, str(error))
                continue
            if len(self.sample) < SAMPLE_TITLES:
                name = version.title or version.abstract or version.url or version.identifiers[0]
                self.sample.append(name[:200])
            yield item, Fingerprint(version)

    def _report_losses(self, record: PaperRecord) -> None:
        self.report.count_unused(record.unused)
        reasons = [*record.warnings]
        if len(record.links) > MAX_LINKS:
            first = record.links[MAX_LINKS][:200]
            reasons.append(
                f"its links past the limit of {MAX_LINKS} were left out, from {first} on"
            )
        texts = (record.title, record.abstract, *record.authors, *record.tags)
        if any(text and "\ufffd" in text for text in (*texts, *(n.body for n in record.notes))):
            reasons.append("some of its characters could not be read, and show as \ufffd")
        for reason in reasons:
            self.report.warn(record.where, reason)

    def _add_parts(self, records: list[PaperRecord]) -> None:
        """Notes and attachments that came without their paper."""
        if not records:
            return
        if self.owner is None or self.library is None:
            self.report.unowned += sum(len(one.notes) + len(one.attachments) for one in records)
            return
        if not self.batch_import.dry_run:
            _charge(self.owner, records)
        with nullcontext() if self.batch_import.dry_run else writing():
            self.library.add_parts(records)

    def _into_catalogue(self, batch: _Checked) -> None:
        doubts = self.batch_import.doubts
        size = len(batch)
        while batch:
            with self.batch_import.into_catalogue([one for _, one in batch[:size]]) as outcomes:
                results = self._add_to_library(batch[: len(outcomes)], outcomes)
            self._count(outcomes, results)
            # Where a transaction took only a few, loading look-alikes for all the rest is wasted.
            batch, size = batch[len(outcomes) :], 2 * len(outcomes)
        self.report.doubtful += self.batch_import.doubts - doubts

    def _for_owner(self, batch: _Checked) -> None:
        if self.owner is None:
            for record, _ in batch:
                kind = "an annotation" if record.is_annotation else "a file of one's own"
                self.report.skip(record.where, f"{kind} needs an owner: name one with --user")
            return
        records = [fingerprint for _, fingerprint in batch]
        with self.batch_import.for_account(self.owner, records) as outcomes:
            results = self._add_to_library(batch, outcomes)
        self._count(outcomes, results)

    def _add_to_library(self, batch: _Checked, outcomes: list[Outcome]) -> dict[int, set[Result]]:
        """Gives what became of the personal parts of the records, by their places in the batch."""
        if self.library is None:
            self.report.unowned += sum(len(one.tags) + len(one.notes) for one, _ in batch)
            return {}
        own = {
            place: (record, outcome.draft.id)
            for place, ((record, _), outcome) in enumerate(zip(batch, outcomes, strict=True))
            if self.target != CATALOGUE or _is_personal(record)
        }
        return dict(zip(own, self.library.write([*own.values()]), strict=True)) if own else {}

    def _count(self, outcomes: list[Outcome], results: dict[int, set[Result]]) -> None:
        for place, (change, draft) in enumerate(outcomes):
            own = results.get(place, set())
            if change == "unchanged" and own & {"added", "updated"}:
                change = "merged"
            elif own == {"removed"} and not draft.catalogue:
                change = "unchanged"  # It stays out of the library.
            self.report.count(change)


def _is_personal(record: PaperRecord) -> bool:
    return bool(
        record.tags
        or record.notes
        or record.attachments
        or record.source_id
        or record.is_annotation
        or record.is_saved
    )


def _charge(owner: Account, records: list[PaperRecord]) -> None:
    if records:
        quota.charge(owner, sum(_characters(one) + len(one.title or "") for one in records))


def _characters(item: Item) -> int:
    if isinstance(item, Skipped):
        return 0
    texts = (item.abstract or "", str(item.csl), *(note.body for note in item.notes))
    quoted = sum(len(note.quote["exact"]) for note in item.notes if note.quote)
    return sum(map(len, (*texts, *item.authors))) + quoted + _NOTE_OVERHEAD * len(item.notes)


def in_batches(items: Iterable[T], size: int, measure: Callable[[T], int]) -> Iterator[list[T]]:
    """If reading fails, what was read before the fault is still given."""
    batch: list[T] = []
    characters = 0
    try:
        for item in items:
            batch.append(item)
            characters += measure(item)
            if len(batch) == size or characters > BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
