"""Imports an account's export. It adds what the account lacks, and overwrites nothing."""

from collections.abc import Callable, Iterable, Iterator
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
from postil.imports.account_reader import Line
from postil.imports.batch_import import BatchImport
from postil.imports.importer import PERSONAL_BATCH, in_batches
from postil.imports.library_writer import add_notes, add_readings
from postil.imports.report import Report
from postil.lists import placing
from postil.lists.service import create_list
from postil.models.accounts import Account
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

    def __init__(self, batch_import: BatchImport, account: Account, report: Report) -> None:
        self._batch_import = batch_import
        self._account = account
        self._report = report
        # From the ids in the file to those on this server.
        self._papers: dict[str, str] = {}
        self._lists: dict[str, str | None] = {}  # None for a team's list, which is left alone
        self._notes: dict[str, str] = {}

    def run(self, items: Iterable[Line | Skipped], place: str = "") -> Iterator[int]:
        self._batch_import.begin_file()
        for batch in in_batches(items, PERSONAL_BATCH, lambda item: len(repr(item))):
            for item in batch:
                if isinstance(item, Skipped):
                    self._report.skip(place + item.where, item.reason)
            lines = [
                item._replace(where=place + item.where) for item in batch if isinstance(item, Line)
            ]
            if not self._batch_import.dry_run:
                quota.charge(self._account, len(repr(lines)))
            for kind, alike in groupby(lines, key=lambda line: line.kind):
                if kind == "paper":
                    self._add_papers(list(alike))
                else:
                    self._add_each(getattr(self, f"_add_{kind}"), alike)
            yield len(batch)

    def _add_each(self, add: Callable[..., bool], lines: Iterable[Line]) -> None:
        with nullcontext() if self._batch_import.dry_run else writing():
            for line in lines:
                try:
                    self._report.count("added" if add(**line.fields) else "unchanged")
                except _DanglingError as error:
                    self._report.skip(line.where, f"its {error} is not in the file")

    def _add_papers(self, lines: list[Line]) -> None:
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

    def _add_reading(self, paper_id: str, **columns: Any) -> bool:
        key = {"account_id": self._account.id, "paper_id": self._paper(paper_id)}
        missing = db.session.get(Reading, key) is None
        if missing and not self._batch_import.dry_run:
            add_readings(self._account, [Reading(**key, **columns)])
        return missing

    def _add_list(self, id: str, team: str | None, name: str, **columns: Any) -> bool:
        present = db.session.get(ReadingList, id)
        if (
            present
            and present.space_id in db.session.scalars(access.spaces_of(self._account)).all()
        ):
            self._lists[id] = id if present.space_id == self._account.id else None
            return False
        list_id = self._id_for(id, free=present is None, team=team)
        if copy := db.session.get(ReadingList, list_id):
            self._lists[id] = list_id if copy.space_id == self._account.id else None
            return False
        self._lists[id] = list_id
        if not self._batch_import.dry_run:
            _assign(create_list(self._account, list_id, self._account.id, name), columns)
        return True

    def _add_entry(
        self, list_id: str, paper_id: str, voted: bool, presenting: bool, **columns: Any
    ) -> bool:
        if list_id not in self._lists:
            raise _DanglingError("list")
        paper_id, own_list, me = self._paper(paper_id), self._lists[list_id], self._account.id
        missing = own_list is not None and db.session.get(Entry, (own_list, paper_id)) is None
        if missing and not self._batch_import.dry_run:
            reading_list = db.session.get_one(ReadingList, own_list)
            (entry,) = placing.put_on(reading_list, {paper_id: columns.get("position")}, me)
            roles = {"votes": [me] if voted else [], "presenter_id": me if presenting else None}
            _assign(entry, columns | roles)
        return missing

    def _add_note(
        self, id: str, team: str | None, history: list[dict[str, Any]], **columns: Any
    ) -> bool:
        me = self._account.id
        present = db.session.get(Note, id)
        if present and present.author_id == me:
            if present.space_id == me:
                self._notes[id] = id
            return False
        note_id = self._notes[id] = self._id_for(id, free=present is None, team=team)
        columns["paper_id"] = self._paper(columns["paper_id"])
        columns["parent_id"] = self._notes.get(columns.get("parent_id") or "")
        if db.session.get(Note, note_id):
            return False
        self._report.count_kind("notes", "added")
        if not self._batch_import.dry_run:
            note = Note(id=note_id, space_id=me, author_id=me, **columns)
            note.posted_at = note.created_at
            add_notes(self._account, [note])
            for earlier in history:
                state = replace(states.State.of(note), body=earlier["body"], deleted=False)
                states.remember(note, new_state_name(), state, earlier["saved_at"], superseded=True)
        return True

    def _add_preference(self, key: str, value: Any) -> bool:
        missing = db.session.get(Preference, (self._account.id, key)) is None
        if missing and not self._batch_import.dry_run:
            reading_mutations.set_preference.apply(self._account, {"id": key, "value": value})
        return missing


def _assign(row: object, columns: dict[str, Any]) -> None:
    for name, value in columns.items():
        setattr(row, name, value)
