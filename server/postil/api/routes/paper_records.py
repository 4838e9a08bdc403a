"""A member's say over a paper's record: editing, refreshing, merging and parting."""

from typing import Any

from marshmallow import Schema, fields

from postil import access, quota
from postil.api import Blueprint, caller, lanes
from postil.catalogue import own_merges
from postil.core.validation import Id
from postil.papers.mutations import edit_paper
from postil.papers.present import present_papers
from postil.papers.schemas import AppearanceSchema, PaperSchema, RecordChangesSchema
from postil.papers.version import MAX_ABSTRACT_LENGTH
from postil.sources import refreshing

blueprint = Blueprint("paper_records", __name__)


class ForTeamSchema(Schema):
    team_id = Id(allow_none=True, metadata={"description": "Without it, for the caller alone."})


class RecordEditSchema(RecordChangesSchema, ForTeamSchema):
    pass


class OwnMergeSchema(Schema):
    merge_id = Id(required=True)


class OwnVersionSchema(AppearanceSchema):
    authors = fields.List(fields.String())
    identifiers = fields.List(fields.String())


class OwnVersionsSchema(Schema):
    versions = fields.List(fields.Nested(OwnVersionSchema))


class PartSchema(Schema):
    version_id = Id(required=True)


def _shown(paper_id: str) -> dict[str, Any]:
    return present_papers([access.paper(caller(), paper_id)], caller(), with_csl=True)[0]


@blueprint.patch("/papers/<paper_id>")
@blueprint.arguments(RecordEditSchema)
@blueprint.response(200, PaperSchema)
def edit_record(body: dict[str, Any], paper_id: str) -> dict[str, Any]:
    """Change a record for yourself or for a team."""
    place = {"paper_id": paper_id, "space_id": body.pop("team_id", None) or caller().id}
    return _shown(edit_paper.apply(caller(), body | place)["paper_id"])


@blueprint.post("/papers/<paper_id>/refresh")
@lanes.OUTSIDE
@blueprint.arguments(ForTeamSchema)
@blueprint.response(200, PaperSchema)
def refresh_record(body: dict[str, str], paper_id: str) -> dict[str, Any]:
    """Fetch a record again by its DOI or arXiv id. Edits stay."""
    quota.charge(caller(), MAX_ABSTRACT_LENGTH)
    return _shown(refreshing.refresh(caller(), paper_id, body.get("team_id") or caller().id).id)


@blueprint.post("/papers/<paper_id>/merge")
@blueprint.arguments(OwnMergeSchema)
@blueprint.response(200, PaperSchema)
def merge_own_paper(body: dict[str, str], paper_id: str) -> dict[str, Any]:
    """Merge a paper that only you hold into this one."""
    return _shown(own_merges.merge(caller(), paper_id, body["merge_id"]).id)


@blueprint.get("/papers/<paper_id>/own-versions")
@blueprint.response(200, OwnVersionsSchema)
def list_own_versions(paper_id: str) -> dict[str, Any]:
    """What your files and pages said of a paper, where you could part that from it."""
    return {"versions": own_merges.own_versions(caller(), paper_id)}


@blueprint.post("/papers/<paper_id>/part")
@blueprint.arguments(PartSchema)
@blueprint.response(200, PaperSchema)
def part_own_version(body: dict[str, str], paper_id: str) -> dict[str, Any]:
    """Make one of your versions a paper of its own, which is returned."""
    return _shown(own_merges.part(caller(), paper_id, body["version_id"]))
