from typing import Any

from marshmallow import Schema, fields, validate

from postil import access
from postil.api import Blueprint, caller, lanes
from postil.changes.mutation import Mutation
from postil.core.validation import Id
from postil.lists import entries, mutations
from postil.lists.present import present_entries
from postil.lists.schemas import EntryChangesSchema, many
from postil.papers.schemas import PaperSchema

blueprint = Blueprint("entries", __name__)

LARGEST_PAGE = 1000


class EntrySchema(Schema):
    paper_id = fields.String()
    paper = fields.Nested(PaperSchema)
    position = fields.String()
    remark = fields.String()
    votes = fields.List(fields.String(), metadata={"description": "The voters' account ids."})
    presenter_id = fields.String(allow_none=True)
    date = fields.Date(allow_none=True)
    statuses = fields.Dict(
        fields.String(), fields.String(), metadata={"description": "Reading status by account id."}
    )
    added_by = fields.String()
    created_at = fields.DateTime()


class EntriesSchema(Schema):
    entries = fields.List(fields.Nested(EntrySchema))
    total = fields.Integer()


class EntryPageSchema(Schema):
    limit = fields.Integer(load_default=LARGEST_PAGE, validate=validate.Range(1, LARGEST_PAGE))
    offset = fields.Integer(load_default=0, validate=validate.Range(min=0))


class PaperIdsSchema(Schema):
    paper_ids = many(Id())


class AddedSchema(Schema):
    added = fields.Integer(metadata={"description": "How many were not on the list yet."})


class TransferSchema(PaperIdsSchema):
    to_list_id = Id(required=True)


def _entry(list_id: str, paper_id: str) -> dict[str, Any]:
    entry = entries.get_entry(caller(), list_id, paper_id)
    return present_entries(caller(), access.reading_list(caller(), list_id), [entry])[0]


def _change(list_id: str, paper_id: str, mutation: Mutation, **arguments: Any) -> dict[str, Any]:
    # A mutation forgives a missing entry, as it may come late. A script is better told.
    entries.get_entry(caller(), list_id, paper_id)
    mutation.apply(caller(), {"list_id": list_id, "paper_id": paper_id, **arguments})
    return _entry(list_id, paper_id)


def _placements(list_id: str, body: dict[str, Any]) -> dict[str, Any]:
    return {"list_id": list_id, "papers": [{"paper_id": each} for each in body["paper_ids"]]}


@blueprint.get("/lists/<list_id>/entries")
@lanes.HEAVY
@blueprint.arguments(EntryPageSchema, location="query")
@blueprint.response(200, EntriesSchema)
def list_entries(query: dict[str, int], list_id: str) -> dict[str, Any]:
    """A list's entries, in order."""
    reading_list = access.reading_list(caller(), list_id)
    everything = entries.entries_in_order(reading_list)
    page = everything[query["offset"] :][: query["limit"]]
    return {"entries": present_entries(caller(), reading_list, page), "total": len(everything)}


@blueprint.post("/lists/<list_id>/entries")
@blueprint.arguments(PaperIdsSchema)
@blueprint.response(200, AddedSchema)
def add_entries(body: dict[str, Any], list_id: str) -> dict[str, Any]:
    """Add papers at the end of a list. One that is on it already stays as it is."""
    return mutations.add_entries.apply(caller(), _placements(list_id, body))


@blueprint.post("/lists/<list_id>/transfer")
@blueprint.arguments(TransferSchema)
@blueprint.response(204)
def transfer_entries(body: dict[str, Any], list_id: str) -> None:
    """Move entries to another list."""
    mutations.transfer_entries.apply(
        caller(), _placements(list_id, body) | {"to_list_id": body["to_list_id"]}
    )


@blueprint.patch("/lists/<list_id>/entries/<paper_id>")
@blueprint.arguments(EntryChangesSchema)
@blueprint.response(200, EntrySchema)
def edit_entry(body: dict[str, Any], list_id: str, paper_id: str) -> dict[str, Any]:
    """Change an entry's remark, presenter, date or position."""
    return _change(list_id, paper_id, mutations.edit_entry, **body)


@blueprint.delete("/lists/<list_id>/entries/<paper_id>")
@blueprint.response(204)
def remove_entry(list_id: str, paper_id: str) -> None:
    """Take a paper off a list."""
    mutations.remove_entries.apply(caller(), {"list_id": list_id, "paper_ids": [paper_id]})


@blueprint.put("/lists/<list_id>/entries/<paper_id>/vote")
@blueprint.response(200, EntrySchema)
def vote(list_id: str, paper_id: str) -> dict[str, Any]:
    """Vote for an entry."""
    return _change(list_id, paper_id, mutations.vote, voted=True)


@blueprint.delete("/lists/<list_id>/entries/<paper_id>/vote")
@blueprint.response(200, EntrySchema)
def withdraw_vote(list_id: str, paper_id: str) -> dict[str, Any]:
    """Take a vote back."""
    return _change(list_id, paper_id, mutations.vote, voted=False)
