from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from marshmallow import Schema, fields
from sqlalchemy import select

from postil import access
from postil.changes.log import Row
from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.files import File, FileHolding

_SHOWN = ["id", "owner_id", "name", "state", "error", "sha256", "size", "received", "pages"]
_SHOWN += ["has_text", "created_at"]


class FileSchema(Schema):
    id = fields.String()
    owner_id = fields.String()
    paper_id = fields.String(allow_none=True)
    team_ids = fields.List(fields.String())
    name = fields.String()
    state = fields.String(metadata={"enum": ["pending", "ready", "failed"]})
    error = fields.String(allow_none=True)
    sha256 = fields.String(allow_none=True)
    size = fields.Integer(allow_none=True)
    received = fields.Integer(allow_none=True)
    pages = fields.Integer(allow_none=True)
    has_text = fields.Boolean(allow_none=True)
    candidate_ids = fields.List(fields.String())
    created_at = fields.DateTime()


def _shown(account: Account, file: File, holding: FileHolding) -> dict[str, Any]:
    return {name: getattr(file, name) for name in _SHOWN} | {
        "paper_id": holding.paper_id,
        "candidate_ids": file.candidate_ids if holding.space_id == account.id else [],
    }


def present_files(account: Account, files: Sequence[File]) -> list[dict[str, Any]]:
    """Names only the account's own teams. Its own space's paper comes before a team's."""
    seen = select(FileHolding).where(FileHolding.space_id.in_(access.spaces_of(account)))
    seen = seen.order_by(FileHolding.space_id != account.id, FileHolding.space_id)
    held = defaultdict(list)
    for (holding,) in rows_where_in(seen, FileHolding.file_id, [file.id for file in files]):
        held[holding.file_id].append(holding)
    return [
        _shown(account, file, held[file.id][0])
        | {"team_ids": [one.space_id for one in held[file.id] if one.space_id != account.id]}
        for file in files
        if held[file.id]
    ]


def load_files(account: Account, space_id: str, ids: list[str]) -> dict[str, Row]:
    held = select(File, FileHolding).join(FileHolding)
    found = db.session.execute(held.where(FileHolding.space_id == space_id, File.id.in_(ids)))
    return {
        file.id: _shown(account, file, holding) | {"space_id": space_id} for file, holding in found
    }


def files_of(account: Account, paper_id: str | None) -> Sequence[File]:
    """Oldest first."""
    held = select(FileHolding.file_id).where(FileHolding.space_id.in_(access.spaces_of(account)))
    if paper_id:
        held = held.where(FileHolding.paper_id == access.paper(account, paper_id).id)
    return db.session.scalars(select(File).where(File.id.in_(held)).order_by(File.created_at)).all()
