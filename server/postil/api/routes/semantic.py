from typing import Any

from flask import Response, jsonify

from postil.api import Blueprint, caller, lanes
from postil.papers.present import present_papers
from postil.search.semantic import schemas, suggestions
from postil.search.semantic.related import related_to_paper, related_to_text
from postil.search.semantic.status import Status, semantic_status
from postil.search.semantic.triage import order_by_similarity

blueprint = Blueprint("meaning", __name__)


@blueprint.get("/meaning")
@blueprint.response(200, schemas.StatusSchema)
def status() -> Status:
    """Whether papers can be found by meaning, and how many the model has yet to read."""
    return semantic_status(caller())


@blueprint.get("/papers/<paper_id>/related")
@blueprint.arguments(schemas.LimitSchema, location="query")
@blueprint.response(200, schemas.RelatedSchema)
def related(query: dict[str, int], paper_id: str) -> Response:
    """The papers that are most like this one."""
    papers = related_to_paper(caller(), paper_id, query["limit"])
    return jsonify(papers=present_papers(papers, caller()), meaning=semantic_status(caller()))


@blueprint.post("/papers/related")
@lanes.READ
@blueprint.arguments(schemas.OutsidePaperSchema)
@blueprint.response(200, schemas.RelatedSchema)
def related_to_outside_paper(body: dict[str, Any]) -> Response:
    """The papers that are most like a title and an abstract. Nothing is stored."""
    papers = related_to_text(caller(), **body)
    return jsonify(papers=present_papers(papers, caller()), meaning=semantic_status(caller()))


@blueprint.get("/papers/alike")
@blueprint.arguments(schemas.LikenessQuerySchema, location="query")
@blueprint.response(200, schemas.OrderedSchema)
def alike(query: dict[str, Any]) -> Response:
    """A search's results, ordered by likeness to a list or to the caller's library."""
    papers, total = order_by_similarity(caller(), **query)
    return jsonify(hits=present_papers(papers, caller()), total=total)


@blueprint.get("/lists/<list_id>/suggestions")
@blueprint.arguments(schemas.LimitSchema, location="query")
@blueprint.response(200, schemas.SuggestionsSchema)
def suggested(query: dict[str, int], list_id: str) -> Response:
    """Papers that the list might take, each with those of its papers that it resembles."""
    found = suggestions.suggest(caller(), list_id, query["limit"])
    papers = present_papers([suggestion.paper for suggestion in found], caller())
    for paper, suggestion in zip(papers, found, strict=True):
        paper["resembles"] = [{"id": one.id, "title": one.title} for one in suggestion.resembles]
    dismissed = len(suggestions.dismissed_from(caller(), list_id))
    return jsonify(papers=papers, dismissed=dismissed, meaning=semantic_status(caller()))


@blueprint.put("/lists/<list_id>/dismissals/<paper_id>")
@blueprint.response(204)
def dismiss(list_id: str, paper_id: str) -> None:
    """Stop suggesting this paper for the list, and suggest fewer like it."""
    suggestions.dismiss(caller(), list_id, paper_id)


@blueprint.delete("/lists/<list_id>/dismissals/<paper_id>")
@blueprint.response(204)
def bring_back(list_id: str, paper_id: str) -> None:
    """Take a dismissal back."""
    suggestions.bring_back(caller(), list_id, paper_id)


@blueprint.delete("/lists/<list_id>/dismissals")
@blueprint.response(204)
def bring_all_back(list_id: str) -> None:
    """Take all the list's dismissals back."""
    suggestions.bring_back(caller(), list_id)
