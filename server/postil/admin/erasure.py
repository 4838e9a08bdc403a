"""What goes when an account is deleted."""

from sqlalchemy import delete, select, update

from postil.changes.index_queue import enqueue
from postil.core.db import Model, db, writing
from postil.files.holdings import take_all_out_of
from postil.lists.bin import erase_lists_in
from postil.models.accounts import Account
from postil.models.lists import ListLink
from postil.models.notes import Note, Revision
from postil.models.sync import Change
from postil.models.teams import Membership
from postil.papers.citations import forget_keys
from postil.papers.cleanup import forget_account
from postil.teams.departures import depart_all

# Once the account has left its teams and lost its lists, its only links are teams' public pages.
_TEAMS_TABLES = (Membership.__tablename__, ListLink.__tablename__)


def erase_private_data(account: Account) -> None:
    """What the account gave to teams stays with them."""
    session = db.session
    with writing():
        depart_all(account)
        written = select(Note.id).where(Note.author_id == account.id)
        session.execute(delete(Revision).where(Revision.note_id.in_(written)))
        # The versions that were never chosen are as private as the history.
        session.execute(update(Note).where(Note.author_id == account.id).values(conflicts=[]))
        private_notes = delete(Note).where(Note.space_id == account.id)
        enqueue("note", session.scalars(private_notes.returning(Note.id)).all())
        erase_lists_in(account.id)
        take_all_out_of(account.id)
        # Found by the column's name, so that a new table cannot be forgotten.
        for table in reversed(Model.metadata.sorted_tables):
            if "account_id" in table.c and table.name not in _TEAMS_TABLES:
                session.execute(table.delete().where(table.c.account_id == account.id))
        forget_account(account.id)
        forget_keys(account.id)
        session.execute(delete(Change).where(Change.space_id == account.id))
