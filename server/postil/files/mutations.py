from marshmallow import Schema

from postil import access
from postil.changes.mutation import always, mutation
from postil.core.db import db
from postil.core.errors import ConflictError
from postil.core.validation import Id
from postil.files import holdings
from postil.models.accounts import Account
from postil.models.files import FileHolding


class FileIdSchema(Schema):
    id = Id(required=True)


class ShareFileSchema(FileIdSchema):
    team_id = Id(required=True)


@mutation("file.share", ShareFileSchema)
def share_file(account: Account, id: str, team_id: str) -> None:
    file = access.own_file(account, id)
    access.team_membership(account, team_id, "editor")
    if file.state == "failed":
        raise ConflictError("A file that could not be read cannot be shared.", "not_ready")
    holdings.put_in(file, team_id, holdings.paper_of(file))


@mutation("file.unshare", ShareFileSchema, free=always)
def unshare_file(account: Account, id: str, team_id: str) -> None:
    """A team's owners may also remove a member's file."""
    file = access.file(account, id)
    access.team_membership(account, team_id, "viewer" if file.owner_id == account.id else "owner")
    if holding := db.session.get(FileHolding, (team_id, id)):
        holdings.take_out(file, [holding])


@mutation("file.delete", FileIdSchema, free=always)
def delete_file(account: Account, id: str) -> None:
    """From every team too. Highlights belong to the paper, so they stay."""
    file = access.own_file(account, id)
    holdings.take_out(file, holdings.holdings_of(file))
