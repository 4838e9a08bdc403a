"""Joins a note with a version of it that was kept elsewhere: on a device while the server was
restored, or in a team while its author had a private copy. As in version control, the newest
state that both descend from is the base of the merge."""

from dataclasses import replace
from itertools import chain, zip_longest

from postil.core.db import now
from postil.models.notes import Note, new_state_name
from postil.notes import states
from postil.notes.merge import merge_sets
from postil.notes.states import State


def reconcile(note: Note, incoming: State, lineage: list[str]) -> bool:
    """False if the note already includes that version."""
    known = states.remembered(note, lineage)
    if lineage[0] in known or lineage[0] in note.lineage:
        return False
    if note.lineage[0] in lineage:
        states.change(note, incoming, lineage)
        return True
    base = next((known[name] for name in lineage if name in known), None)
    merged = _merge_states(base, State.of(note), incoming, note.author_id)
    # A third copy may descend from the incoming state, and will need it as a base.
    states.remember(note, lineage[0], incoming, now(), superseded=incoming.body != merged.body)
    both = dict.fromkeys(chain.from_iterable(zip_longest(note.lineage, lineage)))
    states.change(note, merged, [new_state_name(), *filter(None, both)])
    return True


def _merge_states(base: State | None, current: State, incoming: State, private: str) -> State:
    had_tags, had_conflicts = (base.tags, base.conflicts) if base else ([], [])
    merged = replace(
        current,
        space_id=_audience(base, current, incoming, private),
        tags=merge_sets(had_tags, current.tags, incoming.tags),
        colour=current.colour if base and base.colour == incoming.colour else incoming.colour,
        conflicts=merge_sets(had_conflicts, current.conflicts, incoming.conflicts),
        deleted=_still_deleted(base, current, incoming),
    )
    merged = merged.edited(base.body if base else None, incoming.body)
    for side, other in ((current, incoming), (incoming, current)):
        if any(each in other.conflicts and each not in side.conflicts for each in had_conflicts):
            merged = merged.keeping(side.body)
    return merged


def _audience(base: State | None, current: State, incoming: State, private: str) -> str:
    """Words that one side wrote in private are not shown to the other side's team."""
    if current.space_id == incoming.space_id:
        return current.space_id
    for side, other in ((current, incoming), (incoming, current)):
        if base and (other.space_id, other.body) == (base.space_id, base.body):
            return side.space_id
    return private


def _still_deleted(base: State | None, current: State, incoming: State) -> bool:
    if current.deleted == incoming.deleted:
        return current.deleted
    live = incoming if current.deleted else current
    untouched = (
        base and not base.deleted and (live.body, live.conflicts) == (base.body, base.conflicts)
    )
    return bool(untouched)
