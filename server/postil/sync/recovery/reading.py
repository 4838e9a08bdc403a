from dataclasses import replace

from marshmallow import fields

from postil import access
from postil.db import db
from postil.notes.tags import tags_field
from postil.reading.models import Reading
from postil.sync.recovery.lost_rows import LostRow, RowSchema, Standing, load
from postil.validation import Moment


class LostReadingSchema(RowSchema):
    status = fields.String(required=True)
    tags = tags_field(required=True)
    created_at = Moment(required=True)


def recover_reading(lost: LostRow) -> None:
    access.membership(lost.account, lost.space_id)
    lost = replace(lost, space_id=lost.account.id)
    standing = Standing(lost)
    if standing.seen:
        return
    if lost.row is None:
        saved = db.session.get(Reading, (lost.account.id, lost.id))
        if saved and standing.ahead:
            lost.do("reading.set", paper_id=lost.id, status=None)
        standing.adopt()
        return
    row = load(LostReadingSchema, lost.row)
    paper_id = lost.place_paper(lost.id).id
    standing = Standing(lost.under(paper_id))
    if standing.seen:
        return
    lost.do("reading.set", paper_id=paper_id, status=row["status"])
    reading = db.session.get_one(Reading, (lost.account.id, paper_id))
    reading.created_at = min(reading.created_at, row["created_at"])
    dropped = reading.tags if standing.ahead else []
    lost.do("reading.tag", paper_id=paper_id, add_tags=row["tags"], remove_tags=dropped)
    standing.adopt()


def recover_preference(lost: LostRow) -> None:
    access.membership(lost.account, lost.space_id)
    standing = Standing(replace(lost, space_id=lost.account.id))
    if not standing.seen:
        lost.do("preference.set", id=lost.id, value=(lost.row or {}).get("value"))
        standing.adopt()
