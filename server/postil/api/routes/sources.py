from marshmallow import Schema, fields

from postil.api import Blueprint, caller, lanes
from postil.core.validation import Name, Text
from postil.imports.schemas import JobSchema
from postil.models.imports import Import
from postil.sources import finding, venues
from postil.sources.openreview import Login

blueprint = Blueprint("sources", __name__)


class FindSchema(Schema):
    text = Text(20_000, blank=False, required=True)


class FoundClaimSchema(Schema):
    source = fields.String()
    title = fields.String(attribute="record.title", allow_none=True)
    authors = fields.List(fields.String(), attribute="record.authors")
    abstract = fields.String(attribute="record.abstract", allow_none=True)
    venue = fields.String(attribute="record.venue", allow_none=True)
    year = fields.Integer(attribute="record.year", allow_none=True)
    url = fields.String(attribute="record.url", allow_none=True)
    pdf_url = fields.String(attribute="record.pdf_url", allow_none=True)
    links = fields.List(fields.String(), attribute="record.links")
    csl = fields.Dict(attribute="record.csl")
    citation_count = fields.Integer(attribute="record.citation_count", allow_none=True)


class FindingsSchema(Schema):
    claims = fields.List(fields.Nested(FoundClaimSchema))
    problems = fields.List(fields.String())


class FetchSchema(Schema):
    venue = Name(required=True)
    username = Text(200, allow_none=True)
    password = Text(1000, allow_none=True, load_only=True)


@blueprint.post("/sources/find")
@lanes.OUTSIDE
@blueprint.arguments(FindSchema)
@blueprint.response(200, FindingsSchema)
def find(body: dict[str, str]) -> dict[str, object]:
    """Ask arXiv and Crossref about an arXiv id, a DOI or a title. Nothing is saved."""
    return finding.find(caller(), body["text"])._asdict()


@blueprint.post("/sources/fetch")
@blueprint.arguments(FetchSchema)
@blueprint.response(202, JobSchema)
def fetch(body: dict[str, str]) -> Import:
    """Load a whole venue into the catalogue. An OpenReview login is used once, and not stored."""
    username, password = body.get("username"), body.get("password")
    login = Login(username, password) if username and password else None
    return venues.start_fetch(caller(), body["venue"], login)
