import io
from typing import Any

from flask import Response, send_file
from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from postil.api import Blueprint, caller, lanes
from postil.core.validation import Id, Text
from postil.exports import service
from postil.search.schemas import QUERY_CHARACTERS

blueprint = Blueprint("exports", __name__)

FILE = {"type": "string", "format": "binary"}


class ExportSchema(Schema):
    format = fields.String(required=True, validate=validate.OneOf(service.FORMATS))
    list_id = Id()
    q = Text(QUERY_CHARACTERS)
    paper_ids = fields.List(
        Id(), metadata={"description": "With list_id, only these of its papers."}
    )
    note_ids = fields.List(Id(), metadata={"description": "Of the papers' notes, only these."})
    tags_and_status = fields.Boolean(
        metadata={"description": "False leaves out the caller's tags and status for each paper."}
    )

    @validates_schema
    def name_one_selection(self, body: dict[str, Any], **_: Any) -> None:
        if ("q" in body) == ("list_id" in body or "paper_ids" in body):
            raise ValidationError("Give either q, or one or both of list_id and paper_ids.")


class CitationQuerySchema(Schema):
    format = fields.String(load_default="bibtex", validate=validate.OneOf(service.CITATION_STYLES))


class CitationSchema(Schema):
    text = fields.String()


@blueprint.post("/exports")
@lanes.HEAVY
@blueprint.arguments(ExportSchema)
@blueprint.response(200, FILE, content_type="*/*")
def export(body: dict[str, Any]) -> Response:
    """Download a list, a search or a selection."""
    download = service.export(caller(), **body)
    content = io.BytesIO(download.content)
    return send_file(content, download.media_type, as_attachment=True, download_name=download.name)


@blueprint.get("/papers/<paper_id>/citation")
@blueprint.arguments(CitationQuerySchema, location="query")
@blueprint.response(200, CitationSchema)
def cite(query: dict[str, str], paper_id: str) -> dict[str, str]:
    """One paper's citation, under the key that exports give it."""
    return {"text": service.cite(caller(), paper_id, query["format"])}
