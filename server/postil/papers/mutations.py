from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, fields

from postil.changes.mutation import mutation
from postil.core.validation import Id
from postil.models.accounts import Account
from postil.papers import editing, saving
from postil.papers.schemas import ClaimSchema, RecordChangesSchema
from postil.records.record import PaperRecord


class SaveSchema(Schema):
    id = Id(required=True)
    claim = fields.Nested(ClaimSchema, required=True)


@mutation("paper.save", SaveSchema)
def save_paper(account: Account, id: str, claim: PaperRecord) -> dict[str, str]:
    return {"paper_id": saving.save(account, id, claim)}


class FillSchema(Schema):
    paper_id = Id(required=True)
    claim = fields.Nested(ClaimSchema, required=True)


@mutation("paper.fill", FillSchema)
def fill_paper(account: Account, paper_id: str, claim: PaperRecord) -> None:
    saving.fill_in(account, paper_id, claim)


class EditPaperSchema(RecordChangesSchema):
    paper_id = Id(required=True)
    space_id = Id(required=True)


@mutation("paper.edit", EditPaperSchema, free=lambda arguments: not arguments["changes"])
def edit_paper(
    account: Account,
    paper_id: str,
    space_id: str,
    changes: dict[str, Any],
    restore: Iterable[str] = (),
    undo_refresh: bool = False,
) -> dict[str, str]:
    paper = editing.edit(account, paper_id, space_id, changes, restore, undo_refresh=undo_refresh)
    return {"paper_id": paper.id}
