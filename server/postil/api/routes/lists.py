from typing import Any

from marshmallow import Schema, fields

from postil import access
from postil.api import Blueprint, caller
from postil.core.ids import new_id
from postil.core.validation import Id
from postil.lists import mutations, service
from postil.lists.present import list_row
from postil.lists.schemas import ListChangesSchema, ListFieldsSchema
from postil.models.lists import ReadingList

blueprint = Blueprint("lists", __name__)


class ListSchema(Schema):
    id = fields.String()
    team_id = fields.String(allow_none=True, metadata={"description": "Null for a personal list."})
    name = fields.String()
    description = fields.String()
    size = fields.Integer()
    created_by = fields.String()
    created_at = fields.DateTime()
    deleted_at = fields.DateTime(allow_none=True)


class ListsSchema(Schema):
    lists = fields.List(fields.Nested(ListSchema))


class ListFilterSchema(Schema):
    team_id = Id(load_default=None)
    binned = fields.Boolean(load_default=False)


class NewListSchema(ListFieldsSchema):
    team_id = Id(load_default=None)


def _present(lists: list[ReadingList]) -> list[dict[str, Any]]:
    sizes = service.sizes_of(lists)
    return [
        list_row(each)
        | {
            "size": sizes[each.id],
            "team_id": None if each.space_id == caller().id else each.space_id,
        }
        for each in lists
    ]


def _list(list_id: str) -> dict[str, Any]:
    return _present([access.reading_list(caller(), list_id)])[0]


@blueprint.get("/lists")
@blueprint.arguments(ListFilterSchema, location="query")
@blueprint.response(200, ListsSchema)
def list_lists(query: dict[str, Any]) -> dict[str, Any]:
    """The caller's own lists and their teams', or those in the bin."""
    return {"lists": _present(service.lists_of(caller(), **query))}


@blueprint.post("/lists")
@blueprint.arguments(NewListSchema)
@blueprint.response(201, ListSchema)
def create_list(body: dict[str, Any]) -> dict[str, Any]:
    """Make a list, which is personal unless a team is named."""
    place = {"id": new_id(), "space_id": body.pop("team_id") or caller().id}
    mutations.create_list.apply(caller(), place | body)
    return _list(place["id"])


@blueprint.get("/lists/<list_id>")
@blueprint.response(200, ListSchema)
def get_list(list_id: str) -> dict[str, Any]:
    """A list, without its entries."""
    return _list(list_id)


@blueprint.patch("/lists/<list_id>")
@blueprint.arguments(ListChangesSchema)
@blueprint.response(200, ListSchema)
def edit_list(body: dict[str, str], list_id: str) -> dict[str, Any]:
    """Change a list's name or description. This takes a list out of the bin."""
    mutations.edit_list.apply(caller(), {"id": list_id, **body})
    return _list(list_id)


@blueprint.delete("/lists/<list_id>")
@blueprint.response(204)
def delete_list(list_id: str) -> None:
    """Put a list in the bin, where it waits for 30 days."""
    mutations.delete_list.apply(caller(), {"id": list_id})


@blueprint.post("/lists/<list_id>/restore")
@blueprint.response(200, ListSchema)
def restore_list(list_id: str) -> dict[str, Any]:
    """Take a list out of the bin."""
    mutations.restore_list.apply(caller(), {"id": list_id})
    return _list(list_id)
