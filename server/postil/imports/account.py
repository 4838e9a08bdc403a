"""Imports an account's export. It adds what the account lacks, and overwrites nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import groupby
from typing import Any

from sqlalchemy import select

from postil import access, quota
from postil.core.db import db, writing
from postil.core.ids import derived_id
from postil.core.sql import upsert
from postil.exports.account_papers import imported_paper_of
from postil.imports.account_files import add_file
from postil.imports.account_reader import AccountExport, ExportLine
from postil.imports.batch_import import BatchImport
from postil.imports.history import Given, ImportHistory, paper_key, source_key
from postil.imports.importer import PERSONAL_BATCH, in_batches
from postil.imports.library_writer import add_readings
from postil.imports.note_writer import add_notes, bodies_of
from postil.imports.tags import with_imported_tags
from postil.lists import placing
from postil.lists.service import create_list
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note, new_state_name
from postil.models.papers import Holding, PaperAlias
from postil.models.reading import Preference, Reading
from postil.notes import states
from postil.papers.holdings import hold
from postil.papers.version import UnusableRecordError
from postil.reading import mutations as reading_mutations
from postil.records.record import Skipped


class _DanglingError(Exception):
    """A line names a paper or a list that no earlier line gave."""


class AccountImporter:
    """A team's lists, and the account's notes in it, become private unless the team is here."""

    def __init__(self, batch_import: BatchImport, history: ImportHistory) -> None:
        self._batch_import = batch_import
        self._history = history
        self._account = history.account
        self._report = history.report
        self._where = ""  # of the line in hand
        # From the ids in the file to those on this server.
        self._papers: dict[str, str] = {}
        self._lists: dict[str, str | None] = {}  # None for a team's, or one that was removed
        self._notes: dict[str, str] = {}

    def run(self, export: AccountExport, place: str = "") -> Iterator[int]:
        self._batch_import.begin_file()
        for batch in in_batches(export.lines, PERSONAL_BATCH, lambda item: len(repr(item))):
            for item in batch:
                if isinstance(item, Skipped):
                    self._report.skip(place + item.where, item.reason)
            lines = [
                item._replace(where=place + item.where)
                for item in batch
                if isinstance(item, ExportLine)
            ]
            if not self._batch_import.dry_run:
                quota.charge(self._account, len(repr(lines)))
            for kind, alike in groupby(lines, key=lambda line: line.kind):
                if kind == "paper":
                    self._add_papers(list(alike))
                elif kind == "file":
                    for line in alike:
                        add_file(self._history, line, export.pdf, self._papers, self._notes)
                else:
                    self._add_each(getattr(self, f"_add_{kind}"), alike)
            yield len(batch)

    def _add_each(self, add: Callable[..., None], lines: Iterable[ExportLine]) -> None:
        with nullcontext() if self._batch_import.dry_run else writing():
            for line in lines:
                self._where = line.where
                try:
                    add(**line.fields)
                except _DanglingError as error:
                    self._report.skip(line.where, f"its {error} is not in the file")
            self._history.store()

    def _add_papers(self, lines: list[ExportLine]) -> None:
        records = {}
        for _, where, fields in lines:
            old_id = fields.pop("id")
            if held := self._held(old_id):
                self._papers[old_id] = held
                self._report.count("unchanged")
                continue
            try:
                records[old_id] = imported_paper_of(**fields)
            except UnusableRecordError as error:
                self._report.skip(where, str(error))
        if not records:
            return
        with self._batch_import.arriving_with(self._account, list(records.values())) as outcomes:
            ids = {old: one.draft.id for old, one in zip(records, outcomes, strict=True)}
            if not self._batch_import.dry_run:
                self._keep(ids)
        self._papers |= ids
        for outcome in outcomes:
            self._report.count("added" if outcome.change == "added" else "merged")

    def _held(self, old_id: str) -> str | None:
        paper = access.find_paper(self._account, old_id)
        holding = select(Holding.paper_id).where(
            Holding.space_id.in_(access.spaces_of(self._account))
        )
        return db.session.scalar(holding.where(Holding.paper_id == paper.id)) if paper else None

    def _keep(self, ids: dict[str, str]) -> None:
        """The old ids go on working, in links and in the next import of this file."""
        hold(self._account.id, ids.values())
        for old, new in ids.items():
            if old != new:
                alias = {"alias": old, "account_id": self._account.id, "paper_id": new}
                db.session.execute(upsert(PaperAlias).on_conflict_do_nothing(), alias)

    def _paper(self, old_id: str) -> str:
        if old_id not in self._papers:
            raise _DanglingError("paper")
        return self._papers[old_id]

    def _id_for(self, old_id: str, *, free: bool, team: str | None) -> str:
        """A row keeps its id, unless someone else has it or its team may yet come back."""
        return old_id if free and team is None else derived_id(old_id, self._account.id)

    def _given_for_paper(self, old_id: str) -> Given:
        return self._history.given(paper_key(self._paper(old_id)), source_key(f"postil:{old_id}"))

    def _is_new(self, kind: str, old_id: str, *, present: bool) -> bool:
        given = self._history.given(source_key(f"postil:{kind}:{old_id}"))
        return self._history.offer(given, kind, present=present) == "added"

    def _differs(self, what: str) -> None:
        self._report.warn(self._where, f"{what} is different here, and was kept as it is")

    def _add_reading(self, paper_id: str, tags: Sequence[str] = (), **columns: Any) -> None:
        key = {"account_id": self._account.id, "paper_id": self._paper(paper_id)}
        present, given = db.session.get(Reading, key), self._given_for_paper(paper_id)
        if self._history.offer(given, "saved_papers", present=bool(present)) == "removed":
            self._report.count_kind("tags", "removed", len(tags))
            return
        before = present.tags if present else []
        after = with_imported_tags(self._history, given, before, tags, self._where)
        if present and present.status != columns["status"]:
            self._differs("its reading status")
        if present:
            nickname = None if present.nickname else columns.get("nickname")
            columns = {"nickname": nickname} if nickname else {}
        if not (self._batch_import.dry_run or (present and after == before and not columns)):
            add_readings(self._account, [Reading(**key, tags=after, **columns)])

    def _add_list(self, id: str, team: str | None, name: str, **columns: Any) -> None:
        me = self._account.id
        present = db.session.get(ReadingList, id)
        list_id = id
        if not (
            present
            and present.space_id in db.session.scalars(access.spaces_of(self._account)).all()
        ):
            list_id = self._id_for(id, free=present is None, team=team)
            present = db.session.get(ReadingList, list_id)
        is_new = self._is_new("lists", id, present=bool(present))
        self._lists[id] = list_id if is_new or (present and present.space_id == me) else None
        if is_new and not self._batch_import.dry_run:
            _assign(create_list(self._account, list_id, me, name), columns)
        elif present and present.space_id == me:
            description = columns.get("description")
            if present.name != name or (description and description != present.description):
                self._differs("its name or description")

    def _add_entry(
        self, list_id: str, paper_id: str, voted: bool, presenting: bool, **columns: Any
    ) -> None:
        if list_id not in self._lists:
            raise _DanglingError("list")
        given = self._given_for_paper(paper_id)
        paper_id, own_list, me = self._paper(paper_id), self._lists[list_id], self._account.id
        if own_list is None:
            self._report.count_kind("entries", "unchanged")
            return
        present = db.session.get(Entry, (own_list, paper_id))
        result = self._history.offer(given, "entries", own_list, present=bool(present))
        if result == "added" and not self._batch_import.dry_run:
            reading_list = db.session.get_one(ReadingList, own_list)
            (entry,) = placing.put_on(reading_list, {paper_id: columns.get("position")}, me)
            roles = {"votes": [me] if voted else [], "presenter_id": me if presenting else None}
            _assign(entry, columns | roles)
        for name in ("remark", "date"):
            if present and columns.get(name) and columns[name] != getattr(present, name):
                self._differs(f"its {name}")

    def _add_note(
        self, id: str, team: str | None, history: list[dict[str, Any]], **columns: Any
    ) -> None:
        me = self._account.id
        present = db.session.get(Note, id)
        note_id = id
        if not (present and present.author_id == me):
            note_id = self._id_for(id, free=present is None, team=team)
            columns["paper_id"] = self._paper(columns["paper_id"])
            present = db.session.get(Note, note_id)
        if present is None or present.space_id == me:
            self._notes[id] = note_id
        if (
            present
            and columns["body"] != present.body
            and columns["body"] not in bodies_of(present)
        ):
            self._differs("its text")
        if self._is_new("notes", id, present=bool(present)) and not self._batch_import.dry_run:
            columns["parent_id"] = self._notes.get(columns.get("parent_id") or "")
            note = Note(id=note_id, space_id=me, author_id=me, **columns)
            note.posted_at = note.created_at
            add_notes(self._account, [note])
            for earlier in history:
                state = replace(states.State.of(note), body=earlier["body"], deleted=False)
                states.remember(note, new_state_name(), state, earlier["saved_at"], superseded=True)

    def _add_preference(self, key: str, value: Any) -> None:
        present = db.session.get(Preference, (self._account.id, key))
        is_new = self._is_new("preferences", key, present=bool(present))
        if is_new and not self._batch_import.dry_run:
            reading_mutations.set_preference.apply(self._account, {"id": key, "value": value})
        elif present and present.value != value:
            self._differs(f"the preference “{key}”")


def _assign(row: object, columns: dict[str, Any]) -> None:
    for name, value in columns.items():
        setattr(row, name, value)
