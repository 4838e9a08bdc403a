from marshmallow import Schema, fields

from postil.changes.mutation import mutation
from postil.core.validation import Id
from postil.models.accounts import Account
from postil.papers import saving
from postil.papers.schemas import ClaimSchema
from postil.records.record import PaperRecord


class SaveSchema(Schema):
    id = Id(required=True)
    claim = fields.Nested(ClaimSchema, required=True)


@mutation("paper.save", SaveSchema)
def save_paper(account: Account, id: str, claim: PaperRecord) -> dict[str, str]:
    return {"paper_id": saving.save(account, id, claim)}
