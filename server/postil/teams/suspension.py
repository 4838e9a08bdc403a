from sqlalchemy import update

from postil.db import db, writing
from postil.lists.models import ListLink
from postil.teams.models import Invitation


def suspend_links() -> None:
    """After a restore, nobody can tell which links had been revoked since the backup."""
    with writing():
        for model in (Invitation, ListLink):
            db.session.execute(update(model).values(suspended=True))
