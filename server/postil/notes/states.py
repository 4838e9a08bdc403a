"""The part of a note that its author changes, and the one way in which it is changed."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Self

from sqlalchemy import bindparam, insert, select

from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, now
from postil.core.ids import derived_id
from postil.core.limits import NOTE_CHARACTERS
from postil.core.prepared import Prepared
from postil.models.notes import Note, Revision, new_state_name
from postil.models.papers import Paper
from postil.notes.mentions import record_mentions
from postil.notes.merge import Merged, includes, merge
from postil.papers.drafts import papers_by_id
from postil.papers.holdings import hold, release_unused
from postil.papers.team_paper import paper_for_team

LINEAGE_LENGTH = 32
MAX_CONFLICTS = 20
_IS_IN_CATALOGUE = Prepared(select(Paper.catalogue).where(Paper.id == bindparam("id")))
_INSERT = Prepared(insert(Note))
_INSERT_REVISION = Prepared(insert(Revision))


@dataclass(frozen=True, slots=True)
class State:
    space_id: str
    body: str
    tags: list[str]
    colour: str | None
    conflicts: list[dict[str, str]]
    deleted: bool

    @classmethod
    def of(cls, note: Note) -> Self:
        deleted = note.deleted_at is not None
        return cls(note.space_id, note.body, note.tags, note.colour, note.conflicts, deleted)

    def edited(self, base: str | None, body: str) -> Self:
        """With an edit merged in. Without a base, nothing tells the two texts apart."""
        merged = Merged(body, self.body) if base is None else merge(base, self.body, body)
        if len(merged.text) > NOTE_CHARACTERS:
            merged = Merged(body, self.body)
        # The newer wording leads, since its author's next edits will build on it.
        rivals = [conflict for conflict in self.conflicts if conflict["body"] != merged.text]
        return replace(self, body=merged.text, conflicts=rivals).beside(merged.other)

    def keeping(self, chosen: str) -> Self:
        """For when a conflict goes. A merge takes words that the body lacks as deleted, but that
        conflict may have been their only place. So a choice that did not survive is asked again."""
        texts = (self.body, *(conflict["body"] for conflict in self.conflicts))
        return self if any(includes(text, chosen) for text in texts) else self.beside(chosen)

    def beside(self, other: str | None) -> Self:
        """With another version of the text for the author to choose from."""
        if not other or other in (self.body, *(conflict["body"] for conflict in self.conflicts)):
            return self
        # Named for its text, so that two devices that send it back after a restore agree.
        return replace(self, conflicts=[*self.conflicts, {"id": derived_id(other), "body": other}])


def change(note: Note, state: State, lineage: list[str] | None = None) -> None:
    """Puts the note into that state, and its present one into its history."""
    before = State.of(note)
    if state == before and lineage is None:
        return
    remember(note, note.lineage[0], before, note.updated_at, superseded=state.body != before.body)
    if note.mentions is None:
        record_mentions(note, note.posted_at)
    kept = state.conflicts[-MAX_CONFLICTS:]
    for conflict in {c["id"]: c for c in (*before.conflicts, *state.conflicts)}.values():
        if conflict not in kept and conflict["body"] != state.body:
            passed_over = replace(before, body=conflict["body"], conflicts=[])
            remember(note, new_state_name(), passed_over, now(), superseded=True)
    note.lineage = (lineage or [new_state_name(), *note.lineage])[:LINEAGE_LENGTH]
    if (state.body, state.tags, state.colour) != (before.body, before.tags, before.colour):
        note.updated_at = now()
    note.body, note.tags, note.colour, note.conflicts = state.body, state.tags, state.colour, kept
    note.deleted_at = (note.deleted_at or now()) if state.deleted else None
    if state.space_id != before.space_id:
        _move(note, state.space_id)
    if (state.body, state.space_id) != (before.body, before.space_id):
        record_mentions(note, now())
    record_change(note)


def _move(note: Note, space_id: str) -> None:
    left, paper_id = note.space_id, note.paper_id
    note.paper_id = _record_in(space_id, note)
    hold(space_id, [note.paper_id], by=note.author_id)
    # A thread and an owner's hiding belong to the space that the note leaves.
    hidden_in = {*note.hidden_in, left} if note.hidden else set(note.hidden_in)
    note.hidden, note.hidden_in = space_id in hidden_in, sorted(hidden_in - {space_id})
    note.space_id, note.posted_at, note.parent_id = space_id, now(), None
    touch(left, "note", [note.id])
    release_unused(left, [paper_id])


def _record_in(space_id: str, note: Note) -> str:
    """A team that has its own record of the note's paper keeps all its notes on that one."""
    if space_id == note.author_id or _IS_IN_CATALOGUE.scalar(id=note.paper_id):
        return note.paper_id
    papers = list(papers_by_id([note.paper_id]).values())
    return paper_for_team(space_id, papers, note.author_id)[0].id


def add(note: Note) -> None:
    """Stores what the model says. It does not join the session, so load it anew to change it."""
    note.paper_id = _record_in(note.space_id, note)
    hold(note.space_id, [note.paper_id], by=note.author_id)
    record_mentions(note, note.posted_at or now())
    _INSERT.run_each([{name: value for name, value in vars(note).items() if value is not None}])
    record_change(note)


def record_change(note: Note) -> None:
    touch(note.space_id, "note", [note.id])
    enqueue("note", [note.id])


def remember(note: Note, name: str, state: State, saved_at: datetime, *, superseded: bool) -> None:
    details = asdict(state)
    row = {"note_id": note.id, "name": name, "body": details.pop("body"), "details": details}
    _INSERT_REVISION.run_each([row | {"superseded": superseded, "saved_at": saved_at}])


def remembered(note: Note, names: list[str]) -> dict[str, State]:
    """Those of the named states that the note is in, or has been in."""
    found = select(Revision).where(Revision.note_id == note.id, Revision.name.in_(names))
    states = {old.name: State(body=old.body, **old.details) for old in db.session.scalars(found)}
    return states | {note.lineage[0]: State.of(note)}
