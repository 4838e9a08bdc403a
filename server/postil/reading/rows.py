from sqlalchemy import select

from postil.accounts.models import Account
from postil.db import db
from postil.reading.models import Preference, Reading
from postil.sync.changes import Row, row_kind


@row_kind("reading")
def load_readings(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    found = select(Reading).where(Reading.account_id == space_id, Reading.paper_id.in_(ids))
    return {
        reading.paper_id: {
            "id": reading.paper_id,
            "status": reading.status,
            "tags": reading.tags,
            "created_at": reading.created_at,
        }
        for reading in db.session.scalars(found)
    }


@row_kind("preference")
def load_preferences(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    found = select(Preference).where(Preference.account_id == space_id, Preference.key.in_(ids))
    return {row.key: {"id": row.key, "value": row.value} for row in db.session.scalars(found)}
