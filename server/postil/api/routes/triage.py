from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from postil.api import Blueprint, caller, lanes
from postil.core.validation import Id, Moment, Text
from postil.search.schemas import QUERY_CHARACTERS
from postil.search.semantic.schemas import MOST_PARTS
from postil.search.triage import triage_share

blueprint = Blueprint("triage", __name__)


class TriageQuerySchema(Schema):
    q = Text(QUERY_CHARACTERS, load_default="")
    part = fields.Integer(load_default=1, validate=validate.Range(1, MOST_PARTS))
    parts = fields.Integer(load_default=1, validate=validate.Range(1, MOST_PARTS))
    by_position = fields.Boolean(
        load_default=False,
        metadata={"description": "Cut the results into runs, for triage begun with release 0.1."},
    )
    like = Id(load_default=None, metadata={"description": 'A list\'s id, or "library".'})
    as_of = Moment(
        load_default=None,
        metadata={"description": "Papers added to it later do not affect the order."},
    )

    @validates_schema
    def name_an_existing_part(self, query: dict[str, Any], **_: Any) -> None:
        if query["part"] > query["parts"]:
            raise ValidationError("It cannot be more than parts.", "part")


class TriageShareSchema(Schema):
    paper_ids = fields.List(fields.String())
    notice = fields.String(allow_none=True)


@blueprint.get("/triage")
@lanes.HEAVY
@blueprint.arguments(TriageQuerySchema, location="query")
@blueprint.response(200, TriageShareSchema)
def share(query: dict[str, Any]) -> Response:
    """One person's share of a search's results, in the order in which to read them."""
    found = triage_share(caller(), **query)
    return jsonify(paper_ids=found.paper_ids, notice=found.notice)
