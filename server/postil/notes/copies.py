"""The private copies that authors keep of their notes in a team that they no longer have."""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import aliased

from postil.core.db import db, writing
from postil.core.ids import derived_id
from postil.models.notes import Note
from postil.notes import states
from postil.notes.bin import erase
from postil.notes.reconcile import reconcile
from postil.notes.states import State


def copy_to_private(account_id: str, space_id: str) -> None:
    """Copies all the account's notes in the space. Those in the bin stay in the bin."""
    with writing():
        own = select(Note).where(Note.space_id == space_id, Note.author_id == account_id)
        for note in db.session.scalars(own.order_by(Note.created_at)).all():
            keep_copy(note)


def erase_untouched_copies(account_id: str, space_id: str) -> None:
    """For a member who is back, and has the notes themselves again."""
    original = aliased(Note)
    copies = select(Note, original.lineage).join(original, original.id == Note.origin_id)
    pairs = db.session.execute(
        copies.where(Note.space_id == account_id, original.space_id == space_id)
    )
    erase(copy for copy, lineage in pairs if copy.lineage == lineage)


def keep_copy(original: Note) -> None:
    """Makes the copy, or brings up to date the one from an earlier departure."""
    author_id = original.author_id
    copy_id = derived_id(original.id, author_id)
    # A copy that was since shared is another team's note, and must not get this team's words.
    while (copy := db.session.get(Note, copy_id)) and (copy.space_id, copy.author_id) != (
        author_id,
        author_id,
    ):
        copy_id = derived_id(copy_id, author_id)
    if copy is not None:
        state = replace(State.of(original), space_id=author_id)
        # The copy may be in the bin only because it was the note's double.
        if reconcile(copy, state, original.lineage) and not state.deleted:
            states.change(copy, replace(State.of(copy), deleted=False))
        return
    same = ("paper_id", "author_id", "body", "tags", "quote", "source", "colour", "conflicts")
    history = ("lineage", "created_at", "updated_at", "deleted_at")
    columns = {name: getattr(original, name) for name in (*same, *history)}
    columns["hidden_in"] = original.hidden_in + ([original.space_id] if original.hidden else [])
    states.add(Note(id=copy_id, space_id=author_id, origin_id=original.id, **columns))


def bin_untouched_copy(original: Note) -> None:
    """For when the note itself is about to become private, and the copy would be its double."""
    copy = db.session.get(Note, derived_id(original.id, original.author_id))
    if copy and copy.author_id == original.author_id and copy.lineage == original.lineage:
        states.change(copy, replace(State.of(copy), deleted=True))
