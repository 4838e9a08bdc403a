from marshmallow import Schema, fields

from postil.accounts.models import Account
from postil.papers import saving
from postil.papers.record import PaperRecord
from postil.papers.schemas import ClaimSchema
from postil.sync.registry import mutation
from postil.validation import Id


class SaveSchema(Schema):
    id = Id(required=True)
    claim = fields.Nested(ClaimSchema, required=True)


@mutation("paper.save", SaveSchema)
def save_paper(account: Account, id: str, claim: PaperRecord) -> dict[str, str]:
    return {"paper_id": saving.save(account, id, claim)}
