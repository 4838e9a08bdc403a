from sqlalchemy import select

from postil.changes.log import Row
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.reading import Preference, Reading


def load_readings(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    found = select(Reading).where(Reading.account_id == space_id, Reading.paper_id.in_(ids))
    return {
        reading.paper_id: {
            "id": reading.paper_id,
            "status": reading.status,
            "tags": reading.tags,
            "nickname": reading.nickname,
            "created_at": reading.created_at,
        }
        for reading in db.session.scalars(found)
    }


def load_preferences(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    found = select(Preference).where(Preference.account_id == space_id, Preference.key.in_(ids))
    return {row.key: {"id": row.key, "value": row.value} for row in db.session.scalars(found)}
