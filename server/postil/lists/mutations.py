from typing import Any, Unpack

from marshmallow import EXCLUDE, Schema, fields

from postil.changes.mutation import always, mutation
from postil.changes.space_locks import Reach
from postil.core.validation import Id
from postil.lists import entries, service
from postil.lists.entries import EntryChanges, Placement
from postil.lists.schemas import (
    EntryChangesSchema,
    ListChangesSchema,
    ListFieldsSchema,
    many,
    position_field,
)
from postil.models.accounts import Account


class ListArguments(Schema):
    id = Id(required=True)


class CreateListArguments(ListArguments, ListFieldsSchema):
    space_id = Id(required=True)


class EditListArguments(ListArguments, ListChangesSchema):
    pass


class DeleteListArguments(ListArguments):
    base_description = fields.String()
    seen_remarks = fields.List(fields.String())


class PlacementSchema(Schema):
    paper_id = Id(required=True)
    position = position_field()


class AddArguments(Schema):
    list_id = Id(required=True)
    papers = many(fields.Nested(PlacementSchema))


class TransferArguments(AddArguments):
    to_list_id = Id(required=True)
    undo_id = Id()


class RemoveArguments(Schema):
    list_id = Id(required=True)
    paper_ids = many(Id())
    base_remarks = fields.Dict(Id(), fields.String())
    undo_id = Id()


class SeenEntrySchema(EntryChangesSchema):
    paper_id = Id(required=True)


class RestoreArguments(Schema):
    list_id = Id(required=True)
    undo_id = Id(required=True)
    entries = many(fields.Nested(SeenEntrySchema, unknown=EXCLUDE))


class EntryArguments(Schema):
    list_id = Id(required=True)
    paper_id = Id(required=True)


class EditEntryArguments(EntryArguments, EntryChangesSchema):
    pass


class VoteArguments(EntryArguments):
    voted = fields.Boolean(required=True)


@mutation("list.create", CreateListArguments, reach=Reach.NAMED_SPACES)
def create_list(account: Account, id: str, **details: str) -> None:
    service.create_list(account, id, **details)


@mutation("list.edit", EditListArguments, reach=Reach.NAMED_SPACES)
def edit_list(account: Account, id: str, **changes: str) -> None:
    service.edit_list(account, id, **changes)


@mutation("list.delete", DeleteListArguments, free=always, reach=Reach.NAMED_SPACES)
def delete_list(account: Account, id: str, **seen: Any) -> None:
    service.delete_list(account, id, **seen)


@mutation("list.restore", ListArguments, reach=Reach.NAMED_SPACES)
def restore_list(account: Account, id: str) -> None:
    service.restore_list(account, id)


@mutation("entry.add", AddArguments, reach=Reach.NAMED_SPACES)
def add_entries(account: Account, list_id: str, papers: list[Placement]) -> dict[str, int]:
    return {"added": entries.add_entries(account, list_id, papers)}


@mutation("entry.edit", EditEntryArguments, reach=Reach.NAMED_SPACES)
def edit_entry(
    account: Account, list_id: str, paper_id: str, **changes: Unpack[EntryChanges]
) -> None:
    entries.edit_entry(account, list_id, paper_id, **changes)


@mutation("entry.remove", RemoveArguments, free=always, reach=Reach.NAMED_SPACES)
def remove_entries(account: Account, list_id: str, **which: Any) -> None:
    entries.remove_entries(account, list_id, **which)


@mutation("entry.transfer", TransferArguments, reach=Reach.NAMED_SPACES)
def transfer_entries(
    account: Account, list_id: str, to_list_id: str, papers: list[Placement], **undo: str
) -> None:
    entries.transfer_entries(account, list_id, to_list_id, papers, **undo)


@mutation("entry.restore", RestoreArguments, reach=Reach.NAMED_SPACES)
def restore_entries(account: Account, list_id: str, undo_id: str, **seen: Any) -> None:
    entries.restore_entries(account, list_id, undo_id, seen["entries"])


@mutation("entry.vote", VoteArguments, reach=Reach.NAMED_SPACES)
def vote(account: Account, list_id: str, paper_id: str, voted: bool) -> None:
    entries.vote(account, list_id, paper_id, voted)
