from typing import Any

from marshmallow import Schema, fields, pre_load, validate

from postil.api import Blueprint, caller, lanes
from postil.imports.schemas import SkippedSchema
from postil.zotero import keys, links

blueprint = Blueprint("zotero", __name__)

_LIBRARY = validate.Regexp(r"^(users|groups)/[0-9]{1,12}$", error="is not users/ID or groups/ID.")


class ZoteroKeySchema(Schema):
    key = fields.String(
        required=True,
        load_only=True,
        validate=validate.Regexp(
            r"^[A-Za-z0-9]{16,64}$", error="is not a Zotero key, which has 24 letters and digits."
        ),
    )

    @pre_load
    def strip(self, body: Any, **_: object) -> Any:
        is_text = isinstance(body, dict) and isinstance(body.get("key"), str)
        return body | {"key": body["key"].strip()} if is_text else body


class LinkedListSchema(Schema):
    id = fields.String()
    name = fields.String()


class ZoteroAccountSchema(Schema):
    username = fields.String(allow_none=True, metadata={"description": "Null without a key."})
    refused = fields.Boolean(metadata={"description": "Zotero no longer accepts the key."})
    lists = fields.List(fields.Nested(LinkedListSchema))


class ZoteroLibrarySchema(Schema):
    id = fields.String()
    name = fields.String()
    writable = fields.Boolean()
    has_notes = fields.Boolean(metadata={"description": "Whether the key may read its notes."})


class ZoteroLibrariesSchema(Schema):
    libraries = fields.List(fields.Nested(ZoteroLibrarySchema))


class InLibrarySchema(Schema):
    library = fields.String(required=True, validate=_LIBRARY)


class ZoteroCollectionSchema(Schema):
    key = fields.String()
    path = fields.String()


class ZoteroCollectionsSchema(Schema):
    collections = fields.List(fields.Nested(ZoteroCollectionSchema))


class NewZoteroLinkSchema(InLibrarySchema):
    collection = fields.String(
        required=True,
        allow_none=True,
        validate=[
            validate.Length(equal=8),
            validate.Regexp(r"^[A-Z0-9]{8}$", error="is not a collection's key."),
        ],
        metadata={"description": "Null makes a collection with the list's name."},
    )


class ZoteroLinkSchema(Schema):
    library = fields.String()
    library_name = fields.String()
    collection = fields.String()
    collection_name = fields.String()
    account_id = fields.String(metadata={"description": "Whose key it uses."})
    account_name = fields.String()
    syncing = fields.Boolean()
    read_only = fields.Boolean(metadata={"description": "Zotero has refused a write."})
    synced_at = fields.DateTime(allow_none=True)
    error = fields.String(allow_none=True)
    error_code = fields.String(allow_none=True)
    to_read = fields.Integer(metadata={"description": "Changed items that wait in Zotero."})
    to_send = fields.Integer(metadata={"description": "Papers that Zotero has not had."})
    problems = fields.List(fields.Nested(SkippedSchema))


class ZoteroStatusSchema(Schema):
    link = fields.Nested(ZoteroLinkSchema, allow_none=True)


@blueprint.get("/me/zotero")
@blueprint.response(200, ZoteroAccountSchema)
def get_key() -> dict[str, Any]:
    """Whose Zotero key the caller has stored, and the lists that use it. Never the key itself."""
    return links.overview_for(caller())


@blueprint.put("/me/zotero")
@lanes.OUTSIDE
@blueprint.arguments(ZoteroKeySchema)
@blueprint.response(200, ZoteroAccountSchema)
def save_key(body: dict[str, str]) -> dict[str, Any]:
    """Check a key with Zotero, and store it encrypted in place of any other."""
    keys.save_key(caller(), body["key"])
    return links.overview_for(caller())


@blueprint.delete("/me/zotero")
@blueprint.response(204)
def delete_key() -> None:
    """Delete the key, and unlink the lists that use it."""
    keys.delete_key(caller())


@blueprint.get("/me/zotero/libraries")
@lanes.OUTSIDE
@blueprint.response(200, ZoteroLibrariesSchema)
def list_libraries() -> dict[str, Any]:
    """The libraries that the key opens."""
    return {"libraries": [one._asdict() for one in keys.libraries_of(caller())]}


@blueprint.get("/me/zotero/collections")
@lanes.OUTSIDE
@blueprint.arguments(InLibrarySchema, location="query")
@blueprint.response(200, ZoteroCollectionsSchema)
def list_collections(query: dict[str, str]) -> dict[str, Any]:
    """One library's collections."""
    return {"collections": keys.collections_in(caller(), query["library"])}


@blueprint.get("/lists/<list_id>/zotero")
@blueprint.response(200, ZoteroStatusSchema)
def get_link(list_id: str) -> dict[str, Any]:
    """The collection that a list is linked to, and when it last synced or why it cannot."""
    return {"link": links.status_of(caller(), list_id)}


@blueprint.put("/lists/<list_id>/zotero")
@lanes.OUTSIDE
@blueprint.arguments(NewZoteroLinkSchema)
@blueprint.response(200, ZoteroStatusSchema)
def link_list(body: dict[str, Any], list_id: str) -> dict[str, Any]:
    """Link a list to a collection, with the caller's key."""
    links.link_list(caller(), list_id, body["library"], body["collection"])
    return {"link": links.status_of(caller(), list_id)}


@blueprint.delete("/lists/<list_id>/zotero")
@blueprint.response(204)
def unlink_list(list_id: str) -> None:
    """Stop syncing. The list and the collection keep what they have."""
    links.unlink_list(caller(), list_id)


@blueprint.post("/lists/<list_id>/zotero/sync")
@blueprint.response(202, ZoteroStatusSchema)
def sync_now(list_id: str) -> dict[str, Any]:
    """Start a round of syncing in the background."""
    links.sync_now(caller(), list_id)
    return {"link": links.status_of(caller(), list_id)}
