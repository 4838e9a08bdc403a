"""Puts imported papers on lists, and makes the lists that a library brings."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.core.errors import ConflictError
from postil.core.ids import new_id
from postil.core.limits import NAME_CHARACTERS
from postil.core.sql import rows_where_in
from postil.core.validation import one_line
from postil.exports.keys import keep_file_keys
from postil.imports.history import Given, ImportHistory, history_key, source_key
from postil.imports.report import Result
from postil.lists.entries import add_papers
from postil.lists.service import create_list, revive
from postil.models.lists import Entry, ReadingList
from postil.papers.drafts import papers_by_id
from postil.papers.holdings import hold
from postil.papers.team_paper import paper_for_team
from postil.records.record import ListRecord, PaperRecord


class ListWriter:
    def __init__(self, history: ImportHistory) -> None:
        self._history = history
        self._account = history.account
        self._names: Counter[str] = Counter()
        # Every paper that was offered, under the id that its list uses.
        self.offered: set[str] = set()

    def begin_library(self) -> None:
        self._names.clear()

    def put_on(
        self, list_id: str, batch: Sequence[tuple[str, Given]], records: Sequence[PaperRecord] = ()
    ) -> list[Result]:
        """Takes each paper's id with its history. A team takes the keys of their `records`."""
        is_planned = self._history.dry_run and db.session.get(ReadingList, list_id) is None
        space_id = self._account.id
        if not is_planned:
            binned = self._history.dry_run and self._history.restore
            space_id = access.reading_list(self._account, list_id, "editor", binned=binned).space_id
        papers = papers_by_id([paper_id for paper_id, _ in batch])
        held = dict(
            zip(papers, paper_for_team(space_id, [*papers.values()], self._account.id), strict=True)
        )
        ids = [held[one].id if one in held else one for one, _ in batch]
        query = select(Entry.paper_id).where(Entry.list_id == list_id)
        listed = {one for (one,) in rows_where_in(query, Entry.paper_id, ids)}
        adding = []
        results: list[Result] = []
        for (_, given), paper_id in zip(batch, ids, strict=True):
            results.append(
                self._history.offer(given, "entries", list_id, present=paper_id in listed)
            )
            if results[-1] == "added":
                listed.add(paper_id)
                adding.append(paper_id)
        self.offered.update(ids)
        if adding and not self._history.dry_run:
            # As with a paper that they saved from a page, the importer keeps it too.
            hold(self._account.id, [one.id for one in papers.values() if not one.catalogue])
            add_papers(self._account, list_id, adding)
        if records and space_id != self._account.id and not self._history.dry_run:
            pairs = zip(records, ids, strict=True)
            self._give_keys(space_id, [(one, id_) for one, id_ in pairs if id_ in listed])
        return results

    def _give_keys(self, team_id: str, records: Sequence[tuple[PaperRecord, str]]) -> None:
        """A team's manuscripts already cite the keys of the file that it moves in from."""
        places = {(one.citation_key, id_): one.where for one, id_ in records if one.citation_key}
        refused = keep_file_keys(team_id, places) if places else set()
        for (key, paper_id), where in places.items():
            if (key, paper_id) in refused:
                reason = f"the team cannot cite it as {key[:100]}, so look its key up under Cite"
                self._history.report.warn(where, reason)

    def list_for(self, record: ListRecord) -> str | None:
        """The id of the list that it became, whatever that is called by now, or of a new one.
        None if the list was deleted, or cannot be made."""
        given, list_id = self._known(record)
        found = db.session.get(ReadingList, list_id) if list_id else None
        if list_id and not (found and found.deleted_at is None) and not self._history.restore:
            self._history.report.count_kind("lists", "removed")
            return None
        is_there = found is not None and found.deleted_at is None
        list_id = found.id if found else new_id()
        if found and not self._history.dry_run:
            revive(found)
        elif not self._history.dry_run:
            try:
                create_list(self._account, list_id, self._account.id, _short(record.name))
            except ConflictError as error:
                self._history.report.count_kind("lists", "left_out")
                self._history.report.skip(f"the collection “{record.name}”", error.message)
                return None
        given.record("list", "id", list_id)
        if record.source_id:
            given.record("list", "source", source_key(record.source_id))
        self._history.report.count_kind("lists", "unchanged" if is_there else "added")
        return list_id

    def _known(self, record: ListRecord) -> tuple[Given, str | None]:
        """By its id at its source, or else by its name, which is all that an RDF export has."""
        self._names[record.name] += 1
        keys = [history_key("list", record.name, self._names[record.name])]
        known = self._history.given(*keys).of("list")
        if record.source_id:
            keys.append(own_key := source_key(record.source_id))
            own = self._history.given(own_key).of("list")
            # Another collection may have had this name before.
            known = own or ({} if "source" in known else known)
        return self._history.given(*keys), known.get("id")


def _short(path: str) -> str:
    """The end of a path tells its list from the others."""
    name = one_line(path)
    return name if len(name) <= NAME_CHARACTERS else "…" + name[1 - NAME_CHARACTERS :]
