from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from postil.api import Blueprint, caller, lanes, public
from postil.core.addresses import loopback_only, private_only
from postil.exports import live
from postil.lists import links, published
from postil.models.lists import LinkKind
from postil.papers.schemas import PaperSchema

blueprint = Blueprint("list links", __name__)


class ListLinksSchema(Schema):
    public = fields.String(allow_none=True)
    calendar = fields.String(allow_none=True, metadata={"description": "The caller's own feed."})
    bibliography = fields.String(
        allow_none=True, metadata={"description": "The caller's own. It gives the current .bib."}
    )
    suspended = fields.List(
        fields.String(), metadata={"description": "The kinds that a restore stopped from working."}
    )
    loopback_only = fields.Boolean(metadata={"description": "Other machines cannot open these."})
    private_only = fields.Boolean(
        metadata={"description": "A service on the internet, such as Overleaf, cannot open these."}
    )


class OpenedLinkSchema(ListLinksSchema):
    url = fields.String(metadata={"description": "The link that was asked for."})


class PublicListSchema(Schema):
    name = fields.String()
    description = fields.String()
    papers = fields.List(fields.Nested(PaperSchema))
    total = fields.Integer()


class PublicPageSchema(Schema):
    limit = fields.Integer(load_default=1000, validate=validate.Range(1, 1000))
    offset = fields.Integer(load_default=0, validate=validate.Range(0, 2**31))


def _links(list_id: str | None) -> dict[str, Any]:
    reach = {"loopback_only": loopback_only(), "private_only": private_only()}
    return reach | links.links_of(caller(), list_id)


def _open(list_id: str | None, kind: LinkKind) -> dict[str, Any]:
    links.open_link(caller(), list_id, kind)
    made = _links(list_id)
    return made | {"url": made[kind]}


@blueprint.after_request
def keep_crawlers_out(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex"
    return response


@blueprint.get("/lists/<list_id>/links")
@blueprint.response(200, ListLinksSchema)
def get_links(list_id: str) -> dict[str, Any]:
    """A list's public link, calendar feed and bibliography, where they have been made."""
    return _links(list_id)


@blueprint.put("/lists/<list_id>/links/<any(public, calendar, bibliography):kind>")
@blueprint.response(200, OpenedLinkSchema)
def open_link(list_id: str, kind: LinkKind) -> dict[str, Any]:
    """Make the public link or one of the caller's own, or resume a suspended one."""
    return _open(list_id, kind)


@blueprint.delete("/lists/<list_id>/links/<any(public, calendar, bibliography):kind>")
@blueprint.response(200, ListLinksSchema)
def revoke_link(list_id: str, kind: LinkKind) -> dict[str, Any]:
    """Revoke a link. One made later has another address."""
    links.revoke_link(caller(), list_id, kind)
    return _links(list_id)


@blueprint.get("/library/links")
@blueprint.response(200, ListLinksSchema)
def get_library_links() -> dict[str, Any]:
    """The bibliography of the caller's library, if it has been made."""
    return _links(None)


@blueprint.put("/library/links/bibliography")
@blueprint.response(200, OpenedLinkSchema)
def open_library_link() -> dict[str, Any]:
    """Make the bibliography of the caller's library, or resume a suspended one."""
    return _open(None, "bibliography")


@blueprint.delete("/library/links/bibliography")
@blueprint.response(200, ListLinksSchema)
def revoke_library_link() -> dict[str, Any]:
    """Revoke it. One made later has another address."""
    links.revoke_link(caller(), None, "bibliography")
    return _links(None)


@blueprint.get("/public/<token>")
@lanes.HEAVY
@public
@blueprint.arguments(PublicPageSchema, location="query")
@blueprint.response(200, PublicListSchema)
def public_list(query: dict[str, int], token: str) -> Response:
    """A page of the papers on a published list."""
    return jsonify(published.public_page(token, **query))


@blueprint.get("/calendars/<token>.ics")
@lanes.HEAVY
@public
@blueprint.response(200, {"type": "string"}, content_type="text/calendar")
def calendar_feed(token: str) -> Response:
    """A list's presentation dates, as iCalendar."""
    return Response(published.calendar_feed(token), mimetype="text/calendar")


@blueprint.get("/bibliographies/<token>/references.<any(bib, json):extension>")
@lanes.HEAVY
@public
@blueprint.response(200, {}, content_type="*/*")
def live_bibliography(token: str, extension: str) -> Response:
    """The current papers of a list or a library, as BibTeX or CSL-JSON."""
    text = live.bibliography(token, extension)
    return Response(text, mimetype=live.FORMATS[extension].media_type)
