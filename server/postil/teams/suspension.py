from sqlalchemy import delete

from postil.db import db, writing
from postil.lists.models import ListLink
from postil.teams.models import Invitation


def suspend_links() -> None:
    """After a restore, nobody can tell which links had been revoked since the backup."""
    with writing():
        db.session.execute(delete(Invitation))
        db.session.execute(delete(ListLink))
