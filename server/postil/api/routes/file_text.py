from typing import Any

from flask import Response, jsonify
from marshmallow import EXCLUDE, Schema, fields

from postil.api import Blueprint, caller, lanes
from postil.search import schemas
from postil.search.files import search_files
from postil.search.present import present_answers, present_found
from postil.search.references import citing, references_of

blueprint = Blueprint("file_text", __name__)


class FileQuerySchema(schemas.NoteQuerySchema):
    class Meta:
        exclude = ("offset",)
        unknown = EXCLUDE


class FileHitSchema(Schema):
    paper = fields.Nested(schemas.FoundPaperSchema)
    file_id = fields.String()
    page = fields.Integer()
    snippet = fields.String()
    marks = fields.List(fields.List(fields.Integer()), metadata={"description": "In the snippet."})
    find = fields.String(metadata={"description": "A few words by which to find it on the page."})


class FileHitsSchema(Schema):
    hits = fields.List(fields.Nested(FileHitSchema))
    degraded = fields.Boolean()


class ReferenceSchema(Schema):
    label = fields.String(allow_none=True, metadata={"description": "Without its brackets."})
    page = fields.Integer()
    text = fields.String()
    match = fields.Nested(schemas.FoundPaperSchema, allow_none=True)


class ReferencesSchema(Schema):
    references = fields.List(fields.Nested(ReferenceSchema))
    degraded = fields.Boolean()


class CitingPaperSchema(Schema):
    paper = fields.Nested(schemas.FoundPaperSchema)
    file_id = fields.String()
    label = fields.String(allow_none=True)
    page = fields.Integer(metadata={"description": "Of the entry in its reference list."})


class CitingPapersSchema(Schema):
    citing = fields.List(fields.Nested(CitingPaperSchema))


@blueprint.get("/files/search")
@lanes.SEARCH
@blueprint.arguments(FileQuerySchema, location="query")
@blueprint.response(200, FileHitsSchema)
def search_in_files(query: dict[str, Any]) -> Response:
    """Search the text of the caller's PDFs and those of the caller's teams."""
    hits, degraded = search_files(caller(), query.pop("q"), **query)
    papers = present_found(caller(), [hit.paper_id for hit in hits])
    shown = [
        {"paper": papers[hit.paper_id], "file_id": hit.file_id, "page": hit.page, "find": hit.find}
        | {"snippet": hit.snippet.text, "marks": hit.snippet.marks}
        for hit in hits
        if hit.paper_id in papers
    ]
    return jsonify(hits=shown, degraded=degraded)


@blueprint.get("/files/<file_id>/references")
@lanes.HEAVY
@blueprint.response(200, ReferencesSchema)
def list_references(file_id: str) -> Response:
    """A PDF's reference list, each entry with its paper if the caller's library has it."""
    linked = references_of(caller(), file_id)
    answers = present_answers(caller(), [answer for _, answer in linked])
    shown = [
        {"label": one.label, "page": one.page, "text": one.text, "match": answer["match"]}
        for (one, _), answer in zip(linked, answers, strict=True)
    ]
    return jsonify(references=shown, degraded=any(answer["degraded"] for answer in answers))


@blueprint.get("/papers/<paper_id>/citing")
@lanes.HEAVY
@blueprint.response(200, CitingPapersSchema)
def list_citing(paper_id: str) -> Response:
    """The papers whose PDFs, of those that the caller may read, cite this one. Newest first."""
    found = citing(caller(), paper_id)
    papers = present_found(caller(), list(found)).values()
    shown = [
        {"paper": paper, "file_id": one.file_id, "label": one.label, "page": one.page}
        for paper in sorted(papers, key=lambda paper: (-(paper["year"] or 0), paper["title"] or ""))
        for one in [found[paper["id"]]]
    ]
    return jsonify(citing=shown)
