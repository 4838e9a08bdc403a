import io
from typing import Any

from flask import Response, send_file
from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from postil.api import Blueprint, caller, lanes
from postil.core.validation import Id, Name, Text
from postil.exports import cited, service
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
    format = fields.String(load_default="bibtex", validate=validate.OneOf(service.CITATION_FORMATS))


class CitationSchema(Schema):
    text = fields.String()
    html = fields.String(metadata={"description": "For a journal's style, with its italics."})


class KeySchema(Schema):
    key = fields.String()
    team_id = fields.String(allow_none=True)
    team = fields.String(allow_none=True)


class KeysSchema(Schema):
    keys = fields.List(fields.Nested(KeySchema))


class CitedKeysSchema(Schema):
    keys = fields.List(
        Text(1000),
        required=True,
        validate=validate.Length(max=cited.MOST_KEYS, error="has more than {max:,} keys."),
    )
    team = Name(metadata={"description": "A name or an id. Only that team's keys and records."})
    library = fields.Boolean(metadata={"description": "Only the caller's own keys."})

    @validates_schema
    def name_one_owner(self, body: dict[str, Any], **_: Any) -> None:
        if "team" in body and body.get("library"):
            raise ValidationError("Give either team or library.")


class KeyProblemSchema(Schema):
    key = fields.String()
    reason = fields.String()


class BibliographySchema(Schema):
    entries = fields.Dict(fields.String(), fields.String())
    missing = fields.List(fields.Nested(KeyProblemSchema))
    ambiguous = fields.List(fields.Nested(KeyProblemSchema))
    warnings = fields.List(fields.Nested(KeyProblemSchema))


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
    return service.cite(caller(), paper_id, query["format"])


@blueprint.get("/papers/<paper_id>/citation-keys")
@blueprint.response(200, KeysSchema)
def citation_keys(paper_id: str) -> dict[str, Any]:
    """The caller's key for a paper, and then that of each of their teams that holds it."""
    return {"keys": cited.keys_of_paper(caller(), paper_id)}


@blueprint.post("/citations")
@lanes.HEAVY
@blueprint.arguments(CitedKeysSchema)
@blueprint.response(200, BibliographySchema)
def cite_keys(body: dict[str, Any]) -> cited.Bibliography:
    """The BibTeX entry for each of a manuscript's keys, or the reason why there is none."""
    return cited.bibliography(caller(), **body)
