"""The private notes that members keep of their remarks in a team that they no longer have."""

from sqlalchemy import select

from postil.core.db import db, writing
from postil.core.ids import derived_id
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.notes import states


def copy_remarks_to_private(account_id: str, space_id: str) -> None:
    """Copies each remark that the account wrote in, unless its list is in the bin."""
    remarked = select(Entry).join(ReadingList).where(Entry.remark != "")
    in_space = remarked.where(ReadingList.space_id == space_id, ReadingList.deleted_at.is_(None))
    with writing():
        for entry in db.session.scalars(in_space.order_by(Entry.list_id, Entry.position)).all():
            if account_id in entry.remarked_by:
                _keep_copy(account_id, entry)


def _keep_copy(account_id: str, entry: Entry) -> None:
    # Named for its text, so that leaving again, or again after a restore, makes no second one.
    copy_id = derived_id(account_id, entry.paper_id, entry.remark)
    if db.session.get(Note, copy_id) is None:
        own = {"space_id": account_id, "author_id": account_id, "paper_id": entry.paper_id}
        states.add(Note(id=copy_id, body=entry.remark, lineage=[copy_id[:10]], **own))
