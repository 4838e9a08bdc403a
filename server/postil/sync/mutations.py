from collections.abc import Callable
from typing import Any

from marshmallow import Schema, fields, validate

from postil.changes.log import LINEAGE_LENGTH
from postil.changes.mutation import mutation
from postil.core.validation import Id, Name
from postil.models.accounts import Account
from postil.sync.recovery import lists, notes, reading, teams
from postil.sync.recovery.lost_rows import LostRow

_RECOVERERS: dict[str, Callable[[LostRow], None]] = {
    "team": teams.recover_team,
    "member": teams.recover_member,
    "departure": teams.recover_departure,
    "list": lists.recover_list,
    "entry": lists.recover_entry,
    "note": notes.recover_note,
    "reading": reading.recover_reading,
    "preference": reading.recover_preference,
}


class RecoverSchema(Schema):
    space_id = Id(required=True)
    kind = fields.String(required=True, validate=validate.OneOf(list(_RECOVERERS)))
    id = Name(required=True)
    lineage = fields.List(Id(), required=True, validate=validate.Length(max=LINEAGE_LENGTH))
    row = fields.Dict(required=True, allow_none=True)
    paper = fields.Dict()
    reading_list = fields.Dict(data_key="list")
    entry_lineages = fields.List(Id())


@mutation(
    "sync.recover",
    RecoverSchema,
    free=lambda arguments: arguments["kind"] in ("member", "departure"),
)
def recover(account: Account, **arguments: Any) -> None:
    _RECOVERERS[arguments["kind"]](LostRow(account, **arguments))
