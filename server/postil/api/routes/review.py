from typing import Any

from marshmallow import Schema, fields, validate

from postil.api import Blueprint, caller
from postil.catalogue import review
from postil.catalogue.present import present_candidates, present_merges
from postil.core.validation import Id, Text
from postil.papers.present import present_papers
from postil.papers.schemas import DescriptionSchema, PaperSchema, bounded_list
from postil.papers.version import MAX_LINKS

blueprint = Blueprint("review", __name__)


class ReviewPageSchema(Schema):
    limit = fields.Integer(load_default=100, validate=validate.Range(1, 500))
    offset = fields.Integer(load_default=0, validate=validate.Range(0, 2**31 - 1))


class MergePageSchema(ReviewPageSchema):
    paper_id = Id(load_default=None)
    q = Text(200, load_default="", metadata={"description": "Words of either record's title."})


class PairSchema(Schema):
    id = fields.String()
    papers = fields.List(fields.Nested(PaperSchema))
    reason = fields.String()


class PairsSchema(Schema):
    pairs = fields.List(fields.Nested(PairSchema))
    total = fields.Integer()


class KeepSchema(Schema):
    keep_id = Id(load_default=None)


class NewMergeSchema(Schema):
    keep_id = Id(required=True)
    merge_id = Id(required=True)


class MergedPaperSchema(Schema):
    id = fields.String()
    title = fields.String(allow_none=True)
    authors = fields.List(fields.String())
    venue = fields.String(allow_none=True)
    year = fields.Integer(allow_none=True)


class MergeSchema(Schema):
    id = fields.String()
    kept = fields.Nested(PaperSchema)
    merged = fields.Nested(MergedPaperSchema)
    reason = fields.String()
    created_at = fields.DateTime()


class MergesSchema(Schema):
    merges = fields.List(fields.Nested(MergeSchema))
    total = fields.Integer()


class CorrectionSchema(DescriptionSchema):
    identifiers = bounded_list(fields.String(), MAX_LINKS)


@blueprint.get("/admin/review")
@blueprint.arguments(ReviewPageSchema, location="query")
@blueprint.response(200, PairsSchema)
def list_pairs(page: dict[str, int]) -> dict[str, Any]:
    """Pairs of catalogue papers that may be one, the likeliest first."""
    doubts, total = review.open_candidates(caller(), **page)
    return {"pairs": present_candidates(doubts), "total": total}


@blueprint.post("/admin/review/<pair_id>/merge")
@blueprint.arguments(KeepSchema, required=False)
@blueprint.response(200, MergeSchema)
def merge_pair(body: dict[str, str | None], pair_id: str) -> dict[str, Any]:
    """Merge the pair. Unless told otherwise, the first paper keeps its id."""
    return present_merges([review.confirm(caller(), pair_id, body["keep_id"])])[0]


@blueprint.post("/admin/review/<pair_id>/dismiss")
@blueprint.response(204)
def dismiss_pair(pair_id: str) -> None:
    """Record that the pair are two papers."""
    review.dismiss(caller(), pair_id)


@blueprint.get("/admin/merges")
@blueprint.arguments(MergePageSchema, location="query")
@blueprint.response(200, MergesSchema)
def list_merges(page: dict[str, Any]) -> dict[str, Any]:
    """Merges that can be undone, newest first."""
    merges, total = review.merges(caller(), **page)
    return {"merges": present_merges(merges), "total": total}


@blueprint.post("/admin/merges")
@blueprint.arguments(NewMergeSchema)
@blueprint.response(201, MergeSchema)
def merge_papers(body: dict[str, str]) -> dict[str, Any]:
    """Merge any two catalogue papers."""
    return present_merges([review.merge(caller(), **body)])[0]


@blueprint.post("/admin/merges/<merge_id>/undo")
@blueprint.response(204)
def undo_merge(merge_id: str) -> None:
    """Bring the merged paper back, with its notes and list entries."""
    review.undo(caller(), merge_id)


@blueprint.patch("/admin/papers/<paper_id>")
@blueprint.arguments(CorrectionSchema)
@blueprint.response(200, PaperSchema)
def correct_paper(body: dict[str, Any], paper_id: str) -> dict[str, Any]:
    """Correct a catalogue paper. No later import changes the correction."""
    return present_papers([review.correct(caller(), paper_id, body)])[0]
