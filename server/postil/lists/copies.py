"""The private notes that members keep of their remarks in a team that they no longer have."""

from sqlalchemy import select

from postil.core.db import db, writing
from postil.core.ids import derived_id
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.notes import states
from postil.notes.bin import erase


def copy_remarks_to_private(account_id: str, space_id: str) -> None:
    with writing():
        for copy_id, entry in _remarks_by_copy_id(account_id, space_id).items():
            if db.session.get(Note, copy_id) is None:
                own = {"space_id": account_id, "author_id": account_id, "paper_id": entry.paper_id}
                states.add(Note(id=copy_id, body=entry.remark, lineage=[copy_id[:10]], **own))


def erase_untouched_remark_copies(account_id: str, space_id: str) -> None:
    """For a member who is back. A remark that has changed meanwhile keeps its copy."""
    copies = select(Note).where(Note.id.in_(_remarks_by_copy_id(account_id, space_id)))
    own = db.session.scalars(copies.where(Note.space_id == account_id))
    erase(copy for copy in own if copy.lineage == [copy.id[:10]])


def _remarks_by_copy_id(account_id: str, space_id: str) -> dict[str, Entry]:
    """Each remark that the account wrote in, unless its list is in the bin."""
    remarked = select(Entry).join(ReadingList).where(Entry.remark != "")
    in_space = remarked.where(ReadingList.space_id == space_id, ReadingList.deleted_at.is_(None))
    return {
        # Named for its text, so that leaving again, or again after a restore, makes no second one.
        derived_id(account_id, entry.paper_id, entry.remark): entry
        for entry in db.session.scalars(in_space.order_by(Entry.list_id, Entry.position))
        if account_id in entry.remarked_by
    }
