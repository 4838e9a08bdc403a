from dataclasses import replace

from marshmallow import fields

from postil import access
from postil.core.db import db
from postil.core.validation import Moment
from postil.models.reading import Reading
from postil.notes.tags import tags_field
from postil.reading import mutations as reading_mutations
from postil.sync.recovery.lost_rows import LineageComparison, LostRow, RowSchema, load


class LostReadingSchema(RowSchema):
    status = fields.String(required=True)
    tags = tags_field(required=True)
    nickname = reading_mutations.nickname_field(load_default=None)
    created_at = Moment(required=True)


def recover_reading(lost: LostRow) -> None:
    access.require_role(lost.account, lost.space_id)
    lost = replace(lost, space_id=lost.account.id)
    comparison = LineageComparison(lost)
    if comparison.seen:
        return
    if lost.row is None:
        saved = db.session.get(Reading, (lost.account.id, lost.id))
        if saved and comparison.ahead:
            lost.do(reading_mutations.set_status, paper_id=lost.id, status=None)
        comparison.adopt()
        return
    row = load(LostReadingSchema, lost.row)
    paper_id = lost.place_paper(lost.id).id
    comparison = LineageComparison(lost.under(paper_id))
    if comparison.seen:
        return
    lost.do(reading_mutations.set_status, paper_id=paper_id, status=row["status"])
    reading = db.session.get_one(Reading, (lost.account.id, paper_id))
    reading.created_at = min(reading.created_at, row["created_at"])
    if row["nickname"] and (comparison.ahead or not reading.nickname):
        lost.do(reading_mutations.set_nickname, paper_id=paper_id, nickname=row["nickname"])
    dropped = reading.tags if comparison.ahead else []
    lost.do(
        reading_mutations.tag_paper, paper_id=paper_id, add_tags=row["tags"], remove_tags=dropped
    )
    comparison.adopt()


def recover_preference(lost: LostRow) -> None:
    access.require_role(lost.account, lost.space_id)
    comparison = LineageComparison(replace(lost, space_id=lost.account.id))
    if not comparison.seen:
        lost.do(reading_mutations.set_preference, id=lost.id, value=(lost.row or {}).get("value"))
        comparison.adopt()
