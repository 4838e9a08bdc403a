from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields, post_load

from postil import access
from postil.api import Blueprint, caller, lanes
from postil.catalogue import samples
from postil.catalogue.overview import catalogue_overview
from postil.papers.identify import recognise
from postil.papers.present import present_papers
from postil.papers.schemas import PaperSchema, bounded_list
from postil.papers.version import MAX_AUTHORS, MAX_LINKS, Version
from postil.records.identifiers import identify

MAX_PROBES = 1000

blueprint = Blueprint("papers", __name__)


class ProbeSchema(Schema):
    identifiers = bounded_list(fields.String(), MAX_LINKS)
    # Unbounded but by the request: one odd item on a page must not cost the others their answer.
    title = fields.String(allow_none=True)
    authors = bounded_list(fields.String(), MAX_AUTHORS)
    abstract = fields.String(allow_none=True)

    @post_load
    def _as_version(self, probe: dict[str, Any], **_: Any) -> Version:
        links = probe.pop("identifiers", ())
        return Version(**probe, identifiers=[one for link in links if (one := identify(link))])


class ProbesSchema(Schema):
    probes = bounded_list(fields.Nested(ProbeSchema), MAX_PROBES, required=True)


class RecognisedSchema(Schema):
    papers = fields.List(fields.Nested(PaperSchema, allow_none=True))


class VenueCountSchema(Schema):
    venue = fields.String()
    year = fields.Integer(allow_none=True)
    count = fields.Integer()


class CatalogueSchema(Schema):
    papers = fields.Integer()
    samples = fields.Integer()
    venues = fields.List(fields.Nested(VenueCountSchema))


@blueprint.get("/papers/<paper_id>")
@blueprint.response(200, PaperSchema)
def get_paper(paper_id: str) -> dict[str, Any]:
    """A paper, by its id or an alias."""
    return present_papers([access.paper(caller(), paper_id)], caller(), with_csl=True)[0]


@blueprint.post("/papers/recognise")
@lanes.SYNC
@blueprint.arguments(ProbesSchema)
@blueprint.response(200, RecognisedSchema)
def recognise_papers(body: dict[str, list[Version]]) -> Response:
    """Name the paper that each probe describes, or give null. Nothing is stored."""
    papers = recognise(caller(), body["probes"])
    shown = {one["id"]: one for one in present_papers([*filter(None, papers)], caller())}
    return jsonify(papers=[paper and shown[paper.id] for paper in papers])


@blueprint.get("/catalogue")
@blueprint.response(200, CatalogueSchema)
def get_catalogue() -> dict[str, Any]:
    """How many papers the catalogue holds, in all and by venue."""
    return catalogue_overview()


@blueprint.post("/samples")
@blueprint.response(200, CatalogueSchema)
def load_samples() -> dict[str, Any]:
    """Add a dozen invented papers to the catalogue."""
    samples.load_samples(caller())
    return catalogue_overview()


@blueprint.delete("/samples")
@blueprint.response(200, CatalogueSchema)
def remove_samples() -> dict[str, Any]:
    """Take the samples out of the catalogue. Whoever noted or saved one keeps it."""
    samples.remove_samples(caller())
    return catalogue_overview()
